// A reader's rulings for each game. Only the engine knows what they mean.

import { warn } from "./status.js";
import { readRecord, writeRecord } from "./storage.js";

/** @param {string} game */
export const rulingsKey = (game) => `rulings:${game}`;

/**
 * @param {string} game
 * @returns {Record<string, string>}
 */
export function readRulings(game) {
  const record = readRecord(rulingsKey(game));
  if (!record) warn("rulings", "Your rulings could not be read. They are kept, but not in use.");
  return Object.fromEntries(Object.entries(record?.values ?? {}).map(([k, v]) => [k, String(v)]));
}

/** @param {string} game */
export const hasRulings = (game) => Object.keys(readRulings(game)).length > 0;

/**
 * @param {string} game
 * @param {Record<string, string>} values
 */
export function writeRulings(game, values) {
  writeRecord(rulingsKey(game), { values });
}
