// Marks a tool as busy while it waits for the engine.

import { all, element } from "../page/dom.js";

/** It dims after this long with no answer. A delay in CSS would restyle it twice for every tap. */
const SLOW_MS = 400;

export class Waiting {
  #tool;
  #unanswered = 0;
  #dimming = 0;

  /** @param {HTMLElement} tool */
  constructor(tool) {
    this.#tool = tool;
  }

  get isBusy() {
    return this.#unanswered > 0;
  }

  /** Whether a notice stands in for its saved game. */
  get isUnopened() {
    return all(":scope > .rb-unopened", this.#tool).length > 0;
  }

  /** A request has gone to the engine. */
  begin() {
    this.#unanswered += 1;
    this.#tool.ariaBusy = "true";
    this.#dimming ||= setTimeout(() => this.#tool.toggleAttribute("data-slow", true), SLOW_MS);
  }

  /** A request has its answer. */
  end() {
    this.#unanswered -= 1;
    if (this.isBusy) return;
    this.#tool.ariaBusy = "false";
    clearTimeout(this.#dimming);
    this.#dimming = 0;
    this.#tool.removeAttribute("data-slow");
  }

  /**
   * Stands in for a saved game that is not on screen yet.
   * @param {string} says
   * @param {HTMLElement[]} actions
   */
  showUnopened(says, ...actions) {
    const notice = element("div", "rb-unopened rb-notice", element("span", "", says), ...actions);
    notice.dataset.tone = actions.length ? "warning" : "plain";
    all(":scope > .rb-unopened", this.#tool)[0]?.remove();
    this.#tool.append(notice);
  }
}
