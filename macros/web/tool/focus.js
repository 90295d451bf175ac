// Where the reader's focus and view go once a tool has been drawn again.

import { all, reveal } from "../page/dom.js";

/** Gives the focus to the result, if the control that had it has gone. @param {HTMLElement} tool */
export function regainFocus(tool) {
  if (tool.contains(document.activeElement)) return;
  const [result] = all(".rb-result", tool);
  tool.tabIndex = -1;
  (result ?? tool).focus({ preventScroll: true });
}

/**
 * Scrolls to what a press led to: its error, or else its result.
 * @param {HTMLElement} tool
 * @param {import("./controls.js").Press | undefined} press
 * @param {boolean} hasActed
 */
export function revealAnswer(tool, press, hasActed) {
  const [result] = all(".rb-result", tool);
  const [stage] = all(".rb-stage", tool);
  // A board's dice are at the top of its stage, and any tap may be about them.
  if (press) stage?.scrollTo(0, 0);
  const [error] = press && press.action !== "key" ? all(".rb-error", tool) : [];
  if (error || (hasActed && !stage && !tool.closest(".rb-dock"))) reveal(error ?? result);
}
