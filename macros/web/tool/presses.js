// Sends a tool's presses, so that a double tap does not send one twice.

import { shield } from "../page/gestures.js";

/** @typedef {import("./controls.js").Press} Press */

export class Presses {
  #tool;
  /** Those that have no answer yet. @type {Set<Press>} */
  #unanswered = new Set();

  /** @param {import("./tool.js").Tool} tool */
  constructor(tool) {
    this.#tool = tool;
  }

  /** @param {Press} press @param {Event} event */
  once(press, event) {
    const isAgain = [...this.#unanswered].some((p) => JSON.stringify(p) === JSON.stringify(press));
    if (event.isTrusted && isAgain) return;
    this.#unanswered.add(press);
    const sent = this.#tool.exchange.send(press).finally(() => this.#unanswered.delete(press));
    if (event.type !== "change") shield(sent);
  }

  /** Whether a form has been sent again since a press. @param {string} form @param {Press} [press] */
  isAhead(form, press) {
    return [...this.#unanswered].some((each) => each !== press && each.form === form);
  }
}
