// Keeps what is typed in each tool, so that a reload does not lose it.

import { isReturn } from "../page/site.js";
import { readRecord, writeRecord } from "../storage/store.js";

/** @typedef {import("./rulings.js").Drafts} Drafts */

const reloaded = isReturn ? location.pathname : "";

/** @param {string} id */
const keyOf = (id) => `rollbook-drafts:${location.pathname}#${id}`;

/** Whether a link has put a game or rulings in them. @param {Drafts} drafts */
export const hasLinked = (drafts) =>
  Object.keys(drafts).some((key) => key.startsWith("link-")) ||
  ("page-rulings" in drafts && !("page-rulings-owner" in drafts));

/**
 * What comes from a link is left out, since a reload opens the link again.
 * @param {string} id
 * @param {Drafts} drafts
 */
export function keepDrafts(id, drafts) {
  const own = Object.entries(drafts).filter(([key]) => !/^(page-rulings|link-)/.test(key));
  try {
    sessionStorage.setItem(
      keyOf(id),
      JSON.stringify({ format: 1, drafts: Object.fromEntries(own) }),
    );
  } catch {
    // They still last until the page is left.
  }
}

/**
 * A tool's drafts from before a reload. A fresh visit starts without them.
 * @param {string} id
 * @returns {Drafts | undefined}
 */
export function takeDrafts(id) {
  try {
    const { format, drafts } = JSON.parse(sessionStorage.getItem(keyOf(id)) ?? "{}");
    if (format === 1 && reloaded === location.pathname) return drafts;
    sessionStorage.removeItem(keyOf(id));
  } catch {
    // Storage is blocked.
  }
  return undefined;
}

/**
 * What a generator has made outlasts the tab too.
 * @param {DOMStringMap} tool
 * @param {Drafts} drafts
 */
export function keepMade({ kept }, { parts, inputs }) {
  const drafts = { parts, inputs };
  if (
    kept &&
    parts &&
    JSON.stringify(drafts) !== JSON.stringify(readRecord(`made:${kept}`)?.drafts)
  )
    writeRecord(`made:${kept}`, { drafts });
}

/** @param {DOMStringMap} tool @returns {Drafts | undefined} */
export function lastMade({ kept, formerly = "" }) {
  const names = kept ? [kept, ...formerly.split(" ")] : [];
  return /** @type {Drafts | undefined} */ (
    names.map((name) => readRecord(`made:${name}`)?.drafts).find(Boolean)
  );
}
