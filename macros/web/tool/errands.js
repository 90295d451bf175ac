// Sends a tool's errand to a tracker that need not be in the page, and stores what comes of it.

import { ask } from "../engine/engine.js";
import { takeMessages, tell, termsFor } from "../live/seat.js";
import { askAndStore } from "../storage/saves.js";

/**
 * @typedef {{save: string, action: string, values: Record<string, string>}} Errand
 * @typedef {{says: string, event: string, is_undone: boolean}} Receipt
 */

/**
 * Resolves once the game is stored, and any live table has been told.
 * @param {import("./lenders.js").SheetData} tracker
 * @param {Errand} errand
 * @returns {Promise<Receipt>}
 */
export async function runErrand(tracker, { action, values }) {
  const terms = takeMessages(tracker.save, termsFor(tracker));
  const { game, tool, preset } = tracker;
  const place = { tool, page: {}, preset_text: preset };
  const request = { ...place, ...terms, press: { action, values }, is_errand: true };
  const reply = await askAndStore(tracker, (about) =>
    ask(game, () => ({ ...request, ...about() }), true),
  );
  tell({ dataset: tracker, id: "" }, reply, terms.seat?.who);
  return reply.receipt ?? { says: reply.error ?? "", event: "", is_undone: false };
}
