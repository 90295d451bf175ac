// <rb-tool>: carries what the reader does to the engine, and puts the answer on the page.

import { record } from "../dice/log.js";
import { CHOICES, usesRealDice } from "../dice/real-dice.js";
import { ask, replay, start } from "../engine/engine.js";
import * as seat from "../live/seat.js";
import { afterPaint, button } from "../page/dom.js";
import { saveFile } from "../page/exporting.js";
import { shield, steadily } from "../page/gestures.js";
import { holdTarget, sharedLinkFor } from "../page/landing.js";
import { tr } from "../page/language.js";
import { announce, clear, warn } from "../page/status.js";
import { namesOf, otherCopies } from "../storage/other-copies.js";
import { savedGame } from "../storage/saved-games.js";
import { askAndStore, hasGame } from "../storage/saves.js";
import { read, tellWatchers, unsavedGames, watch } from "../storage/store.js";
import { Borrowing } from "./borrowing.js";
import { changing, charactersFor, choose } from "./characters.js";
import { listenToControls } from "./controls.js";
import { hasLinked, keepDrafts, keepMade, lastMade, takeDrafts } from "./drafts.js";
import { regainFocus, revealAnswer } from "./focus.js";
import { readForm } from "./forms.js";
import { keepScreen } from "./keep-screen.js";
import { checksum, showLastScreen } from "./last-screen.js";
import { addressOfTool, leftTools } from "./left-tools.js";
import { askWithLenders } from "./lenders.js";
import { morph } from "./morph.js";
import { leaveForOwnScreen, noteScreen } from "./own-screen.js";
import { placeOfTool } from "./place.js";
import * as rulings from "./rulings.js";
import { formKey, Typing } from "./typing.js";
import { Waiting } from "./waiting.js";

/** @typedef {import("./controls.js").Press} Press */

/** These act on the game as a whole, so the reader must have seen it as it now is. */
const WHOLE_GAME = ["undo", "redo", "restart", "adopt", "merge"];
const STALE = tr(
  "This game was changed in another tab. It is up to date here now: try that again.",
);

/** Who else is at the table is not yet known when a page opens. @param {object} terms */
const lasting = (terms) => JSON.stringify(terms, (key, value) => (key === "taken" ? [] : value));

export class Tool extends HTMLElement {
  #typing = new Typing();
  #waiting = new Waiting(this);
  #borrowing = new Borrowing(this, () => this.#writing || this.#redraw(false));
  /** The save that is on screen. @type {string | null} */
  #shownSave = null;
  /** What the engine was last told of a live table. */
  #terms = JSON.stringify({ gm_rulings: null, seat: null });
  /** Whether it shows a saved game's last screen, which the engine has yet to draw again. */
  #isAsLeft = false;
  #link = "";
  /** Its key in `leftTools`, once the engine has drawn it. */
  #address = "";
  #redrawWaiting = false;
  #writing = false;
  /** The reader's presses that have no answer yet. @type {Press[]} */
  #pressed = [];
  #connection = new AbortController();

  constructor() {
    super();
    listenToControls(this, {
      edit: (control) => this.#edit(control),
      send: (press) => this.#send(press),
      once: (press, event) => this.#once(press, event),
      step: (act) => this.#borrowing.step(act),
      before: (texts) => this.#typing.edit("before", texts),
    });
  }

  get #game() {
    return this.dataset.game ?? "";
  }

  /** Those of its save and of any that it had before. Only a tracker has any. */
  get #saveKeys() {
    return this.dataset.save ? namesOf(this.dataset).map((name) => `save:${name}`) : [];
  }

  /** The text of its game as that now is. */
  get #saved() {
    return this.dataset.save ? savedGame(this.dataset.save).text : null;
  }

  /** Whether its game has moved on from what is on screen. */
  get #isBehind() {
    const hasOthers = this.dataset.save && otherCopies(this.dataset).length;
    return this.#saved !== this.#shownSave || Boolean(hasOthers);
  }

  connectedCallback() {
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    const redraw = () => this.#writing || this.#redraw(false);
    watch(rulings.rulingsKey(this.#game), redraw, signal);
    for (const key of this.#saveKeys) watch(key, () => this.#isBehind && redraw(), signal);
    rulings.pageRulings.addEventListener(this.#game, redraw, { signal });
    const unrestore = () => this.#saved && this.#send({ action: "unrestore" });
    addEventListener("rb-unrestore", unrestore, { signal });
    watch(CHOICES, () => this.#showRealDice(), signal);
    const hear = () => this.#hasTableNews() && this.#redraw(true);
    seat.tableEvents.addEventListener("change", hear, { signal });
    if ("personal" in this.dataset) this.#borrowing.start(signal);
    if (this.#restore()) {
      if (this.#borrowing.isBehind || this.#hasTableNews()) this.#redraw(false);
      return;
    }
    this.#link = sharedLinkFor(this.id);
    if (leaveForOwnScreen(this, this.#link)) return;
    const isFresh = this.#link || this.closest(".rb-dock");
    const typed = isFresh ? undefined : (takeDrafts(this.id) ?? lastMade(this.dataset));
    this.#typing.drafts = typed ?? this.#typing.drafts;
    const saved = this.dataset.save && hasGame(this.dataset);
    if (saved) this.#open(Boolean(typed));
    if (this.#link || typed?.inputs) this.toggleAttribute("data-changed", true);
    const isRuled = rulings.hasRulings(this.#game) || rulings.hasPageRulings(this.#game);
    // What a table last rolled is not drawn again, so only its settings need the engine.
    const isOwn =
      (this.dataset.tool === "table" ? typed?.inputs : typed) ||
      this.#borrowing.isBehind ||
      this.#hasTableNews();
    if (this.#link || saved || isRuled || isOwn) this.#redraw(false).then(holdTarget);
    else if (usesRealDice()) this.#showRealDice();
  }

  disconnectedCallback() {
    this.#connection.abort();
    if (this.#saved) clear("backup");
    if (!this.#address) return;
    const [html, drafts, save] = [this.innerHTML, this.#typing.drafts, this.#shownSave];
    const ruled = read(rulings.rulingsKey(this.#game));
    leftTools.set(this.#address, { html, drafts, save, rulings: ruled, terms: this.#terms });
  }

  /** Presses its main button. */
  roll() {
    return this.#send({ action: "go" });
  }

  /** Takes its inputs from a link. @param {string} query */
  open(query) {
    this.#link = query;
    return this.#send(undefined);
  }

  /** The tray has opened. */
  draw() {
    if (usesRealDice()) this.#showRealDice();
  }

  /**
   * Has the engine take over a roll that a plan began, on the roller as it was built.
   * @param {number[]} faces
   * @param {boolean} isShown Whether the plan went all the way, so that its result is on screen.
   * @param {() => boolean} isLatest
   */
  async resume(faces, isShown, isLatest) {
    const press = { action: "go", values: { begun: faces.join() } };
    const request = () => ({ ...placeOfTool(this), press });
    if (isShown) this.#address ||= this.isConnected ? addressOfTool(this) : "";
    else this.#waiting.begin();
    const reply = await (isShown ? replay : ask)(this.#game, request);
    this.#typing.drafts = { ...this.#typing.drafts, ...reply.drafts };
    if (isShown) return reply;
    this.#waiting.end();
    if (reply.error !== undefined) warn("tool", reply.error);
    else if (isLatest()) this.#show(reply, press);
    if (reply.log) record(reply.log);
    return reply;
  }

  /** Shows a saved game as it was left, or else says that it is coming. @param {boolean} hasDrafts */
  #open(hasDrafts) {
    const screen = showLastScreen(this);
    const isCurrent = screen?.game === checksum(this.#saved ?? "");
    if (!isCurrent || screen.terms !== lasting(seat.termsFor(this.dataset))) {
      this.removeAttribute("data-as-left");
      return this.#waiting.showUnopened(tr("Opening your saved game…"));
    }
    [this.#shownSave, this.#isAsLeft] = [this.#saved, true];
    if (!hasDrafts) this.#typing.drafts = screen.drafts;
    this.dispatchEvent(new Event("rb-drawn", { bubbles: true }));
  }

  #keepScreen() {
    const text = !this.#isBehind && this.#shownSave;
    if (text && this.isConnected && !this.#waiting.isBusy && !hasLinked(this.#typing.drafts))
      keepScreen(this, this.#typing.drafts, lasting(JSON.parse(this.#terms)), text);
  }

  #hasTableNews() {
    if (this.#writing) return false;
    const terms = JSON.stringify(seat.termsFor(this.dataset));
    return terms !== this.#terms || seat.inbox.has(this.dataset.save ?? "");
  }

  #showRealDice() {
    const shown = "[data-real-dice], details[open] [name=faces]";
    if (this.querySelector(shown) && !this.closest(".rb-tray[hidden]")) this.#redraw(true);
  }

  /**
   * However often the reader taps, the same press is not sent again until it is answered.
   * @param {Press} press
   * @param {Event} event
   */
  #once(press, event) {
    const isAgain = this.#pressed.some((each) => JSON.stringify(each) === JSON.stringify(press));
    if (event.isTrusted && isAgain) return;
    this.#pressed.push(press);
    const sent = this.#send(press).finally(() =>
      this.#pressed.splice(this.#pressed.indexOf(press), 1),
    );
    if (event.type !== "change") shield(sent);
  }

  /** Draws at once, so that going back finds the page at the height that it had. */
  #restore() {
    const before = leftTools.get(addressOfTool(this));
    if (!before) return false;
    this.innerHTML = before.html;
    this.#terms = before.terms;
    [this.#typing.drafts, this.#shownSave] = [before.drafts, before.save];
    this.#address = addressOfTool(this);
    this.#drawn();
    if (this.#isBehind || read(rulings.rulingsKey(this.#game)) !== before.rulings)
      this.#redraw(false);
    return true;
  }

  #drawn() {
    if (this.#typing.drafts.inputs) this.toggleAttribute("data-changed", true);
    this.#writing = true;
    rulings.sharePageRulings(this.#game, this.id, this.#typing.drafts);
    this.#writing = false;
    this.dispatchEvent(new Event("rb-drawn", { bubbles: true }));
  }

  /** @param {HTMLElement} control */
  #edit(control) {
    const { form, name } = /** @type {HTMLInputElement} */ (control);
    if (!form) return;
    this.#typing.edit(formKey(form), { [name]: readForm(form)[name] });
    keepDrafts(this.id, this.#typing.latest);
    // Real dice mean nothing until they are all in.
    if (name !== "faces" || this.dataset.tool?.startsWith("example.")) this.#redraw(true);
  }

  /** One waiting redraw serves any number of keystrokes. @param {boolean} typed */
  async #redraw(typed) {
    if (this.#redrawWaiting && (!typed || document.documentElement.dataset.engine)) return;
    this.#redrawWaiting = true;
    await this.#send(undefined, typed);
  }

  /**
   * @param {Press | undefined} press
   * @param {boolean} [typed]
   */
  async #send(press, typed = false) {
    // A roll comes after the taps on + and − that were made before it.
    if (press && this.#borrowing.isHolding) await this.#send(undefined, true);
    const answered = this.#answer(press, typed);
    if (this.dataset.tool === "sheet") changing(answered);
    return answered;
  }

  /**
   * @param {Press | undefined} press
   * @param {boolean} typed
   */
  async #answer(press, typed) {
    /** @type {object | undefined} */
    let request;
    let [stale, isAsLeft, news] = [false, false, 0];
    /** @param {{save: string | null}} about */
    const requestAbout = (about) => {
      if (!request && !press) this.#redrawWaiting = false;
      request ??= this.#request(typed);
      news = this.#borrowing.news;
      const isBehind = about.save !== this.#shownSave;
      stale = isBehind && WHOLE_GAME.includes(press?.action ?? "");
      isAsLeft = (isAsLeft || this.#isAsLeft) && !isBehind;
      this.#isAsLeft = false;
      const shown = press && isBehind ? this.#shownSave : null;
      return { ...request, ...about, shown, press: stale ? undefined : press };
    };
    const isTap = Boolean(press) || typed;
    /** @param {() => {save: string | null}} about */
    const asked = (about) => ask(this.#game, () => requestAbout(about()), isTap);
    if (press) this.removeAttribute("data-as-left");
    // An earlier request about the save may be waiting for an engine that only a tap starts.
    if (isTap) start();
    this.#waiting.begin();
    const reply = await (this.dataset.save
      ? askAndStore(this.dataset, asked)
      : "personal" in this.dataset
        ? askWithLenders(asked)
        : asked(() => ({ save: null })));
    this.#waiting.end();
    if (!request && !press) this.#redrawWaiting = false;
    const isUnopened = (isAsLeft && !press) || this.#waiting.isUnopened;
    if (reply.error !== undefined && isUnopened) {
      const retry = button(tr("Retry"), () => this.#redraw(false));
      const cause = reply.error;
      this.#waiting.showUnopened(
        tr("Your game is safe, but could not be opened yet. {cause}", { cause }),
        retry,
      );
    } else if (reply.error !== undefined) {
      warn("tool", reply.error);
    } else {
      if (stale) warn("stale", STALE);
      if (press) clear("tool");
      this.#shownSave = reply.shown ?? null;
      this.#store(reply);
      // The table's news is sent in a later task, and should not wait for this screen's drawing.
      if (reply.table?.is_news) await new Promise((sent) => setTimeout(sent));
      // News that leaves a move's values as they were leaves its last roll up too.
      const isSame = !isTap && this.#borrowing.isBehind && this.#borrowing.isSame(reply);
      if (!isSame) this.#show(reply, press, isAsLeft && !reply.save);
      this.#borrowing.shown(reply, news);
    }
  }

  /** @param {boolean} changed */
  #request(changed) {
    this.#typing.settle();
    const link = this.#link;
    this.#link = "";
    this.#terms = JSON.stringify(seat.termsFor(this.dataset));
    return {
      ...placeOfTool(this),
      drafts: rulings.withPageRulings(this.#game, this.#typing.drafts),
      rulings: rulings.readRulings(this.#game),
      characters: charactersFor(this.#saveKeys),
      seed: "seed" in this.dataset ? Number(this.dataset.seed) : null,
      ...seat.requestFor(this.dataset),
      ...{ link, changed },
    };
  }

  /** @param {import("../engine/engine.js").Reply} reply */
  #store(reply) {
    this.#typing.drafts = reply.drafts ?? {};
    this.#writing = true;
    if (reply.save) tellWatchers(this.#saveKeys[0]);
    if (reply.download) saveFile(...reply.download);
    if (reply.save && reply.acted) {
      noteScreen(this);
      // One tap could no longer take back all of a restore.
      clear("backup");
    }
    if (reply.character) choose(this.#saveKeys, reply.character);
    if (reply.rulings) rulings.writeRulings(this.#game, reply.rulings);
    seat.tell(this, reply, JSON.parse(this.#terms).seat?.who);
    this.#writing = false;
    this.toggleAttribute("data-unsaved", unsavedGames.has(this.dataset.save ?? ""));
    if (reply.log) record(reply.log, Boolean(reply.table));
    if (this.#hasTableNews()) this.#redraw(true);
    else if (this.#saved !== this.#shownSave) this.#redraw(false);
  }

  /**
   * @param {import("../engine/engine.js").Reply} reply
   * @param {Press | undefined} press
   * @param {boolean} [isAsLeft] Whether the result that a game was left with stays up.
   */
  #show(reply, press, isAsLeft = false) {
    const hadFocus = this.contains(document.activeElement);
    const isEdited = (/** @type {Element} */ control) => {
      if (control.matches(".rb-outcome")) return isAsLeft;
      const { form, name } = /** @type {HTMLInputElement} */ (control);
      const key = formKey(form);
      const isAhead = this.#pressed.some((each) => each !== press && each.form === key);
      return isAhead || this.#typing.isEdited(key, name);
    };
    steadily(() => morph(this, reply.html ?? "", isEdited, Boolean(reply.log)));
    this.removeAttribute("data-as-left");
    if (!this.isConnected) return;
    if (this.dataset.save) afterPaint(() => this.#keepScreen());
    // The last of a keypad's faces takes the action.
    if (reply.acted && press?.values?.["@face"]) shield();
    if (reply.announce) announce(reply.announce);
    if (reply.address || reply.address === "" || press?.action === "leave-link")
      history.replaceState(history.state, "", reply.address || location.pathname);
    this.#address = addressOfTool(this);
    keepDrafts(this.id, this.#typing.latest);
    if (press || !location.search) keepMade(this.dataset, this.#typing.drafts);
    if (hadFocus) regainFocus(this);
    this.#drawn();
    revealAnswer(this, press, Boolean(reply.acted));
  }
}
