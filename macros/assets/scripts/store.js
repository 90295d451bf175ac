// The one store for what a reader keeps, apart from every other book on the same host.

import { manifest } from "./manifest.js";
import { root } from "./site.js";

const PREFIX = `rollbook:${root.pathname}:${manifest.book}:`;

/**
 * What could not be stored lasts for the visit, with the stored text that it was to replace.
 * @type {Map<string, {text: string, over: string | null}>}
 */
const unsaved = new Map();
/** Keys whose stored text is the only copy of something unreadable. @type {Set<string>} */
const held = new Set();
const changes = new EventTarget();
/** @type {(key: string, isClash: boolean) => unknown} */
let report = () => {};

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
  return unsaved.get(key)?.text ?? stored(key);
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
    for (const each of Object.keys(localStorage))
      if (each.startsWith("rollbook-screens:")) localStorage.removeItem(each);
    localStorage.setItem(PREFIX + key, text);
  }
}

/** Whether another tab has stored a game where this one could not. @param {string} key */
function clashes(key) {
  return key.startsWith("save:") && unsaved.has(key) && unsaved.get(key)?.over !== stored(key);
}

/**
 * @param {string} key
 * @param {string} text
 * @returns {boolean} Whether the text was stored.
 */
export function write(key, text) {
  const isClash = clashes(key);
  try {
    if (isClash || held.has(key)) throw new Error("What is stored must stay.");
    put(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, { over: stored(key), ...unsaved.get(key), text });
    report(key, isClash);
  }
  changes.dispatchEvent(new Event(key));
  return !unsaved.has(key);
}

/** Calls back when a text cannot be stored. @param {typeof report} listener */
export function onTrouble(listener) {
  report = listener;
}

/** @param {string} key */
export const isUnsaved = (key) => unsaved.has(key);

export const hasUnsaved = () => [...unsaved.keys()].some((key) => key.startsWith("save:"));

/** Goes back to what is stored. @param {string} key */
export function giveUp(key) {
  unsaved.delete(key);
  changes.dispatchEvent(new Event(key));
}

/** All that the book keeps, stored or not. */
export function everything() {
  const keys = [...unsaved.keys()];
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    keys.push(...ours.map((key) => key.slice(PREFIX.length)));
  } catch {
    // Storage is blocked, so there is only what is unsaved.
  }
  return Object.fromEntries(keys.map((key) => [key, read(key)]));
}

/**
 * Replaces something that is not ours to lose, but only once a copy of it is safe.
 * @param {string} key
 * @param {string} text
 */
export function writeOver(key, text) {
  const old = read(key);
  const earlier = kept(key);
  const safe = old === null || earlier.includes(old) || write(`${key}:kept:${earlier.length}`, old);
  if (!safe) held.add(key);
  return write(key, text);
}

/** The texts that were once stored under a key. @param {string} key */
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
  if (!key?.startsWith(PREFIX)) return;
  const ours = key.slice(PREFIX.length);
  if (clashes(ours)) report(ours, true);
  changes.dispatchEvent(new Event(ours));
});
