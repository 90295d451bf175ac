// Saves the offline copy of the book. Files are kept under their hashes, and the list that names
// them is replaced only once all are in. So a copy is always one whole build, and an unchanged file
// is never fetched twice.

import { tr } from "../page/language.js";
import { root } from "../page/site.js";

/** @typedef {Record<string, [hash: string, size: number]>} Listing */

// service-worker.js reads the same cache.
const CACHE = `rollbook-offline:${root.pathname}`;
const INDEX = new URL("offline.json", root).href;
const AT_ONCE = 4;
const LIVE_RELOAD = /<script>\s*var livereload = .*?<\/script>/s;

export const supported = "serviceWorker" in navigator && "caches" in globalThis;

/** @type {(name: string) => URL} */
const addressOf = (name) => new URL(name.split("/").map(encodeURIComponent).join("/"), root);
/** @type {(name: string, hash: string) => string} */
const cachedAs = (name, hash) => `${addressOf(name)}?${hash}`;
/** @type {(files: Listing) => number} */
export const sizeOf = (files) => Object.values(files).reduce((sum, [, size]) => sum + size, 0);

/** @returns {Promise<Listing | undefined>} */
export async function savedListing() {
  const saved = await caches.match(INDEX, { cacheName: CACHE });
  return saved && (await saved.json()).files;
}

/** @returns {Promise<Listing>} */
export async function latestListing() {
  const response = await fetch(INDEX, { cache: "no-store" });
  if (!response.ok) throw new Error(tr("The site did not send its list of files."));
  return (await response.json()).files;
}

/**
 * A page as it was built. `mkdocs serve` adds a script to each one that it sends.
 * @param {ArrayBuffer} body
 */
async function asBuilt(body) {
  // One character for each byte, so that a place in the text is a place in the file.
  const added = LIVE_RELOAD.exec(new TextDecoder("latin1").decode(body));
  if (!added) return body;
  const parts = [body.slice(0, added.index), body.slice(added.index + added[0].length)];
  return new Blob(parts).arrayBuffer();
}

/**
 * @param {string} name
 * @param {string} hash
 */
async function fetchChecked(name, hash) {
  // The browser's own cache may already hold the file, or may hold an older one.
  for (const cache of /** @type {const} */ (["default", "reload"])) {
    const response = await fetch(addressOf(name), { cache });
    const sent = await response.arrayBuffer();
    const body = name.endsWith(".html") ? await asBuilt(sent) : sent;
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
    const found = [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    if (found.startsWith(hash)) {
      return new Response(body, {
        headers: { "Content-Type": response.headers.get("Content-Type") ?? "" },
      });
    }
  }
  throw new Error(tr("{file} changed or was cut off while it was being saved.", { file: name }));
}

/**
 * @param {Listing} files
 * @param {(share: number) => void} report
 */
export async function save(files, report) {
  await navigator.locks.request(CACHE, async () => {
    const cache = await caches.open(CACHE);
    const queue = Object.entries(files);
    const wanted = new Set([INDEX, ...queue.map(([name, [hash]]) => cachedAs(name, hash))]);
    const total = sizeOf(files);
    let done = 0;
    const work = async () => {
      for (let next = queue.pop(); next; next = queue.pop()) {
        const [name, [hash, size]] = next;
        const key = cachedAs(name, hash);
        if (!(await cache.match(key))) await cache.put(key, await fetchChecked(name, hash));
        done += size;
        report(done / total);
      }
    };
    const outcomes = await Promise.allSettled(Array.from({ length: AT_ONCE }, work));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
    await cache.put(INDEX, new Response(JSON.stringify({ format: 1, files })));
    for (const old of await cache.keys()) if (!wanted.has(old.url)) await cache.delete(old);
  });
  await navigator.serviceWorker.register(new URL("offline-worker.js", root));
  await navigator.serviceWorker.ready;
  navigator.storage?.persist?.();
}

export async function remove() {
  const registration = await navigator.serviceWorker.getRegistration(root);
  if (registration?.scope === root.href) await registration.unregister();
  await caches.delete(CACHE);
}
