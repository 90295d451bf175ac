// Sorts and filters the tables that are printed from data files.

import { all, delegate } from "../page/dom.js";
import { trN } from "../page/language.js";
import { announce } from "../page/status.js";
import { Listing } from "./listing.js";

/** @type {WeakMap<Element, Listing>} */
const listings = new WeakMap();

/** @param {Element} figure */
function listingOf(figure) {
  const [body] = all("tbody", figure);
  const listing = listings.get(body) ?? new Listing(body, all(".rb-scroll", figure)[0]);
  listings.set(body, listing);
  return listing;
}

/** @param {Element} figure */
function filter(figure) {
  const listing = listingOf(figure);
  listing.filter(/** @type {HTMLInputElement[]} */ (all(".rb-filter", figure))[0]?.value ?? "");
  const some = listing.showing.length;
  announce(trN("{some} of {n} row", "{some} of {n} rows", listing.items.length, { some }));
}

/** @param {HTMLElement} button */
function sort(button) {
  const [head, figure] = [button.closest("th"), button.closest("figure")];
  if (!head || !figure) return;
  const direction = head.ariaSort === "ascending" ? -1 : 1;
  for (const other of all("th", head.parentElement ?? head)) other.ariaSort = null;
  head.ariaSort = direction > 0 ? "ascending" : "descending";
  listingOf(figure).sort((row) => {
    const { dataset, textContent } = /** @type {HTMLTableRowElement} */ (row).cells[head.cellIndex];
    return dataset.order ? Number(dataset.order) : textContent?.trim();
  }, direction);
  filter(figure);
}

/** @param {(listing: Listing) => unknown} act */
function eachListing(act) {
  for (const body of all("tbody[data-listed]")) {
    const listing = listings.get(body);
    if (listing) act(listing);
  }
}

export function listenForTables() {
  delegate(document, "click", "th .rb-sort", sort);
  delegate(document, "input", "figure .rb-filter", (input) =>
    filter(input.closest("figure") ?? input),
  );
  addEventListener("beforeprint", () => eachListing((listing) => listing.showAll()));
  document.addEventListener("rb-seek", (event) => {
    const { detail: id } = /** @type {CustomEvent} */ (event);
    eachListing((listing) => {
      if (!listing.items.some(({ row }) => row.id === id)) return;
      if (!listing.bring((row) => row.id === id)) listing.filter("");
      listing.bring((row) => row.id === id);
    });
  });
}
