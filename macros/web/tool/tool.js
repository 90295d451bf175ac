// Defines <rb-tool>, which puts together the parts that work a tool, and starts and stops them.

import { planFor } from "../dice/planned-rolls.js";
import { usesRealDice, watchRealDice } from "../dice/real-dice.js";
import { EngineApart } from "../engine/engine-apart.js";
import { TableTerms } from "../live/table-terms.js";
import { holdTarget, sharedLinkFor } from "../page/landing.js";
import { hasGame } from "../storage/saves.js";
import { Borrowing } from "./borrowing.js";
import { listenToControls } from "./controls.js";
import { Display } from "./display.js";
import { keepDrafts, lastMade, takeDrafts } from "./drafts.js";
import { Exchange } from "./exchange.js";
import { readForm } from "./forms.js";
import { leaveForOwnScreen } from "./own-screen.js";
import { Presses } from "./presses.js";
import { Returning } from "./returning.js";
import { hasRulings, watchRulings } from "./rulings.js";
import { ShownGame } from "./shown-game.js";
import { formKey, Typing } from "./typing.js";
import { Waiting } from "./waiting.js";

/** A part that listens has a `start`, and stops when the signal given to that is aborted. */
export class Tool extends HTMLElement {
  typing = new Typing();
  waiting = new Waiting(this);
  presses = new Presses(this);
  shownGame = new ShownGame(this);
  table = new TableTerms(this);
  borrowing = new Borrowing(this);
  returning = new Returning(this);
  engineApart = new EngineApart(this);
  exchange = new Exchange(this);
  display = new Display(this);
  #connection = new AbortController();

  constructor() {
    super();
    listenToControls(this, {
      edit: (control) => this.#edit(control),
      send: (press) => this.exchange.send(press),
      once: (press, event) => this.presses.once(press, event),
      step: (act) => this.borrowing.step(act),
      before: (texts) => this.typing.edit("before", texts),
    });
  }

  get game() {
    return this.dataset.game ?? "";
  }

  connectedCallback() {
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    watchRulings(this.game, () => this.exchange.redraw(), signal, this.id);
    watchRealDice(() => this.#showRealDice(), signal);
    for (const part of [
      this.shownGame,
      this.table,
      this.borrowing,
      this.returning,
      this.engineApart,
    ])
      part.start(signal);
    // Whatever put such a tool in the page has its drafts, and makes its first request.
    if ("driven" in this.dataset) return;
    if (!this.returning.restore()) this.#arrive();
    this.exchange.warmUp();
  }

  disconnectedCallback() {
    this.#connection.abort();
  }

  /** Presses its main button. */
  roll() {
    return this.exchange.send({ action: "go" });
  }

  /** Takes its inputs from a link. @param {string} query */
  open(query) {
    this.exchange.link = query;
    return this.exchange.send(undefined);
  }

  /** Called when it comes into view in the tray. */
  draw() {
    if (usesRealDice()) this.#showRealDice();
  }

  /** Has the engine draw it again, if the reader has anything that the built page does not show. */
  #arrive() {
    const link = sharedLinkFor(this.id);
    if (leaveForOwnScreen(this, link)) return;
    this.exchange.link = link;
    const isFresh = link || this.closest(".rb-dock");
    const typed = isFresh ? undefined : (takeDrafts(this.id) ?? lastMade(this.dataset));
    if (typed) this.typing.drafts = typed;
    const isSaved = this.dataset.save && hasGame(this.dataset);
    if (isSaved) this.returning.showLastScreen(Boolean(typed));
    if (link || typed?.inputs) this.toggleAttribute("data-changed", true);
    // One that rolls by a plan starts Python only for settings that the plan does not cover.
    const isEdited = planFor(`#${this.id}`) ? typed?.inputs : typed;
    const hasNews = this.borrowing.isBehind || this.table.hasNews;
    if (link || isSaved || hasRulings(this.game) || isEdited || hasNews)
      this.exchange.redraw().then(holdTarget);
    else this.draw();
  }

  #showRealDice() {
    const isAffected = this.querySelector(".rb-play, [data-real-dice], details[open] [name=faces]");
    if (isAffected && !this.closest(".rb-tray[hidden]")) this.exchange.redraw(true);
  }

  /** @param {HTMLElement} control */
  #edit(control) {
    const { form, name } = /** @type {HTMLInputElement} */ (control);
    if (!form) return;
    this.typing.edit(formKey(form), { [name]: readForm(form)[name] });
    keepDrafts(this.id, this.typing.latest);
    // Nothing that the engine draws depends on such a form.
    if ("local" in form.dataset) return;
    // Real dice mean nothing until they are all in, but a story's are all there from the start.
    if (name !== "faces" || control.closest(".rb-beat")) this.exchange.redraw(true);
  }
}
