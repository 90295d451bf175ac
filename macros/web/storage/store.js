// Keeps the reader's small records in `localStorage`, apart from every other book on the host.

import { manifest } from "../page/manifest.js";
import { root } from "../page/site.js";

/** How the keys of every book at this address start. */
export const HERE = `rollbook:${root.pathname}:`;
const PREFIX = `${HERE}${manifest.book}:`;

/** What could not be stored lasts for the visit. @type {Map<string, string>} */
const unsaved = new Map();
/** The saves of the games that could not be. @type {Set<string>} */
export const unsavedGames = new Set();
/** Keys whose stored text is the only copy of something unreadable. @type {Set<string>} */
const held = new Set();
const changes = new EventTarget();
let report = () => {};

/** A book with no `book_id` is named after its title, so any at its address is an earlier self. */
export const isThisBooks = (/** @type {string} */ key) =>
  manifest.is_named
    ? [manifest.book, ...manifest.former_books].some((book) => key.startsWith(`${HERE}${book}:`))
    : key.startsWith(HERE);

export function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** @param {string} key */
function stored(key) {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** @param {string} key */
export function read(key) {
  return unsaved.get(key) ?? stored(key);
}

/** @param {string} key */
export const storageKey = (key) => PREFIX + key;

/**
 * The pictures of saved games give way to anything else, whichever book on this host has them.
 * @param {string} key
 * @param {string} text
 */
function put(key, text) {
  try {
    localStorage.setItem(PREFIX + key, text);
  } catch {
    for (const each of storedKeys())
      if (each.startsWith("rollbook-screens:")) localStorage.removeItem(each);
    localStorage.setItem(PREFIX + key, text);
  }
}

/**
 * @param {string} key
 * @param {string} text
 * @returns {boolean} Whether the text was stored.
 */
export function write(key, text) {
  try {
    if (held.has(key)) throw new Error("What is stored must stay.");
    put(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
    report();
  }
  tellWatchers(key);
  return !unsaved.has(key);
}

/** Calls back when a text cannot be stored. @param {typeof report} listener */
export function onTrouble(listener) {
  report = listener;
}

/** @param {string} key */
export const isUnsaved = (key) => unsaved.has(key);

export const hasUnsaved = () => unsavedGames.size > 0;

/** All that the book keeps here, stored or not. Older releases kept their games here too. */
export function everything() {
  const ours = storedKeys().filter((key) => key.startsWith(PREFIX) && !key.includes(":save:"));
  const keys = [...unsaved.keys(), ...ours.map((key) => key.slice(PREFIX.length))];
  return Object.fromEntries(keys.map((key) => [key, read(key) ?? ""]));
}

/**
 * Replaces something that is not ours to lose, but only once a copy of it is safe.
 * @param {string} key
 * @param {string} text
 */
function writeOver(key, text) {
  const old = read(key);
  const earlier = kept(key);
  const safe = old === null || earlier.includes(old) || write(`${key}:kept:${earlier.length}`, old);
  if (!safe) held.add(key);
  return write(key, text);
}

/** The texts that were once stored under a key. @param {string} key */
function kept(key) {
  const texts = [];
  for (
    let text = read(`${key}:kept:0`);
    text !== null;
    text = read(`${key}:kept:${texts.length}`)
  ) {
    texts.push(text);
  }
  return texts;
}

/**
 * Reads `{format: 1, ...}`. Anything else is undefined, and should be replaced by `writeOver`.
 * @param {string} key
 * @returns {Record<string, unknown> | undefined}
 */
export function readRecord(key) {
  try {
    const record = JSON.parse(read(key) ?? '{"format":1}');
    return record.format === 1 ? record : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {Record<string, unknown>} record
 */
export function writeRecord(key, record) {
  (readRecord(key) ? write : writeOver)(key, JSON.stringify({ format: 1, ...record }));
}

/**
 * Calls back when a key changes, in this tab or in another.
 * @param {string} key
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function watch(key, listener, signal) {
  changes.addEventListener(key, listener, { signal });
}

/** @param {string} key */
export const tellWatchers = (key) => changes.dispatchEvent(new Event(key));

addEventListener("storage", ({ key }) => {
  if (key?.startsWith(PREFIX)) tellWatchers(key.slice(PREFIX.length));
});

// What was kept under the book's earlier name comes along. Its games are merged as they open.
for (const key of storedKeys()) {
  const [, own] = /^[^:]*:(.*)/.exec(key.slice(HERE.length)) ?? [];
  if (isThisBooks(key) && !key.startsWith(PREFIX) && own && !own.startsWith("save:"))
    if (stored(own) === null) write(own, localStorage.getItem(key) ?? "");
}
