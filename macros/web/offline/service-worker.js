// Serves the offline copy that `offline-copy.js` keeps. It is the same for every build.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const home = new URL(scope.registration.scope);
const cacheName = `rollbook-offline:${home.pathname}`;
const PATIENCE_MS = 3000;

/** @param {URL} url */
async function saved(url) {
  const index = await caches.match(new URL("offline.json", home), { cacheName });
  const files = index ? (await index.json()).files : {};
  const path = decodeURIComponent(url.pathname.slice(home.pathname.length));
  if (Object.hasOwn(files, `${path}/index.html`)) {
    return Response.redirect(`${url.origin}${url.pathname}/${url.search}`);
  }
  const name = path === "" || path.endsWith("/") ? `${path}index.html` : path;
  if (!Object.hasOwn(files, name)) return undefined;
  const address = new URL(name.split("/").map(encodeURIComponent).join("/"), home);
  return caches.match(`${address}?${files[name][0]}`, { cacheName });
}

/**
 * Offline, an address that the book lacks gets the book's own page for that.
 * @param {Request} request
 * @param {unknown} error
 */
async function notFound(request, error) {
  const page = request.mode === "navigate" && (await saved(new URL("404.html", home)));
  if (!page) throw error;
  return new Response(page.body, { status: 404, headers: page.headers });
}

/** @param {Request} request */
async function answer(request) {
  const url = new URL(request.url);
  const copy = request.cache === "reload" ? undefined : await saved(url).catch(() => undefined);
  if (!copy) return fetch(request).catch((error) => notFound(request, error));
  // These have their version in their path. Anything else may be newer on the network.
  if (url.pathname.includes("/assets/rollbook/")) return copy;
  const fresh = fetch(request, { cache: "no-cache" }).then(
    (response) => (response.status < 500 ? response : copy),
    () => copy,
  );
  /** @type {Promise<Response>} */
  const impatient = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, copy));
  return Promise.race([fresh, impatient]);
}

scope.addEventListener("install", () => scope.skipWaiting());
scope.addEventListener("activate", (event) => event.waitUntil(scope.clients.claim()));
scope.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(home.href)) event.respondWith(answer(event.request));
});
