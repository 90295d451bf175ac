// What a reader keeps, apart from every other book on the same host.

import manifest from "./manifest.js";
import { root } from "./site.js";
import { warn } from "./status.js";

const PREFIX = `rollbook:${root.pathname}:${manifest.book}:`;

/** What could not be stored lasts for the visit. @type {Map<string, string>} */
const unsaved = new Map();
/** Keys whose stored text is the only copy of something unreadable. @type {Set<string>} */
const held = new Set();
const changes = new EventTarget();

/** @param {string} key */
export function read(key) {
  if (unsaved.has(key)) return unsaved.get(key) ?? null;
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} text
 * @returns {boolean} Whether the text was stored.
 */
export function write(key, text) {
  unsaved.set(key, text);
  try {
    if (!held.has(key)) {
      localStorage.setItem(PREFIX + key, text);
      unsaved.delete(key);
    }
  } catch {
    const advice = "Play goes on, but export your game before you close this tab.";
    warn("storage", `This browser's storage is full or blocked, so nothing is saved. ${advice}`);
  }
  changes.dispatchEvent(new Event(key));
  return !unsaved.has(key);
}

/**
 * Replaces something that could not be read, but only once a copy of it is safe.
 * @param {string} key
 * @param {string} text
 */
export function writeOver(key, text) {
  const old = read(key);
  const earlier = kept(key);
  const safe = old === null || earlier.includes(old) || write(`${key}:kept:${earlier.length}`, old);
  if (!safe) held.add(key);
  write(key, text);
}

/** The unreadable texts that were once stored under a key. @param {string} key */
export function kept(key) {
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

addEventListener("storage", ({ key }) => {
  if (key?.startsWith(PREFIX)) changes.dispatchEvent(new Event(key.slice(PREFIX.length)));
});
