// Fetches the page that a link leads to, following the book's redirects.

import { root } from "../page/site.js";

/** @typedef {{page: Document, url: string}} Fetched */

const MOST_KEPT = 8;
const MOST_REDIRECTS = 3;
const PATIENCE_MS = 15_000;

/** The last few pages, from the oldest. @type {Map<string, Fetched>} */
const kept = new Map();

/** @param {URL} address */
export const anchorOf = (address) => decodeURIComponent(address.hash.slice(1));

/** @param {URL} address @returns {Promise<Fetched>} */
async function pageAt({ href, pathname }) {
  if (!href.startsWith(root.href)) throw new Error(`${href} is not in the book.`);
  if (pathname === location.pathname) return { page: document, url: href };
  const known = kept.get(pathname);
  if (known) return known;
  const response = await fetch(pathname, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw new Error(`${href} gave ${response.status}.`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fetched = { page, url: response.url };
  kept.set(pathname, fetched);
  for (const old of [...kept.keys()].slice(0, -MOST_KEPT)) kept.delete(old);
  return fetched;
}

/**
 * Where a page sends the readers of an address, if elsewhere.
 * @param {Document} page
 * @param {URL} address
 * @returns {string | undefined}
 */
function redirect(page, address) {
  const moved = page.querySelector("[data-moved]")?.getAttribute("data-moved") ?? "{}";
  const refresh = page.querySelector("meta[http-equiv=refresh]")?.getAttribute("content");
  const own = new Map(Object.entries(JSON.parse(moved))).get(anchorOf(address));
  return own ?? refresh?.match(/url=(.*)/i)?.[1];
}

/**
 * Gives the `<rb-page>` that ends the target's text, and the address that the target now has.
 * @param {URL} link
 * @returns {Promise<{end: HTMLElement, address: URL}>}
 */
export async function fetchTarget(link, redirects = 0) {
  const { page, url } = await pageAt(link);
  const address = Object.assign(new URL(url), { hash: link.hash });
  const elsewhere = redirect(page, address);
  if (elsewhere && redirects < MOST_REDIRECTS) {
    const next = new URL(elsewhere, address);
    if (!page.querySelector("rb-page")) next.hash ||= link.hash;
    return fetchTarget(next, redirects + 1);
  }
  const end = page.querySelector("rb-page");
  if (!(end instanceof HTMLElement)) throw new Error(`${link} is no page of the book.`);
  return { end, address };
}
