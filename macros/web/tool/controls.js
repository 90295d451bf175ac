// Turns what the reader does to a tool's controls into edits and presses.

import { all, delegate } from "../page/dom.js";
import { restoreBackup } from "../storage/backup.js";
import { noteTyping, readForm, step, stepBy, takeSteps } from "./forms.js";

/** @typedef {import("./forms.js").Texts} Texts */
/** @typedef {{action: string, form?: string, values?: Texts, preset?: Texts}} Press */
/**
 * @typedef {object} Listener
 * @property {(control: HTMLElement) => void} edit
 * @property {(press: Press) => void} send
 * @property {(press: Press, event: Event) => void} once A press that a double tap must not repeat.
 * @property {(act: () => void) => void} step A change to a number, which may have to wait for it.
 * @property {(texts: Texts) => void} before What a ruling was, before the reader types in it.
 */

// The engine holds the limit, which is in characters.
const MAX_IMPORT_BYTES = 400_000_000;

/**
 * @param {HTMLElement} tool
 * @param {Listener} to
 */
export function listenToControls(tool, to) {
  delegate(tool, "input", "form [name]", (control, event) => {
    noteTyping(control, event);
    to.edit(control);
  });
  delegate(tool, "submit", "form", (form, event) => submit(form, event, to));
  delegate(tool, "change", "[data-instant]", (form, event) => submit(form, event, to));
  delegate(tool, "click", "[data-step]", (button) => to.step(() => step(button)));
  delegate(tool, "keydown", ".rb-stepper [type=text]", (input, event) => {
    const steps = { ArrowUp: 1, ArrowDown: -1 }[/** @type {KeyboardEvent} */ (event).key];
    if (!steps) return;
    event.preventDefault();
    to.step(() => stepBy(/** @type {HTMLInputElement} */ (input), steps));
  });
  delegate(tool, "click", "[data-press]", (button, event) => {
    const press = JSON.parse(button.dataset.press ?? "");
    if (button.matches(".rb-key, [data-repeats]")) to.send(press);
    else to.once(press, event);
  });
  delegate(tool, "focusin", "[data-form=rulings] [name]", (control) => {
    const { name, value } = /** @type {HTMLInputElement} */ (control);
    to.before({ [name]: value });
  });
  delegate(tool, "click", "path[data-region]", (shape) => {
    const region = `li[data-region="${shape.dataset.region}"] button`;
    all(region, shape.closest(".rb-body") ?? shape)[0]?.click();
  });
  delegate(tool, "change", "[data-import]", (input) => openFile(input, to));
  delegate(tool, "keydown", "[name=faces]", (input, event) => {
    if (/** @type {KeyboardEvent} */ (event).key !== "Enter") return;
    event.preventDefault();
    input.parentElement?.querySelector("button")?.click();
  });
}

/**
 * @param {HTMLElement} form
 * @param {Event} event
 * @param {Listener} to
 */
function submit(form, event, to) {
  event.preventDefault();
  const action = /** @type {SubmitEvent} */ (event).submitter?.getAttribute("value");
  const { faces, ...texts } = readForm(/** @type {HTMLFormElement} */ (form));
  const fixed = form.getAttribute("data-submit");
  if (fixed) {
    const press = JSON.parse(fixed);
    const steps = takeSteps(/** @type {HTMLFormElement} */ (form));
    const values = { ...texts, ...steps, ...press.values, ...(action === "real" && { faces }) };
    to.once({ ...press, values }, event);
  } else if (action) {
    to.once({ action }, event);
  }
}

/**
 * @param {HTMLElement} picker
 * @param {Listener} to
 */
async function openFile(picker, to) {
  const input = /** @type {HTMLInputElement} */ (picker);
  const file = input.files?.[0];
  if (!file) return;
  const text = await file.slice(0, MAX_IMPORT_BYTES + 1).text();
  input.value = "";
  if (!restoreBackup(text)) to.send({ action: "import", values: { text } });
}
