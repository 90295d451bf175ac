// Sends a tool's requests to the engine, and acts on the replies.

import { record } from "../dice/log.js";
import { usesRealDice } from "../dice/real-dice.js";
import { ask, replay, start } from "../engine/engine.js";
import { button } from "../page/dom.js";
import { saveFile } from "../page/exporting.js";
import { tr } from "../page/language.js";
import { manifest } from "../page/manifest.js";
import { root } from "../page/site.js";
import { clear, warn } from "../page/status.js";
import { askAndStore } from "../storage/saves.js";
import { tellWatchers, unsavedGames } from "../storage/store.js";
import { changing, charactersFor, choose } from "./characters.js";
import { askWithLenders } from "./lenders.js";
import { noteScreen } from "./own-screen.js";
import { readRulings, withPageRulings, writeRulings } from "./rulings.js";

/** @typedef {import("./controls.js").Press} Press */
/** @typedef {import("../engine/engine.js").Reply} Reply */

/** These act on the game as a whole, so the reader must have seen it as it now is. */
const WHOLE_GAME = ["undo", "redo", "restart", "adopt", "merge"];
const STALE = tr(
  "This game was changed in another tab. It is up to date here now: try that again.",
);

/** @type {Set<string>} */
const warmed = new Set();

export class Exchange {
  #tool;
  /** The query of a link, which the next request opens. */
  link = "";
  #isRedrawWaiting = false;
  /** Whether it is storing a reply, whose changes the tool then hears of as if they were news. */
  #isStoring = false;

  /** @param {import("./tool.js").Tool} tool */
  constructor(tool) {
    this.#tool = tool;
  }

  /** Has the engine fetch any code that is for such tools alone, so that no tap waits for that. */
  warmUp() {
    const { game, dataset } = this.#tool;
    const name = `${game}.${dataset.tool}`;
    if (!(name in manifest.games) || warmed.has(name)) return;
    warmed.add(name);
    replay(game, () => ({ tool: dataset.tool, isWarmUp: true }));
  }

  /**
   * One waiting redraw serves any number of keystrokes.
   * @param {boolean} [isTyped] Whether the reader is waiting for it, which starts the engine.
   */
  async redraw(isTyped = false) {
    const wakesEngine = isTyped && !document.documentElement.dataset.engine;
    if (this.#isStoring || (this.#isRedrawWaiting && !wakesEngine)) return;
    this.#isRedrawWaiting = true;
    await this.send(undefined, isTyped);
  }

  /** @param {Press | undefined} press @param {boolean} [isTyped] */
  async send(press, isTyped = false) {
    // A roll comes after the taps on + and − that were made before it.
    if (press && this.#tool.borrowing.isHolding) await this.send(undefined, true);
    const answered = this.#answer(press, isTyped);
    if (this.#tool.dataset.save) changing(answered);
    return answered;
  }

  /**
   * Has the engine take over a roll that a plan began, on the tool as it was built.
   * @param {number[]} faces
   * @param {boolean} isShown Whether the plan went all the way, so that its result is on screen.
   * @param {() => boolean} isLatest
   */
  async resume(faces, isShown, isLatest) {
    const { game, typing, waiting, returning, display } = this.#tool;
    const press = { action: "go", values: { begun: faces.join() } };
    if (isShown) returning.note();
    else waiting.begin();
    const reply = await (isShown ? replay : ask)(game, () => ({ ...this.#place(), press }));
    typing.drafts = { ...typing.drafts, ...reply.drafts };
    if (isShown) return reply;
    waiting.end();
    if (reply.error !== undefined) warn("tool", reply.error);
    else if (isLatest()) display.show(reply, press);
    if (reply.log) record(reply.log);
    return reply;
  }

  /** @param {Press | undefined} press @param {boolean} isTyped */
  async #answer(press, isTyped) {
    const { shownGame, borrowing, waiting, display } = this.#tool;
    const isTap = Boolean(press) || isTyped;
    /** @type {object | undefined} */
    let request;
    let [isStale, isAsLeft, news] = [false, false, 0];
    // Called when its turn comes, and again if another tab stores the game first.
    const requestAbout = (/** @type {{save: string | null}} */ about) => {
      if (!request && !press) this.#isRedrawWaiting = false;
      request ??= this.#request(isTyped);
      news = borrowing.news;
      const isBehind = about.save !== shownGame.text;
      isStale = isBehind && WHOLE_GAME.includes(press?.action ?? "");
      isAsLeft = (isAsLeft || shownGame.isAsLeft) && !isBehind;
      shownGame.isAsLeft = false;
      const shown = press && isBehind ? shownGame.text : null;
      return { ...request, ...about, shown, press: isStale ? undefined : press };
    };
    if (press) this.#tool.removeAttribute("data-as-left");
    // An earlier request about the save may be waiting for an engine that only a tap starts.
    if (isTap) start();
    waiting.begin(Boolean(press) || !this.#tool.table.hasNews);
    const reply = await this.#ask(requestAbout, isTap, !press);
    waiting.end();
    if (!request && !press) this.#isRedrawWaiting = false;
    if (reply.isDropped) return;
    if (reply.error !== undefined) return this.#fail(reply.error, isAsLeft && !press);
    if (isStale) warn("stale", STALE);
    if (press) clear("tool");
    this.#store(reply);
    // The table's news is sent in a later task, and should not wait for this screen's drawing.
    if (reply.table?.is_news) await new Promise((sent) => setTimeout(sent));
    // News that leaves the borrowed values as they were leaves the last roll up too.
    const isSame = !isTap && borrowing.isBehind && borrowing.isSame(reply);
    if (!isSame) display.show(reply, press, isAsLeft && !reply.save);
    borrowing.shown(reply, news);
  }

  /**
   * Asks with the tool's own save, with those that it borrows from, or with none.
   * @param {(about: {save: string | null}) => object} requestAbout
   * @param {boolean} isTap
   * @param {boolean} isRedraw
   */
  #ask(requestAbout, isTap, isRedraw) {
    const { game, dataset, engineApart } = this.#tool;
    if ("apart" in dataset)
      return engineApart.ask(() => requestAbout({ save: null }), isTap, isRedraw);
    /** @param {() => {save: string | null}} about @param {object} [instead] */
    const asked = (about, instead) =>
      ask(game, () => ({ ...requestAbout(about()), ...instead }), isTap);
    if (dataset.save) return askAndStore(dataset, asked);
    return "personal" in dataset ? askWithLenders(asked) : asked(() => ({ save: null }));
  }

  /** What every request says of the tool and its page. */
  #place() {
    const { id, game, dataset } = this.#tool;
    const rules = "ruled" in dataset ? new URL(`${game}/`, root).href : null;
    return {
      tool: dataset.tool,
      page: { rules, flat: manifest.flat, anchor: id, root: root.href },
      // Parsed here, a key such as 0 would move ahead of the others.
      preset_text: dataset.preset ?? "",
      real_dice: usesRealDice(),
    };
  }

  /** @param {boolean} changed */
  #request(changed) {
    const { game, dataset, typing, shownGame, table } = this.#tool;
    const { link } = this;
    this.link = "";
    typing.settle();
    return {
      ...this.#place(),
      drafts: withPageRulings(game, typing.drafts),
      rulings: readRulings(game),
      characters: charactersFor(shownGame.keys),
      seed: "seed" in dataset ? Number(dataset.seed) : null,
      ...table.takeForRequest(),
      ...{ link, changed },
    };
  }

  /** @param {string} cause @param {boolean} isOpening */
  #fail(cause, isOpening) {
    const { waiting, dataset } = this.#tool;
    const retry = button(tr("Retry"), () => this.redraw());
    if ("apart" in dataset) return waiting.showStale(cause, retry);
    if (!isOpening && !waiting.isUnopened) return warn("tool", cause);
    const says = tr("Your game is safe, but could not be opened yet. {cause}", { cause });
    waiting.showUnopened(says, retry);
  }

  /** @param {Reply} reply */
  #store(reply) {
    const { game, dataset, typing, shownGame, table } = this.#tool;
    shownGame.text = reply.shown ?? null;
    typing.drafts = reply.drafts ?? {};
    this.#isStoring = true;
    if (reply.save) tellWatchers(shownGame.keys[0]);
    if (reply.download) saveFile(...reply.download);
    if (reply.save && reply.acted) {
      noteScreen(this.#tool);
      // One tap could no longer take back all of a restore.
      clear("backup");
    }
    if (reply.character) choose(shownGame.keys, reply.character);
    if (reply.rulings) writeRulings(game, reply.rulings);
    table.hear(reply);
    this.#isStoring = false;
    this.#tool.toggleAttribute("data-unsaved", unsavedGames.has(dataset.save ?? ""));
    if (reply.log) record(reply.log, Boolean(reply.table));
    if (table.hasNews) this.redraw(true);
    else if (shownGame.saved !== shownGame.text) this.redraw();
  }
}
