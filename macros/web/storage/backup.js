// Writes and restores a backup file of all that the reader keeps, and defines <rb-backup>.

import { button, element } from "../page/dom.js";
import { saveFile } from "../page/exporting.js";
import { tr } from "../page/language.js";
import { manifest } from "../page/manifest.js";
import { clear, show, warn } from "../page/status.js";
import { everyCopy } from "./other-copies.js";
import { leaveRestored, saveIn } from "./saved-games.js";
import { everything, read, write } from "./store.js";

/** @typedef {import("./saved-games.js").Packed} Packed */

export const ASKED = "asked-to-persist";
/** These are one device's own, or one address's. That of the table has its key. */
const NOT_BACKED_UP = [ASKED, "device", "table", "left-table", "screens"];
const MOST_BYTES = 400_000_000;

/** @param {Record<string, unknown>} entries */
const backedUp = (entries) => Object.entries(entries).filter(([k]) => !NOT_BACKED_UP.includes(k));

export async function downloadBackup() {
  const entries = Object.fromEntries(backedUp(everything()));
  const backup = { format: 2, backup: manifest.book, entries, games: await everyCopy() };
  saveFile(`${manifest.book}.backup.json`, JSON.stringify(backup));
}

/**
 * Merges a backup into what the reader has.
 * @param {string} text
 * @returns {boolean} Whether the text was a backup, of this book or another.
 */
export function restoreBackup(text) {
  const { format, backup, entries = {}, games = [] } = parsed(text);
  if (typeof backup !== "string") return false;
  const texts = /** @type {[string, string][]} */ (backedUp(Object(entries)));
  const isSound = Array.isArray(games) && games.every(isPacked) && texts.every(hasText);
  const restore = () => restoreAll(texts, games);
  if (format !== 1 && format !== 2) {
    warn("backup", tr("That backup was made by a newer version of this site."));
  } else if (!(isSound && texts.length + games.length)) {
    warn("backup", tr("That backup is empty or damaged, so nothing was changed."));
  } else if (manifest.is_named && ![manifest.book, ...manifest.former_books].includes(backup)) {
    const actions = { [tr("Restore anyway")]: restore, [tr("Cancel")]: () => clear("backup") };
    show("backup", tr("That is a backup of “{book}”.", { book: backup }), actions);
  } else restore();
  return true;
}

const hasText = (/** @type {[string, unknown]} */ [, text]) => typeof text === "string";

/** @param {any} game */
function isPacked(game) {
  const { save, text, pages, kept = [], kind = "", table = "" } = Object(game);
  const texts = { save, text: text ?? "", kind, table };
  const isKept = Array.isArray(kept) && kept.every((each) => typeof each?.page === "string");
  return isKept && pages && [...Object.entries(texts), ...Object.entries(pages)].every(hasText);
}

/**
 * @param {[string, string][]} texts Format 1 had its games among these.
 * @param {Packed[]} games
 */
async function restoreAll(texts, games) {
  const older = texts.filter(([key]) => key.startsWith("save:"));
  const packed = older.map(([key, text]) => ({
    ...{ save: saveIn(`:${key}`), text, pages: {} },
    ...(key.includes(":kept:") && { kind: "kept" }),
  }));
  const rest = texts.filter((each) => !older.includes(each));
  const before = rest.map(([key]) => read(key));
  const after = rest.map(([key, text], n) => mergedRecord(text, before[n]) ?? read(key) ?? text);
  for (const [n, [key]] of rest.entries()) if (after[n] !== before[n]) write(key, after[n]);
  const withdraw = await leaveRestored([...games, ...packed]);
  const takeBack = async () => {
    clear("backup");
    await withdraw();
    for (const [n, [key]] of rest.entries())
      if (after[n] !== before[n] && read(key) === after[n]) write(key, before[n] ?? '{"format":1}');
    dispatchEvent(new Event("rb-unrestore"));
  };
  const actions = { [tr("Take it back")]: takeBack, [tr("OK")]: () => clear("backup") };
  show("backup", tr("The backup is restored. Each game is merged as you open it."), actions);
}

/**
 * The rolls of two logs, or the rulings of two records with the reader's own on top.
 * @param {string} restored
 * @param {string | null} own
 */
function mergedRecord(restored, own) {
  const [theirs, mine] = [parsed(restored), parsed(own ?? "")];
  if (theirs.format !== 1 || mine.format !== 1) return undefined;
  if (!Array.isArray(theirs.entries)) {
    const values = theirs.values && { values: { ...theirs.values, ...mine.values } };
    return JSON.stringify({ ...theirs, ...mine, ...values });
  }
  const rolls = [...theirs.entries, ...(mine.entries ?? [])].map((roll) => JSON.stringify(roll));
  const entries = [...new Set(rolls)].map(parsed).sort((one, other) => one.at - other.at);
  return JSON.stringify({ format: 1, entries });
}

/** @param {string} text */
function parsed(text) {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}

/** <rb-backup> */
export class Backup extends HTMLElement {
  connectedCallback() {
    const picker = Object.assign(element("input", ""), { type: "file", accept: ".json" });
    picker.addEventListener("change", async () => {
      const text = await picker.files?.[0]?.slice(0, MOST_BYTES).text();
      picker.value = "";
      if (text !== undefined && !restoreBackup(text))
        warn("backup", tr("That file is not a backup."));
    });
    this.replaceChildren(
      element("span", "", tr("Your games, rulings and rolls")),
      button(tr("Back up"), downloadBackup),
      element("label", "rb-button rb-file", tr("Restore"), picker),
    );
  }
}
