// Sees that all that is typed on a character sheet is saved, and searches its pickers.

import { folded } from "../lists/listing.js";
import { all, delegate } from "../page/dom.js";
import { formKey } from "./typing.js";

/** @typedef {import("./tool.js").Tool} Tool */

const SAVING = "[data-instant][data-local]";
/** The forms for a new item that have been given the focus. @type {WeakSet<Element>} */
const opened = new WeakSet();

/**
 * A field is saved as the focus leaves it, and neither Back nor a tap in Safari moves that.
 * @param {Element} [towards] What the reader has turned to.
 */
function leaveField(towards) {
  const field = document.activeElement;
  const own = field?.closest(SAVING) && field.closest(".rb-edit-control");
  if (own && field instanceof HTMLElement && !(towards && own.contains(towards))) field.blur();
}

/** Hides the entries that lack any of the words searched for. @param {Element} picker */
function narrow(picker) {
  const words = folded(picker.querySelector("input")?.value ?? "").split(/\s+/);
  for (const group of all(".rb-picks", picker)) {
    const heading = all(".rb-group-head", group)[0]?.textContent ?? "";
    const entries = all(".rb-pickable", group);
    for (const entry of entries) {
      const text = folded(`${heading} ${entry.textContent}`);
      entry.hidden = !words.every((word) => text.includes(word));
    }
    group.hidden = entries.every((entry) => entry.hidden);
  }
  all("[role=status]", picker)[0].hidden = all(".rb-picks:not([hidden])", picker).length > 0;
}

/** @param {HTMLElement} tool */
function drawn(tool) {
  const { presses } = /** @type {Tool} */ (tool);
  all(".rb-picker", tool).forEach(narrow);
  for (const form of all("[data-unsent]:not(:focus-within)", tool)) {
    if (!presses.isAhead(formKey(form))) form.dispatchEvent(new Event("change", { bubbles: true }));
  }
  // A phone's keys would cover the entries of a picker, which are there to be looked through.
  const first = matchMedia("(pointer: fine)").matches ? ".rb-adding, .rb-picker" : ".rb-adding";
  for (const form of all(first, tool).filter((each) => !opened.has(each))) {
    opened.add(form);
    form.querySelector("input")?.focus();
  }
}

export function listenForEditing() {
  delegate(document, "rb-drawn", "rb-tool", drawn);
  delegate(document, "click", "*", leaveField, true);
  document.addEventListener("visibilitychange", () => document.hidden && leaveField());
  // A number is typed afresh more often than it is put right.
  delegate(document, "focusin", ".rb-edit .rb-stepper input", (input) =>
    /** @type {HTMLInputElement} */ (input).select(),
  );
  delegate(document, "input", ".rb-picker", (picker) => {
    narrow(picker);
    picker.parentElement?.scrollTo(0, 0);
  });
  // Enter puts a phone's keys away.
  delegate(document, "submit", `${SAVING}, .rb-picker form`, (form) => {
    if (matchMedia("(pointer: coarse)").matches) all(":focus", form)[0]?.blur();
  });
}
