// Keeps the reader's choice to roll real dice, which holds for the whole book.

import { delegate } from "../page/dom.js";
import { readRecord, watch, writeRecord } from "../storage/store.js";

export const CHOICES = "choices";

export const usesRealDice = () => readRecord(CHOICES)?.real_dice === true;

/** @type {(listener: () => void, signal: AbortSignal) => void} */
export const watchRealDice = (listener, signal) => watch(CHOICES, listener, signal);

/** @param {boolean} wanted */
function setRealDice(wanted) {
  if (wanted === usesRealDice()) return;
  writeRecord(CHOICES, { ...readRecord(CHOICES), real_dice: wanted });
}

export function listenForRealDice() {
  delegate(document, "click", "button[data-real-dice]", () => setRealDice(!usesRealDice()));
  delegate(document, "click", "[data-real-dice] > summary", (summary) =>
    setRealDice(!summary.parentElement?.hasAttribute("open")),
  );
}
