// Fetches `tools.js` when it is wanted, and repeats what the reader did before it came.

import { delegate, parsed } from "../page/dom.js";
import { tr } from "../page/language.js";
import { show } from "../page/status.js";

/** @type {Promise<boolean> | undefined} */
let fetched;

/** Resolves to whether they have come. A browser does not fetch a failed module again. */
export function loadTools() {
  fetched ??= Promise.all([import("../tools.js"), parsed]).then(
    async ([{ defineTools }]) => {
      await defineTools();
      return true;
    },
    () => {
      const says = tr("This page's tools could not load. Any saved game is safe.");
      show("tools", says, { [tr("Reload")]: () => location.reload() });
      return false;
    },
  );
  return fetched;
}

/**
 * @param {string} type
 * @param {string} selector
 * @param {(target: HTMLElement, event: Event) => unknown} repeat
 */
function hold(type, selector, repeat) {
  delegate(document, type, `rb-tool:not(:defined) ${selector}`, async (target, event) => {
    if (event.defaultPrevented) return;
    event.preventDefault();
    if ((await loadTools()) && target.isConnected) repeat(target, event);
  });
}

export function holdEarlyUse() {
  hold("submit", "form", (form, event) => {
    const { submitter } = /** @type {SubmitEvent} */ (event);
    /** @type {HTMLFormElement} */ (form).requestSubmit(submitter);
  });
  hold("click", ":is([data-press], [data-step], button[data-real-dice])", (each) => each.click());
  for (const type of ["input", "change"]) {
    hold(type, "[name]", (control) => control.dispatchEvent(new Event(type, { bubbles: true })));
  }
  delegate(document, "click", "rb-tool:not(:defined) summary", loadTools);
  delegate(document, "click", ".rb-tray-toggle, .rb-character-toggle", async (toggle) => {
    if (customElements.get("rb-page")) return;
    await customElements.whenDefined("rb-page");
    if (toggle.ariaExpanded !== "true") toggle.click();
  });
}

/** Repeats what the script in `head.html` has held, and stops it from holding more. */
export function repeatEarliestUse() {
  const page = /** @type {{rbEarly?: Set<HTMLElement> | null}} */ (globalThis);
  const used = page.rbEarly ?? [];
  page.rbEarly = null;
  for (const each of used) {
    if (each.matches("button")) each.click();
    else each.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
