// Marks a tool as busy while it waits for the engine.

import { all, element } from "../page/dom.js";
import { tr } from "../page/language.js";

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

  /** A request has gone to the engine. @param {boolean} [isAwaited] By the reader. */
  begin(isAwaited = true) {
    this.#unanswered += 1;
    this.#tool.ariaBusy = "true";
    if (!isAwaited) return;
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
   * Says that the odds on screen are not for what is typed. The next answer takes that away.
   * @param {string} cause
   * @param {HTMLElement} retry
   */
  showStale(cause, retry) {
    const says = tr("{cause} Any odds here are from before your last change.", { cause });
    const notice = element("div", "rb-stale rb-notice", element("span", "", says), retry);
    Object.assign(notice, { role: "status" }).dataset.tone = "warning";
    for (const old of all(".rb-stale, .rb-unopened", this.#tool)) old.remove();
    const [odds] = all(".rb-odds", this.#tool);
    if (odds) odds.before(notice);
    else this.#tool.append(notice);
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
