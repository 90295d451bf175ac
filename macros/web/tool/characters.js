// Keeps the character whom the reader has chosen on each sheet, for other pages' rolls.

import { readRecord, writeRecord } from "../storage/store.js";

/** @typedef {{id: string, name: string, values: Record<string, number | string>}} Character */

export const CHARACTERS = "characters";

/** @returns {Record<string, Character>} By the sheet's save, with the latest last. */
export const chosen = () => Object(readRecord(CHARACTERS)?.chosen);

export const hasCharacter = () => Object.keys(chosen()).length > 0;

/**
 * The asking tool's own is given as `own`.
 * @param {string[]} keys Those of its save, and of any that it had before.
 */
export function charactersFor(keys) {
  const own = keys.map((key) => chosen()[key]).find(Boolean);
  return own ? { ...allBut(keys), own } : allBut(keys);
}

/**
 * @param {string[]} keys
 * @param {Character} character One with no id is nobody.
 */
export function choose(keys, character) {
  const own = character.id ? { [keys[0]]: character } : {};
  writeRecord(CHARACTERS, { chosen: { ...allBut(keys), ...own } });
}

/** @type {Set<Promise<unknown>>} */
const underWay = new Set();

/** Notes a tracker's request, which may change a character or choose another. @param {Promise<unknown>} answered */
export function changing(answered) {
  underWay.add(answered);
  answered.finally(() => underWay.delete(answered));
}

/** Resolves once all that has been asked of any tracker is answered and stored. */
export const sheetsAtRest = () => Promise.allSettled([...underWay]);

/** @param {string[]} keys */
const allBut = (keys) =>
  Object.fromEntries(Object.entries(chosen()).filter(([key]) => !keys.includes(key)));
