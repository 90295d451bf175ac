// The character whom the reader has chosen on each sheet, whose values other pages' rolls take.

import { readRecord, writeRecord } from "./store.js";

/** @typedef {{id: string, name: string, values: Record<string, number>}} Character */

export const CHARACTERS = "characters";

/** @returns {Record<string, Character>} By the sheet's save, with the latest last. */
const chosen = () => Object(readRecord(CHARACTERS)?.chosen);

export const hasCharacter = () => Object.keys(chosen()).length > 0;

/** @param {string} save The asking tool's own, which it is given as `own`. */
export function charactersFor(save) {
  const { [save]: own, ...others } = chosen();
  return own ? { ...others, own } : others;
}

/**
 * @param {string} save
 * @param {Character} character One with no id is nobody.
 */
export function choose(save, character) {
  const { [save]: _, ...others } = chosen();
  writeRecord(CHARACTERS, { chosen: character.id ? { ...others, [save]: character } : others });
}
