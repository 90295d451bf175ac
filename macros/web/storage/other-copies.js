// Finds the other stored copies of a game: an older release's, one under an earlier name, a backup's.

import { unveiledOrigin } from "../live/seat.js";
import { checksum } from "../tool/last-screen.js";
import { resultOf, transact } from "./database.js";
import {
  gameKey,
  pagesOf,
  restoredGames,
  savedGame,
  saveIn,
  storedGames,
  unstoredGames,
} from "./saved-games.js";
import { isThisBooks, storedKeys } from "./store.js";

/**
 * @typedef {import("./saved-games.js").Packed} Packed
 * @typedef {object} Source
 * @property {string} id
 * @property {string} sum What it has alike for as long as it does not change.
 * @property {() => Promise<Packed>} load
 * @property {() => void} [remove] For one that must not stay once it is taken in.
 */

/** An older release's save is long, and is asked about at every tap. @type {Map<string, string[]>} */
const sums = new Map();

/** @param {string} key @returns {Source} */
function inOlderStorage(key) {
  const [save, text] = [saveIn(key), localStorage.getItem(key) ?? ""];
  if (sums.get(key)?.[0] !== text) sums.set(key, [text, checksum(text)]);
  const isKept = key.includes(":kept:");
  const table = isKept ? "" : unveiledOrigin(save);
  const hasSecrets = table && text.includes(`"lineage":{"origin":"${table}"`);
  return {
    id: `local ${key}`,
    sum: sums.get(key)?.[1] ?? "",
    load: async () => ({ save, text, pages: {}, table, ...(isKept && { kind: "kept" }) }),
    ...(hasSecrets && { remove: () => localStorage.removeItem(key) }),
  };
}

/**
 * @param {string} id
 * @param {string} key
 * @param {import("./saved-games.js").SavedGame} game
 * @returns {Source}
 */
function inDatabase(id, key, { text, kept }) {
  const load = async () => ({ save: saveIn(key), text, kept, pages: await pagesOf(key) });
  return { id, sum: checksum(JSON.stringify([text, kept])), load };
}

/** @param {[string, Packed | null]} entry @returns {Source} */
function fromBackup([key, held]) {
  const read = () => transact("readonly", ({ restored }) => resultOf(restored.get(key)));
  return { id: key, sum: "", load: async () => ({ kind: "backup", ...(held ?? (await read())) }) };
}

/** @param {(key: string) => boolean} isWanted @param {(key: string) => boolean} isOwn */
function sourcesFor(isWanted, isOwn) {
  const counts = (/** @type {string} */ key) => isThisBooks(key) && isWanted(key);
  const stored = [...storedGames].filter(([key]) => counts(key) && !isOwn(key));
  // Another tab has stored the game while this one could not.
  const overtaken = [...unstoredGames].filter(
    ([key, { game }]) => counts(key) && game !== savedGame(saveIn(key)),
  );
  return [
    ...stored.map(([key, game]) => inDatabase(key, key, game)),
    ...storedKeys().filter(counts).sort().map(inOlderStorage),
    ...overtaken.map(([key, { game }]) => inDatabase("unstored", key, game)),
    ...[...restoredGames].filter(([key]) => counts(key)).map(fromBackup),
  ];
}

/** The saves whose games are a tool's. @param {{save?: string, formerly?: string}} tool */
export const namesOf = ({ save = "", formerly = "" }) =>
  [save, ...formerly.split(" ")].filter(Boolean);

/** Those that a tool's game has yet to take in. @param {DOMStringMap} tool */
export function otherCopies(tool) {
  const [names, { save = "" }] = [namesOf(tool), tool];
  const sources = sourcesFor(
    (key) => names.includes(saveIn(key)),
    (key) => key === gameKey(save),
  );
  return sources.filter(({ id, sum }) => savedGame(save).absorbed[id] !== sum);
}

/** Every game of the book, with each copy that none of them has taken in. */
export function everyCopy() {
  const keys = [...storedGames.keys(), ...unstoredGames.keys()];
  const saves = [...new Set(keys.filter((key) => key === gameKey(saveIn(key))).map(saveIn))];
  const waiting = sourcesFor(
    (key) => Boolean(saveIn(key)),
    (key) => key === gameKey(saveIn(key)),
  ).filter(({ id, sum }) => !saves.some((save) => savedGame(save).absorbed[id] === sum));
  const own = saves.map((save) => inDatabase("", gameKey(save), savedGame(save)));
  return Promise.all([...own, ...waiting].map(({ load }) => load()));
}

/** A copy as the engine takes it, with the saves that it had set aside. @param {Packed} packed @param {string} own */
export function asOthers({ save, text, pages, kept = [], kind, table = "" }, own) {
  const texts = [[text, kind ?? (save === own ? "own" : "former")]];
  texts.push(...kept.map(({ page }) => [pages[page], "kept"]));
  return texts.filter(([text]) => text).map(([text, kind]) => ({ text, kind, pages, table }));
}
