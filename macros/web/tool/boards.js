// Gives a board focus for its sheets, room for its dice, and a place for messages.

import { all, delegate } from "../page/dom.js";

/** @type {WeakMap<Element, Element>} */
const openers = new WeakMap();
/** The piece that each cast last scrolled to, and its height then. @type {WeakMap<Element, string>} */
const shown = new WeakMap();
const RESULT = ".rb-verdict, .rb-result :is(.rb-faces, .rb-slots)";
const [BELOW_DICE, RIM] = [6, 9];

/**
 * Makes the stage tall enough for its last dice, which shrink before the pieces have to scroll.
 * @param {HTMLElement} board
 */
function makeRoom(board) {
  const [[stage], [cast]] = [all(".rb-stage", board), all(".rb-cast", board)];
  // Someone who has tapped a piece and is looking for a target has done with the last roll.
  const isAiming = cast.querySelector("[aria-pressed=true]") && cast.querySelector(".rb-aim");
  const wanted = all(isAiming ? ".rb-error" : `.rb-error, ${RESULT}`, stage);
  for (const isTight of [false, true]) {
    stage.toggleAttribute("data-tight", isTight);
    const top = stage.getBoundingClientRect().top - stage.scrollTop;
    const reach = Math.max(0, ...wanted.map((each) => each.getBoundingClientRect().bottom - top));
    stage.style.setProperty("--rb-dice", `${Math.ceil(reach) + BELOW_DICE}px`);
    if (cast.scrollHeight <= cast.clientHeight) break;
  }
  showChosen(cast);
}

/** Scrolls to the chosen piece, if that or the room for it is new. @param {HTMLElement} cast */
function showChosen(cast) {
  const [chosen] = all(".rb-piece[data-next]", cast);
  const seen = `${chosen?.dataset.key} ${cast.clientHeight}`;
  if (!chosen || shown.get(cast) === seen) return;
  shown.set(cast, seen);
  const [piece, view] = [chosen, cast].map((each) => each.getBoundingClientRect());
  cast.scrollTop += Math.min(piece.top - view.top - RIM, Math.max(0, piece.bottom - view.bottom));
}

/** @param {HTMLElement} tool */
function drawn(tool) {
  all(".rb-board", tool).forEach(makeRoom);
  const [sheet] = all(".rb-sheet", tool);
  const opener = openers.get(tool);
  if (sheet && !sheet.contains(document.activeElement))
    (all("[data-padded]", sheet)[0] ?? sheet).focus({ preventScroll: true });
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
  addEventListener("resize", () => all(".rb-board").forEach(makeRoom));
  delegate(document, "click", "rb-tool :is(.rb-board, .rb-play) button", (button) => {
    const tool = button.closest("rb-tool");
    if (tool && button.ariaHasPopup) openers.set(tool, button);
  });
  delegate(document, "keydown", ".rb-sheet", (sheet, event) => {
    if (/** @type {KeyboardEvent} */ (event).key === "Escape")
      all("[data-closes]", sheet)[0].click();
  });
}
