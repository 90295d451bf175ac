// Puts the engine's answer into a tool, and moves the reader's focus and view to it.

import { all, reveal } from "../page/dom.js";
import { shield, steadily } from "../page/gestures.js";
import { announce } from "../page/status.js";
import { keepDrafts, keepMade } from "./drafts.js";
import { morph } from "./morph.js";
import { sharePageRulings } from "./rulings.js";
import { formKey } from "./typing.js";

/** @typedef {import("./controls.js").Press} Press */

export class Display {
  #tool;

  /** @param {import("./tool.js").Tool} tool */
  constructor(tool) {
    this.#tool = tool;
  }

  /**
   * @param {import("../engine/engine.js").Reply} reply
   * @param {Press | undefined} press
   * @param {boolean} [isAsLeft] Whether the result that a game was left with stays up.
   */
  show(reply, press, isAsLeft = false) {
    const tool = this.#tool;
    const hadFocus = tool.contains(document.activeElement);
    const isEdited = (/** @type {Element} */ control) => {
      if (control.matches(".rb-outcome")) return isAsLeft;
      const { form, name } = /** @type {HTMLInputElement} */ (control);
      const key = formKey(form);
      return tool.presses.isAhead(key, press) || tool.typing.isEdited(key, name);
    };
    steadily(() => morph(tool, reply.html ?? "", isEdited, Boolean(reply.log)));
    tool.removeAttribute("data-as-left");
    if (!tool.isConnected) return;
    // The last of a keypad's faces takes the action.
    if (reply.acted && press?.values?.["@face"]) shield();
    if (reply.announce) announce(reply.announce);
    if (typeof reply.address === "string" || press?.action === "leave-link")
      history.replaceState(history.state, "", reply.address || location.pathname);
    tool.returning.note();
    keepDrafts(tool.id, tool.typing.latest);
    if (press || !location.search) keepMade(tool.dataset, tool.typing.drafts);
    if (hadFocus) this.#regainFocus();
    this.drawn();
    this.#reveal(press, Boolean(reply.acted));
  }

  /** Tells the rest of the page that the tool has new contents. */
  drawn() {
    const { game, id, typing } = this.#tool;
    if (typing.drafts.inputs) this.#tool.toggleAttribute("data-changed", true);
    sharePageRulings(game, id, typing.drafts);
    this.#tool.dispatchEvent(new Event("rb-drawn", { bubbles: true }));
  }

  /** What the reader must see to next, or else the result. */
  get #latest() {
    return all("[data-next]", this.#tool)[0] ?? all(".rb-result", this.#tool)[0];
  }

  /** Gives the focus to the result, if the control that had it has gone. */
  #regainFocus() {
    if (this.#tool.contains(document.activeElement)) return;
    this.#tool.tabIndex = -1;
    (this.#latest ?? this.#tool).focus({ preventScroll: true });
  }

  /**
   * Scrolls to what a press led to: its result, or else its error.
   * @param {Press | undefined} press
   * @param {boolean} hasActed
   */
  #reveal(press, hasActed) {
    const tool = this.#tool;
    // A character sheet shows both at the foot of the screen.
    if (tool.matches(":has(> .rb-play):not(:has(.rb-overlay, [aria-invalid]))")) return;
    const [stage] = all(".rb-stage", tool);
    // A board's dice are at the top of its stage, and any tap may be about them.
    if (press) stage?.scrollTo(0, 0);
    const [error] = press && press.action !== "key" && !hasActed ? all(".rb-error", tool) : [];
    if (error) reveal(error);
    else if (hasActed && !stage && !tool.matches(".rb-dock *, :has(> .rb-play)"))
      reveal(this.#latest);
  }
}
