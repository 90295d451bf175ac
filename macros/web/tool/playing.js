// Does what a character sheet needs no engine for: its tabs, its number pad and its height.

import { all, delegate } from "../page/dom.js";

/** @typedef {import("./tool.js").Tool} Tool */

const CLOSERS = "[data-clears], .rb-play ~ [data-kind=fitted] :is([data-closes], .rb-backdrop)";

/** Shows the chosen tab's section, and the inputs that its rolls ask for. @param {Element} tool */
function showTab(tool) {
  const [tab] = all(".rb-play-tabs :checked", tool);
  // The markup is what is kept for the next visit.
  for (const each of all(".rb-play-tabs input", tool))
    each.toggleAttribute("checked", each === tab);
  for (const part of tab ? all("[data-under]", tool) : []) {
    const isShown = part.dataset.under?.split(" ").includes(tab.getAttribute("value") ?? "");
    part.toggleAttribute("data-away", !isShown);
  }
}

/** Starts a tab at its top, if the reader had scrolled past that. @param {HTMLElement} tabs */
function turnTo(tabs) {
  const tool = /** @type {Tool} */ (tabs.closest("rb-tool"));
  const [sections] = all(".rb-sections", tool);
  const past = tabs.getBoundingClientRect().bottom - sections.getBoundingClientRect().top;
  if (past > 0) scrollerOf(tool).scrollBy({ top: -past, behavior: "instant" });
  holdHeight(tool);
  showTab(tool);
  dropReceipt(tool);
  tool.returning.note();
}

/** A line about a change goes once the reader moves on. A roll stays. @param {Element} tool */
function dropReceipt(tool) {
  all(".rb-rise > .rb-outcome:not(:has(.rb-result))", tool)[0]?.replaceChildren();
}

/** Hides a result or a panel until the engine's next drawing takes it away. @param {Element} closer */
function closeAtOnce(closer) {
  const closed = closer.closest(".rb-rise, .rb-overlay");
  closed?.toggleAttribute("data-closed", true);
  closed?.parentElement?.querySelector(":scope > .rb-play")?.removeAttribute("inert");
}

/** @param {Element} inner @returns {Element | Window} */
function scrollerOf({ parentElement: outer }) {
  if (!outer || outer === document.body) return window;
  const scrolls = outer.scrollTop > 0 && outer.scrollHeight > outer.clientHeight;
  return scrolls ? outer : scrollerOf(outer);
}

/**
 * A page that gets shorter may have to scroll. So what is in view of a sheet keeps its room.
 * @param {HTMLElement} tool
 */
function holdHeight(tool) {
  const { top, height } = all(".rb-play", tool)[0].getBoundingClientRect();
  tool.style.setProperty("min-height", `${Math.min(height, innerHeight - top)}px`);
}

/** @param {HTMLElement} key One with no text takes back the last. */
function tapKey(key) {
  const input = /** @type {HTMLInputElement} */ (
    all("[data-padded]", key.closest("form") ?? key)[0]
  );
  // A number that was there when the pad opened is selected, and so is typed over.
  const kept = input.selectionStart === input.selectionEnd ? input.value : "";
  input.value = key.dataset.types ? kept + key.dataset.types : kept.slice(0, -1);
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/** The option that was already chosen when it was last touched. @type {Element | undefined} */
let retouched;

/** A second tap on an option goes back to the usual one, which may be hidden. @param {HTMLElement} option */
function letGo(option) {
  if (option !== retouched) return;
  retouched = undefined;
  all("[data-usual]", option.closest(".rb-input") ?? option)[0]?.click();
}

/** @param {HTMLElement} tool */
function drawn(tool) {
  const [sheet] = all(":scope > .rb-play", tool);
  if (!sheet) return;
  showTab(tool);
  if ("asLeft" in tool.dataset) dropReceipt(tool);
  // Another character or another mode starts from the top.
  const [before, now] = [tool.dataset.place, sheet.dataset.key];
  tool.dataset.place = now;
  if (!before || before === now) return;
  tool.style.removeProperty("min-height");
  const scroller = scrollerOf(tool);
  const edge = scroller instanceof Element ? scroller.getBoundingClientRect().top : 0;
  const top =
    sheet.getBoundingClientRect().top - parseFloat(getComputedStyle(sheet).scrollMarginTop);
  if (top < edge) sheet.scrollIntoView({ behavior: "instant" });
}

export function listenForSheets() {
  delegate(document, "rb-drawn", "rb-tool", drawn);
  delegate(document, "input", "rb-tool:defined .rb-play-tabs", turnTo);
  delegate(document, "click", "rb-tool:has(> .rb-play)", holdHeight, true);
  delegate(document, "click", `rb-tool:defined :is(${CLOSERS})`, closeAtOnce);
  delegate(document, "click", ".rb-pad [data-types]", tapKey);
  delegate(document, "focusin", "[data-padded]", (input) =>
    /** @type {HTMLInputElement} */ (input).select(),
  );
  delegate(document, "pointerdown", ".rb-input [type=radio]", (option) => {
    retouched = option.matches(":checked") ? option : undefined;
  });
  delegate(document, "click", ".rb-input [type=radio]", letGo);
  // Enter in the pad's field presses its main button, if it has one.
  delegate(document, "submit", "form:has(.rb-pad)", (pad) =>
    all(".rb-main, [data-tone=great]", pad)[0]?.click(),
  );
}
