// Stores a tracker's save, and looks after play that another tab or a full disk could lose.

import { askToBeKept, downloadBackup } from "./backup.js";
import { tr } from "./language.js";
import { table } from "./seat.js";
import { clear, show, warn } from "./status.js";
import { giveUp, hasUnsaved, onTrouble, read, write, writeOver } from "./store.js";

/** @typedef {{event: {id: string}}} Recent */

// Browsers tell other tabs of a write only later, so two can each save over the other.
const RACE_MS = 5000;
const FULL = tr(
  "This browser's storage is full or blocked, so nothing is saved. Play goes on, but export your game before you close this tab.",
);
const CLASH = tr(
  "This game was changed in another tab while this one could not save. That one is safe, and this one is not saved.",
);

/** @type {Map<string, (Recent & {at: number})[]>} */
const recent = new Map();
let deviceId = "";

/** What tells this browser's events from those of others. */
export function device() {
  deviceId ||= read("device") ?? crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  return deviceId;
}

/** The events that the engine should take again, if they have gone from a save. @param {string} key */
export function recentEvents(key) {
  return (recent.get(key) ?? []).filter(({ at }) => performance.now() - at < RACE_MS);
}

/**
 * @param {string} key
 * @param {import("./engine.js").Reply} reply
 */
export function keep(key, { save, set_aside, recent: events = [] }) {
  recent.set(
    key,
    events.map((each) => ({ at: performance.now(), ...each })),
  );
  if (typeof save !== "string") return;
  if (!(set_aside ? writeOver(key, save) : write(key, save))) return;
  if (read("device") === null) write("device", device());
  // A player who has just sat down has the table's copy to fall back on.
  if (table()?.isGm !== false) askToBeKept();
}

/** Reloads for a new deployment, but asks first if that would lose play. */
export function reloadSafely() {
  if (!hasUnsaved()) return location.reload();
  const reload = () => {
    removeEventListener("beforeunload", holdUnsaved);
    location.reload();
  };
  const says = tr(
    "The book has been updated, and must reload. Your game is not saved, and would be lost.",
  );
  show("update", says, { [tr("Back up")]: downloadBackup, [tr("Reload anyway")]: reload });
}

/** @param {BeforeUnloadEvent} event */
function holdUnsaved(event) {
  if (hasUnsaved()) event.preventDefault();
}

onTrouble((key, isClash) => {
  addEventListener("beforeunload", holdUnsaved);
  if (!isClash) return warn("storage", FULL);
  clear("storage");
  const takeOther = () => {
    clear("clash");
    recent.delete(key);
    giveUp(key);
  };
  show("clash", CLASH, {
    [tr("Back up this one")]: downloadBackup,
    [tr("Use the other")]: takeOther,
  });
});
