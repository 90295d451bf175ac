// Stores the reader's seat at a live table, and what its messages have left for the tools.

import { manifest } from "../page/manifest.js";
import { root } from "../page/site.js";
import { readRecord, watch, writeRecord } from "../storage/store.js";

/**
 * @typedef {{game: string, origin: string, path: string, title: string}} Shared
 * @typedef {object} Notice What the GM has laid down. The one with the highest edition holds.
 * @property {number} edition
 * @property {Record<string, Shared>} games By the name of the save.
 * @property {Record<string, Record<string, string>>} rulings By game.
 * @property {string} ended
 * @typedef {{number: number, at: number, text: string, isAction: boolean}} Roll
 * @typedef {object} Table
 * @property {string} key
 * @property {string} id
 * @property {boolean} isGm
 * @property {string} name
 * @property {boolean} isPrivate
 * @property {boolean} [isScreened] Whether their rolls have been made private, as a GM's begin.
 * @property {boolean} [isVeiled] Whether they were sent no secrets, as an older release's seat was.
 * @property {Notice} notice
 * @property {Record<string, string | null>} seats Whom the reader plays, by save.
 * @property {Roll[]} rolls The reader's latest.
 * @property {Record<string, number>} logged The last roll logged of each other person.
 * @typedef {{text: string, stamp: string, from: string}} Message
 * @typedef {object} Told
 * @property {string} origin
 * @property {string} title
 * @property {string} address
 * @property {boolean} [differs]
 * @property {string[]} alerts
 * @property {boolean} [is_news]
 * @property {boolean} [runs_game]
 * @property {string} [says]
 * @property {string | null} [who]
 * @property {string} [name]
 */

const [TABLE, LEFT] = ["table", "left-table"];
/** A GM who opens their own invitation is a player in that tab alone. */
const IN_TAB = `rollbook-table:${root.pathname}`;

/** Says `change` for anything that may concern a tool, and `told` for the engine's replies. */
export const tableEvents = new EventTarget();
/** Messages that wait for their tool, by save. @type {Map<string, Message[]>} */
export const inbox = new Map();
/** The characters that others have chosen, by save. @type {Map<string, string[]>} */
export const taken = new Map();

export const changed = () => tableEvents.dispatchEvent(new Event("change"));
watch(TABLE, changed, new AbortController().signal);

function inTab() {
  try {
    return JSON.parse(sessionStorage.getItem(IN_TAB) ?? "null");
  } catch {
    return null;
  }
}

/** @returns {Table | undefined} */
export function table() {
  const record = manifest.relay ? (inTab() ?? readRecord(TABLE)) : undefined;
  return typeof record?.key === "string" && record.notice?.games ? record : undefined;
}

/**
 * @param {Table} record
 * @param {boolean} [isForTab]
 */
export function sit(record, isForTab = Boolean(inTab())) {
  if (!isForTab) return writeRecord(TABLE, record);
  sessionStorage.setItem(IN_TAB, JSON.stringify({ format: 1, ...record }));
  changed();
}

/** @param {Partial<Table>} changes */
export function amend(changes) {
  const now = table();
  if (now && JSON.stringify({ ...now, ...changes }) !== JSON.stringify(now))
    sit({ ...now, ...changes });
}

export function getUp() {
  inbox.clear();
  if (inTab()) {
    sessionStorage.removeItem(IN_TAB);
    return void changed();
  }
  const now = table();
  const saves = Object.keys(now?.notice.games ?? {}).filter(unveiledOrigin);
  const origins = Object.fromEntries(saves.map((save) => [save, unveiledOrigin(save)]));
  if (saves.length) writeRecord(LEFT, { origins: { ...leftGames(), ...origins } });
  writeRecord(TABLE, {});
}

/** @returns {Record<string, string>} */
const leftGames = () => Object(readRecord(LEFT)?.origins);

/** The game that an older release gave the reader as a player, secrets and all. @param {string} save */
export function unveiledOrigin(save) {
  const now = table();
  const shared = now && !now.isGm && !now.isVeiled ? now.notice.games[save] : undefined;
  return shared?.origin ?? leftGames()[save] ?? "";
}

/** The GM's rulings, if the reader is a player in that game. @param {string} game */
export function gmRulings(game) {
  const now = table();
  return (now && !now.isGm && now.notice.rulings[game]) || null;
}

/**
 * What a tool's request says of the table, less the messages.
 * @param {DOMStringMap} tool
 */
export function termsFor({ game = "", save = "" }) {
  const now = table();
  const shared = now?.notice.games[save];
  const terms = { gm_rulings: gmRulings(game) };
  if (!now || !shared) return { ...terms, seat: null };
  const who = save in now.seats ? now.seats[save] : now.isGm ? "" : null;
  const others = taken.get(save) ?? [];
  return { ...terms, seat: { is_gm: now.isGm, origin: shared.origin, who, taken: others } };
}

/**
 * Adds to a tool's terms the messages that have come for it, which are then the engine's.
 * @param {string} save
 * @param {ReturnType<typeof termsFor>} terms
 */
export function takeMessages(save, terms) {
  const heard = (inbox.get(save) ?? []).map(({ text }) => text);
  if (terms.seat) inbox.delete(save);
  return { ...terms, seat: terms.seat && { ...terms.seat, heard } };
}

/**
 * Acts on what the engine has said of the table.
 * @param {{dataset: DOMStringMap, id: string}} tool
 * @param {{table?: Told | null}} reply
 * @param {string | null | undefined} asked Whom the reader played when it was asked.
 */
export function tell(tool, { table: told }, asked) {
  const { save = "", home } = tool.dataset;
  const now = table();
  const shared = now?.notice.games[save];
  if (!now || !shared || !told) return;
  if (!shared.origin) {
    const { pathname, hash } = new URL(told.address || home || `#${tool.id}`, location.href);
    const path = pathname.slice(root.pathname.length) + hash;
    const game = { ...shared, origin: told.origin, title: told.title, path };
    const games = { ...now.notice.games, [save]: game };
    amend({ notice: { ...now.notice, games, edition: now.notice.edition + 1 } });
  }
  if (typeof told.who === "string" && told.who !== asked)
    amend({ seats: { ...now.seats, [save]: told.who }, name: told.name || now.name });
  // Their character may have been renamed, by them or by anyone else.
  else if (told.name && told.who === now.seats[save]) amend({ name: told.name });
  tableEvents.dispatchEvent(new CustomEvent("told", { detail: { save, told } }));
}
