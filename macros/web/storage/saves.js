// Asks the engine about a saved game and stores its answer, so that no other tab or full disk loses play.

import { table } from "../live/seat.js";
import { tr } from "../page/language.js";
import { show, warn } from "../page/status.js";
import { downloadBackup } from "./backup.js";
import { asOthers, otherCopies } from "./other-copies.js";
import { askToBeKept } from "./persistence.js";
import { gameKey, holdGame, pagesOf, savedGame, storeGame, unstoredGames } from "./saved-games.js";
import { hasUnsaved, onTrouble, read, unsavedGames, write } from "./store.js";

/** @typedef {import("../engine/engine.js").Reply} Reply */

const FULL = tr(
  "This browser's storage is full or blocked, so nothing is saved. Play goes on, but export your game before you close this tab.",
);

/** The last request about each save, which the next must wait for. @type {Map<string, Promise<unknown>>} */
const turns = new Map();
let deviceId = "";

/** What tells this browser's events from those of others. */
function device() {
  deviceId ||= read("device") ?? crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  return deviceId;
}

/** Whether a tool has a game to open. @param {DOMStringMap} tool */
export const hasGame = (tool) =>
  savedGame(tool.save ?? "").text !== null || otherCopies(tool).length > 0;

/**
 * Resolves once the answer is stored, with the text of the game that it shows.
 * @param {DOMStringMap} tool
 * @param {(about: () => {save: string | null}) => Promise<Reply>} ask It may be asked again.
 * @returns {Promise<Reply>}
 */
export function askAndStore(tool, ask) {
  const { save = "" } = tool;
  const answered = (turns.get(save) ?? Promise.resolve())
    .then(() => untilStored(save, tool, ask))
    .catch(() => ({ error: tr("Your saved game could not be read just now. Try again.") }));
  turns.set(save, answered);
  return answered;
}

/**
 * @param {string} save
 * @param {DOMStringMap} tool
 * @param {(about: () => {save: string | null}) => Promise<Reply>} ask
 * @returns {Promise<Reply>}
 */
async function untilStored(save, tool, ask) {
  for (let needsPages = false, isApart = false; ; ) {
    const [game, sources] = [savedGame(save), otherCopies(tool)];
    const copies = await Promise.all(sources.map(({ load }) => load()));
    const unstored = unstoredGames.get(gameKey(save))?.pages ?? {};
    const pages = needsPages ? await pagesOf(gameKey(save)) : unstored;
    const reply = await ask(() => ({
      ...{ save: game.text, kept: game.kept, pages, has_all_pages: needsPages },
      ...{ others: copies.flatMap((each) => asOthers(each, save)), is_apart: isApart },
      device: device(),
    }));
    if (reply.error !== undefined) return reply;
    if (reply.needs_pages) {
      needsPages = true;
      continue;
    }
    const next = answeredGame(game, reply, sources);
    const answered = { ...reply, shown: next.text };
    if (next === game) {
      if (savedGame(save).text === game.text) return answered;
      continue;
    }
    const usedUp = sources.map(({ id }) => id).filter((id) => id.startsWith(`${gameKey(save)}\n`));
    try {
      // Another tab may have stored the game first. Nothing of this answer has been shown.
      if (!(await storeGame(save, next, reply.pages ?? {}, usedUp))) continue;
      for (const { remove } of sources) remove?.();
      if (reply.save) haveStored(save);
    } catch {
      // Other tabs may go on from what is stored, so this one's events need numbers of their own.
      if (reply.save && !isApart && !unsavedGames.has(save)) {
        isApart = true;
        continue;
      }
      if (!reply.save && !sources.length && !unsavedGames.has(save)) return answered;
      holdGame(save, next, reply.pages ?? {});
      warnOfFullStorage();
    }
    return answered;
  }
}

/**
 * The game as an answer leaves it, which is the same object if there is nothing to store.
 * @param {import("./saved-games.js").SavedGame} game
 * @param {Reply} reply
 * @param {import("./other-copies.js").Source[]} sources
 */
function answeredGame(game, { save, kept, copy }, sources) {
  const isTold = !copy || (copy.text === game.copy?.text && copy.secret === game.copy.secret);
  if (!(save || kept || sources.length) && isTold) return game;
  const taken = Object.fromEntries(sources.map(({ id, sum }) => [id, sum]));
  return {
    ...game,
    text: save ?? game.text,
    kept: kept ?? game.kept,
    absorbed: sources.length ? { ...game.absorbed, ...taken } : game.absorbed,
    copy: copy ?? (save ? undefined : game.copy),
  };
}

/** @param {string} save */
function haveStored(save) {
  if (read("device") === null) write("device", device());
  // A player who has just sat down has the table's copy to fall back on.
  if (table()?.isGm !== false) askToBeKept(save);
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

function warnOfFullStorage() {
  addEventListener("beforeunload", holdUnsaved);
  warn("storage", FULL);
}

onTrouble(warnOfFullStorage);
