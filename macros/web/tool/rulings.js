// Stores the reader's rulings for each game, and those of the page. Only the engine reads them.

import { gmRulings } from "../live/seat.js";
import { tr } from "../page/language.js";
import { warn } from "../page/status.js";
import { readRecord, watch, writeRecord } from "../storage/store.js";

/** @param {string} game */
export const rulingsKey = (game) => `rulings:${game}`;

/**
 * @param {string} game
 * @returns {Record<string, string>}
 */
export function readRulings(game) {
  const record = readRecord(rulingsKey(game));
  if (!record)
    warn("rulings", tr("Your rulings could not be read. They are kept, but not in use."));
  return Object.fromEntries(Object.entries(record?.values ?? {}).map(([k, v]) => [k, String(v)]));
}

/**
 * @param {string} game
 * @param {Record<string, string>} values
 */
export function writeRulings(game, values) {
  writeRecord(rulingsKey(game), { values });
}

/** @typedef {Record<string, Record<string, string>>} Drafts */

const PAGE_RULINGS = "page-rulings";
const OWNER = "page-rulings-owner";

/**
 * By game, the rulings that a link or a saved game has put in force for this page.
 * @type {Map<string, Drafts>}
 */
const inForce = new Map();
const pageRulings = new EventTarget();

/** Whether any are in force: the page's, the GM's or the reader's own. @param {string} game */
export const hasRulings = (game) =>
  Object.keys(gmRulings(game) ?? readRulings(game)).length > 0 ||
  PAGE_RULINGS in (inForce.get(game) ?? {});

/**
 * @param {string} game
 * @param {() => void} listener
 * @param {AbortSignal} signal
 * @param {string} [id] That of a tool, which is not told of those that it shares itself.
 */
export function watchRulings(game, listener, signal, id) {
  watch(rulingsKey(game), listener, signal);
  const hear = (/** @type {Event} */ event) => Object(event).detail === id || listener();
  pageRulings.addEventListener(game, hear, { signal });
}

export const forgetPageRulings = () => inForce.clear();

/**
 * A tool's drafts, with the page's rulings in place of those that it last saw.
 * @param {string} game
 * @param {Drafts} drafts
 * @returns {Drafts}
 */
export function withPageRulings(game, { [PAGE_RULINGS]: _, [OWNER]: __, ...own }) {
  return { ...own, ...inForce.get(game) };
}

/**
 * Gives the rulings in a tool's drafts to the other tools of its game.
 * @param {string} game
 * @param {string} id The tool's. Of two saved games with rulings, the first keeps the page.
 * @param {Drafts} drafts
 */
export function sharePageRulings(game, id, { [PAGE_RULINGS]: texts, [OWNER]: owner }) {
  const shared = { ...(texts && { [PAGE_RULINGS]: texts }), ...(owner && { [OWNER]: owner }) };
  if (JSON.stringify(shared) === JSON.stringify(inForce.get(game) ?? {})) return;
  if (owner && !(id in owner)) return;
  inForce.set(game, shared);
  pageRulings.dispatchEvent(new CustomEvent(game, { detail: id }));
}
