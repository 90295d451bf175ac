// Draws the bar at the top of the panel: a tab for each sheet, and the panel's own controls.

import { button, element } from "../page/dom.js";
import { shield } from "../page/gestures.js";
import { tr } from "../page/language.js";

/**
 * @typedef {import("./own-sheets.js").OwnSheet} OwnSheet
 * @typedef {object} Listener
 * @property {(sheet: OwnSheet) => void} pick
 * @property {(isTall: boolean) => void} resize
 * @property {() => void} close
 */

/** A finger that moves this many pixels up or down the bar has swiped it. */
const SWIPE = 30;

export class Bar {
  #to;
  #row = element("div", "rb-panel-tabs");
  /** By each sheet's save. @type {Map<string, HTMLElement>} */
  #tabs = new Map();
  #link = element("a", "rb-panel-home");
  #height;

  /** @param {Listener} to */
  constructor(to) {
    this.#to = to;
    this.#height = symbol("rb-panel-height", tr("Full height"), () => to.resize(!this.isTall));
    this.#link.ariaLabel = this.#link.title = tr("Go to this sheet's page");
    const close = symbol("rb-panel-close", tr("Close"), to.close);
    this.element = element("div", "rb-panel-bar", this.#row, this.#link, this.#height, close);
    this.isTall = false;
    this.#listenForSwipes();
  }

  get isTall() {
    return this.#height.ariaPressed === "true";
  }

  set isTall(isTall) {
    this.#height.ariaPressed = String(isTall);
  }

  /**
   * @param {OwnSheet[]} sheets
   * @param {OwnSheet} shown
   * @param {boolean} isInUse Then the tabs keep their order, so that none moves under a finger.
   */
  draw(sheets, shown, isInUse) {
    if (!isInUse) {
      this.#tabs.clear();
      this.#row.replaceChildren();
    }
    for (const sheet of [...sheets, shown]) {
      if (this.#tabs.has(sheet.save)) continue;
      const tab = button(sheet.title, () => this.#to.pick(sheet));
      this.#tabs.set(sheet.save, this.#row.appendChild(tab));
    }
    for (const [save, tab] of this.#tabs) tab.ariaPressed = String(save === shown.save);
    this.#link.href = shown.home;
  }

  #listenForSwipes() {
    let from = 0;
    const note = (/** @type {TouchEvent} */ { touches }) => (from = touches[0].clientY);
    this.element.addEventListener("touchstart", note, { passive: true });
    this.element.addEventListener("touchend", ({ changedTouches }) => {
      const down = changedTouches[0].clientY - from;
      if (down > SWIPE && !this.isTall) this.#to.close();
      else if (Math.abs(down) > SWIPE) this.#to.resize(down < 0);
    });
  }
}

/**
 * @param {string} className
 * @param {string} label
 * @param {() => void} action
 */
function symbol(className, label, action) {
  const made = button("", () => {
    action();
    shield();
  });
  return Object.assign(made, { className, ariaLabel: label, title: label });
}
