// Reads a tool's forms as the engine expects them: every value is text.

/** @typedef {Record<string, string>} Texts */

/**
 * @param {HTMLFormElement} form
 * @returns {Texts}
 */
export function readForm(form) {
  /** @type {Texts} */
  const texts = {};
  const controls = /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name]"));
  for (const { name, type, value, checked, attributes } of controls) {
    if (type === "checkbox" && !attributes.getNamedItem("value")) {
      texts[name] = checked ? "on" : "off";
    } else if (type === "checkbox") {
      texts[name] = [texts[name], checked && value].filter(Boolean).join(",");
    } else if (type !== "radio" || checked) {
      texts[name] = value;
    }
  }
  return texts;
}

/**
 * How each number has been changed since its form was last sent: by so many steps, or by typing.
 * @type {WeakMap<Element, number | "typed">}
 */
const changedBy = new WeakMap();

/** @param {HTMLElement} button One of a number's two buttons. */
export function step(button) {
  const input = button.parentElement?.querySelector("input");
  if (input) stepBy(input, Number(button.dataset.step));
}

/**
 * @param {HTMLInputElement} input
 * @param {number} steps
 */
export function stepBy(input, steps) {
  const [before, earlier = 0] = [input.valueAsNumber, changedBy.get(input)];
  let moved = steps;
  if (input.type === "number") {
    input.stepUp(steps);
    moved = input.valueAsNumber - before;
  } else {
    const text = steppedText(input, steps);
    // A step that meets a bound is a whole step all the same, which the engine cuts short.
    if (text === input.value) return;
    input.value = text;
  }
  if (earlier !== "typed") changedBy.set(input, earlier + moved);
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
}

/**
 * An amount's text after some steps. Only the engine can read one such as 1,200 or 5 sp.
 * @param {HTMLInputElement} input
 * @param {number} steps
 */
function steppedText({ value, dataset }, steps) {
  const point = dataset.point ?? ".";
  const [, sign, whole = "0", mark = point, part = "", top = "0", bottom = "1"] =
    /^(-?)(\d+(?![\d/]))?(?:([.,])(\d+)| ?(\d+)\/([1-9]\d*))?$/.exec(value.trim()) ?? [];
  if (sign === undefined || (mark !== point && part.length === 3)) return value;
  const size = Number(`${whole}.${part}0`) + Number(top) / Number(bottom);
  const wanted = (sign ? -size : size) + steps;
  const next = Math.max(Number(dataset.low), Math.min(wanted, Number(dataset.high)));
  if (next === wanted && bottom !== "1") return `${Math.round(next * Number(bottom))}/${bottom}`;
  return String(Number(next.toFixed(9))).replace(".", point);
}

/**
 * @param {HTMLElement} control
 * @param {Event} event
 */
export function noteTyping(control, event) {
  // An arrow key is a step too, of a size that only the engine needs to know.
  if (/** @type {InputEvent} */ (event).inputType) changedBy.set(control, "typed");
  else if (event.isTrusted && !changedBy.has(control)) changedBy.set(control, Number.NaN);
}

/**
 * The numbers that were stepped and not typed, which count as differences. A form that each step
 * sends gives its size, since the game may move on between two quick taps.
 * @param {HTMLFormElement} form
 * @returns {Texts}
 */
export function takeSteps(form) {
  /** @type {Texts} */
  const steps = {};
  for (const input of form.querySelectorAll("input")) {
    const by = changedBy.get(input);
    changedBy.delete(input);
    if (input.matches(".rb-stepper *") && typeof by === "number")
      steps[`@step.${input.name}`] = "instant" in form.dataset && by ? String(by) : "";
  }
  return steps;
}
