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

/** @param {HTMLElement} button One of a number's two buttons. */
export function step(button) {
  const input = button.parentElement?.querySelector("input");
  if (!input) return;
  input.stepUp(Number(button.dataset.step));
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
}
