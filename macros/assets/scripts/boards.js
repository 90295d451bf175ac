// What a game table needs from the page: focus for its sheets, and a place for messages.

import { all, delegate } from "./dom.js";

/** @type {WeakMap<Element, Element>} */
const openers = new WeakMap();

/** @param {HTMLElement} tool */
function drawn(tool) {
  const [sheet] = all(".rb-sheet", tool);
  const opener = openers.get(tool);
  if (sheet && !sheet.contains(document.activeElement)) sheet.focus({ preventScroll: true });
  if (!sheet && opener instanceof HTMLElement) {
    if (opener.isConnected) opener.focus({ preventScroll: true });
    openers.delete(tool);
  }
  // Messages go above the buttons, where they cover nothing that can be tapped.
  const [moves] = all(".rb-moves", tool);
  if (!moves) return;
  const above = Math.round(innerHeight - moves.getBoundingClientRect().top);
  // Set on the body, it would have every element's style worked out again.
  all(".rb-status")[0]?.style.setProperty("--rb-moves", `${above}px`);
}

export function listenForBoards() {
  delegate(document, "rb-drawn", "rb-tool", drawn);
  delegate(document, "click", "rb-tool .rb-board button", (button) => {
    const tool = button.closest("rb-tool");
    if (tool && button.ariaHasPopup) openers.set(tool, button);
  });
  delegate(document, "keydown", ".rb-sheet", (sheet, event) => {
    if (/** @type {KeyboardEvent} */ (event).key === "Escape")
      all("[data-closes]", sheet)[0].click();
  });
}
