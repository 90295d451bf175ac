// Keeps a tool whose inputs start at a character's values in step with that character.

import { start } from "../engine/engine.js";
import { inbox, tableEvents } from "../live/seat.js";
import { namesOf } from "../storage/other-copies.js";
import { watch } from "../storage/store.js";
import { CHARACTERS, hasCharacter } from "./characters.js";
import { bookSheets } from "./lenders.js";

export class Borrowing {
  #tool;
  /** The taps on + and − that wait for the numbers that they are to change. @type {(() => void)[]} */
  #held = [];
  /** How often a value may have changed. */
  news = 0;
  /** How much of that news is on screen. */
  #shownNews = 0;
  #shownDrafts = "";

  /** @param {import("./tool.js").Tool} tool */
  constructor(tool) {
    this.#tool = tool;
  }

  get isBehind() {
    return this.#shownNews < this.news;
  }

  get isHolding() {
    return this.#held.length > 0;
  }

  /** Follows the chosen characters while the tool is in the page. @param {AbortSignal} signal */
  start(signal) {
    if (!("personal" in this.#tool.dataset)) return;
    const hear = () => {
      this.news += 1;
      this.#tool.exchange.redraw();
    };
    let isFollowing = false;
    const follow = async () => {
      const sheets = await bookSheets().catch(() => []);
      if (isFollowing || !sheets.length) return;
      isFollowing = true;
      for (const name of sheets.flatMap(namesOf)) watch(`save:${name}`, hear, signal);
      const isTold = () => sheets.some(({ save }) => inbox.has(save));
      tableEvents.addEventListener("change", () => isTold() && hear(), { signal });
    };
    for (const listener of [hear, follow]) watch(CHARACTERS, listener, signal);
    follow();
    this.#shownDrafts = "";
    if (hasCharacter()) this.news += 1;
    // The numbers that the page came with are nobody's.
    this.#tool.toggleAttribute("data-borrowing", this.isBehind);
  }

  /** Takes a step now, or once the number is the character's. @param {() => void} act */
  step(act) {
    if (!this.isBehind) return act();
    this.#held.push(act);
    start();
    this.#tool.exchange.redraw();
  }

  /**
   * Whether an answer has the same values and inputs as are on screen.
   * @param {import("../engine/engine.js").Reply} reply
   */
  isSame({ drafts }) {
    return JSON.stringify(drafts) === this.#shownDrafts;
  }

  /**
   * An answer is on screen.
   * @param {import("../engine/engine.js").Reply} reply
   * @param {number} news As it was when the engine was asked.
   */
  shown({ drafts }, news) {
    [this.#shownNews, this.#shownDrafts] = [news, JSON.stringify(drafts)];
    this.#tool.removeAttribute("data-borrowing");
    if (!this.isBehind) for (const act of this.#held.splice(0)) act();
  }
}
