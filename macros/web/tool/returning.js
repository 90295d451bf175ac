// Shows a tool as the reader left it, so that looking up a rule or closing the tab loses nothing.

import { lasting } from "../live/table-terms.js";
import { afterPaint } from "../page/dom.js";
import { tr } from "../page/language.js";
import { read } from "../storage/store.js";
import { hasLinked } from "./drafts.js";
import { keepScreen } from "./keep-screen.js";
import { checksum, showLastScreen } from "./last-screen.js";
import { rulingsKey } from "./rulings.js";

/**
 * @typedef {object} Left
 * @property {string} html
 * @property {import("./rulings.js").Drafts} drafts
 * @property {string | null} save
 * @property {string | null} rulings
 * @property {import("../live/table-terms.js").Terms} terms
 */

/** Gives each tool as this visit last drew it, by its address. @type {Map<string, () => Left>} */
const drawnTools = new Map();

/** @param {HTMLElement} tool */
const addressOf = (tool) =>
  tool.dataset.home ?? `${location.pathname}${location.search}#${tool.id}`;

/** It holds nothing else, so that the page which has been left can be freed. @param {Left} left */
const always = (left) => () => left;

export class Returning {
  #tool;
  /** It has none for as long as it is as it was built. */
  #address = "";

  /** @param {import("./tool.js").Tool} tool */
  constructor(tool) {
    this.#tool = tool;
  }

  get #rulings() {
    return read(rulingsKey(this.#tool.game));
  }

  /** @returns {Left} */
  #asItIs = () => {
    const { innerHTML: html, typing, shownGame, table } = this.#tool;
    const drafts = typing.latest;
    return { html, drafts, save: shownGame.text, terms: table.told, rulings: this.#rulings };
  };

  /** @param {AbortSignal} signal */
  start(signal) {
    signal.addEventListener("abort", () => {
      // A sheet's own page takes it over from the panel before that lets go.
      if (drawnTools.get(this.#address) === this.#asItIs)
        drawnTools.set(this.#address, always(this.#asItIs()));
    });
  }

  /** Notes that it has been drawn, and so has something to return to. */
  note() {
    if (!this.#tool.isConnected) return;
    this.#claimAddress();
    if (this.#tool.dataset.save) afterPaint(() => this.#keepScreen());
  }

  /** Draws it at once if this visit has left it, so that Back finds the page at its old height. */
  restore() {
    const left = drawnTools.get(addressOf(this.#tool))?.();
    if (!left) return false;
    const { typing, shownGame, table, borrowing, display, exchange } = this.#tool;
    this.#tool.innerHTML = left.html;
    [typing.drafts, shownGame.text, table.told] = [left.drafts, left.save, left.terms];
    this.#claimAddress();
    display.drawn();
    if (shownGame.isBehind || borrowing.isBehind || table.hasNews || this.#rulings !== left.rulings)
      exchange.redraw();
    return true;
  }

  /** Shows a saved game as an earlier visit left it, or says that it is coming. @param {boolean} hasDrafts */
  showLastScreen(hasDrafts) {
    const { typing, shownGame, table, waiting } = this.#tool;
    const screen = showLastScreen(this.#tool);
    const isCurrent = screen?.game === checksum(shownGame.saved ?? "");
    if (!isCurrent || screen.terms !== lasting(table.latest)) {
      this.#tool.removeAttribute("data-as-left");
      return waiting.showUnopened(tr("Opening your saved game…"));
    }
    [shownGame.text, shownGame.isAsLeft] = [shownGame.saved, true];
    if (!hasDrafts) typing.drafts = screen.drafts;
    this.#tool.dispatchEvent(new Event("rb-drawn", { bubbles: true }));
  }

  #claimAddress() {
    this.#address = addressOf(this.#tool);
    drawnTools.set(this.#address, this.#asItIs);
  }

  #keepScreen() {
    const { typing, shownGame, table, waiting, isConnected } = this.#tool;
    const text = !shownGame.isBehind && shownGame.text;
    if (text && isConnected && !waiting.isBusy && !hasLinked(typing.drafts))
      keepScreen(this.#tool, typing.latest, lasting(table.told), text);
  }
}
