// Checks the messages that come from a live table. Each reader gives sound data, or throws.

import { root } from "../page/site.js";

export const [MOST_GAMES, MOST_ROLLS, LONGEST_ROLL] = [12, 20, 600];
const [LONGEST_NAME, MOST_RULINGS] = [200, 200];

/** @param {unknown} isSound @returns {asserts isSound} */
function check(isSound) {
  if (!isSound) throw new TypeError("A message is damaged.");
}

/** @param {unknown} value */
function text(value, longest = LONGEST_NAME) {
  check(typeof value === "string" && value.length <= longest);
  return value;
}

/** @param {unknown} value */
function count(value) {
  check(typeof value === "number" && Number.isSafeInteger(value) && value >= 0);
  return value;
}

/**
 * @template T
 * @param {unknown} value
 * @param {(each: any) => T} readEach
 * @returns {Record<string, T>}
 */
function record(value, readEach, most = MOST_GAMES) {
  const entries = Object.entries(value ?? {});
  check(entries.length <= most && entries.every(([name]) => !(text(name) in {})));
  return Object.fromEntries(entries.map(([name, each]) => [name, readEach(each)]));
}

/** @param {any} shared @returns {import("./seat.js").Shared} */
function sharedIn({ game, origin, path, title }) {
  check(origin && new URL(text(path), root).href.startsWith(root.href));
  return { game: text(game), origin: text(origin), path, title: text(title) };
}

/** @param {any} notice @returns {import("./seat.js").Notice} */
const noticeIn = ({ edition, games, rulings, ended }) => ({
  edition: count(edition),
  games: record(games, sharedIn),
  rulings: record(rulings, (each) => record(each, (value) => text(value), MOST_RULINGS)),
  ended: text(ended),
});

/** @param {any} roll @returns {import("./seat.js").Roll} */
const rollIn = (roll) => ({
  number: count(roll.number),
  at: Math.min(count(roll.at), Date.now()),
  text: text(roll.text, LONGEST_ROLL),
  isAction: roll.isAction === true,
});

/** Who someone is, what they have rolled, and what they know of the table. @param {any} message */
export function hereIn(message) {
  check(Array.isArray(message.rolls) && message.rolls.length <= MOST_ROLLS);
  return {
    version: text(message.version),
    name: text(message.name),
    isGm: message.isGm === true,
    isNew: message.isNew === true,
    seats: record(message.seats, (who) => text(who ?? "")),
    stamps: record(message.stamps, (stamp) => text(stamp)),
    rolls: /** @type {unknown[]} */ (message.rolls).map(rollIn),
    notice: noticeIn(message.notice),
  };
}

/** A copy of a game. The engine checks the text. @param {any} message */
export const gameIn = (message) => ({
  version: text(message.version),
  save: text(message.save),
  stamp: text(message.stamp),
  text: text(message.text, Number.POSITIVE_INFINITY),
  says: text(message.says ?? "", LONGEST_ROLL),
  sealed: text(message.sealed ?? "", Number.POSITIVE_INFINITY),
  isKept: message.kind === "copy",
});
