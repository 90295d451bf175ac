// Knows which state of its saved game a tool shows, and has it redrawn when the game moves on.

import { clear } from "../page/status.js";
import { namesOf, otherCopies } from "../storage/other-copies.js";
import { savedGame } from "../storage/saved-games.js";
import { watch } from "../storage/store.js";

export class ShownGame {
  #tool;
  /** The save that is on screen. @type {string | null} */
  text = null;
  /** Whether that is the game's last screen, which the engine has yet to draw again. */
  isAsLeft = false;

  /** @param {import("./tool.js").Tool} tool */
  constructor(tool) {
    this.#tool = tool;
  }

  /** The keys of its save and of any that it had before. Only a tracker has any. */
  get keys() {
    const { dataset } = this.#tool;
    return dataset.save ? namesOf(dataset).map((name) => `save:${name}`) : [];
  }

  /** The save as it now is. */
  get saved() {
    const { save } = this.#tool.dataset;
    return save ? savedGame(save).text : null;
  }

  get isBehind() {
    const { dataset } = this.#tool;
    return this.saved !== this.text || Boolean(dataset.save && otherCopies(dataset).length);
  }

  /** @param {AbortSignal} signal */
  start(signal) {
    const { exchange } = this.#tool;
    for (const key of this.keys) watch(key, () => this.isBehind && exchange.redraw(), signal);
    const unrestore = () => this.saved && exchange.send({ action: "unrestore" });
    addEventListener("rb-unrestore", unrestore, { signal });
    // Off this page, one tap could no longer take back all of a restore.
    signal.addEventListener("abort", () => this.saved && clear("backup"));
  }
}
