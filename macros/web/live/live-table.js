// Keeps this tab at a live table: who is there, what the GM has laid down, and everyone's rolls.

import { enter } from "../dice/log.js";
import { tr } from "../page/language.js";
import { root, version } from "../page/site.js";
import { show, warn } from "../page/status.js";
import { reloadSafely } from "../storage/saves.js";
import { watch } from "../storage/store.js";
import { readRulings, rulingsKey } from "../tool/rulings.js";
import { newId } from "./cipher.js";
import { showNews, showWorking } from "./latest-action.js";
import { gameIn, hereIn, LONGEST_ROLL, MOST_ROLLS } from "./messages.js";
import { connect } from "./relay.js";
import { amend, changed, getUp, table, tableEvents, taken } from "./seat.js";
import { SharedGame } from "./shared-game.js";

/** @typedef {ReturnType<typeof hereIn> & {heardAt: number}} Person */

const [BEAT_MS, AWAY_MS] = [20_000, 50_000];
const MOST_PEOPLE = 30;
/** The others are busy showing an action, and its line in the roll log can wait. */
const AFTER_NEWS_MS = 700;
/** @type {Record<string, string>} */
const ENDINGS = {
  closed: tr("The GM has closed the table. You keep your copy of the game."),
  rekeyed: tr("The GM has changed the table's key. Scan the new code to go on."),
};
const OUTDATED = tr("The table is on another version of this book. Reload to join in again.");

export class LiveTable {
  isConnected = false;
  /** The others who are here, by id. @type {Map<string, Person>} */
  people = new Map();
  /** @type {Map<string, SharedGame>} */
  #games = new Map();
  /** Copies that came before the notice that names their game. @type {[string, unknown][]} */
  #early = [];
  /** @type {Set<string>} */
  #otherVersions = new Set();
  #tab = newId();
  #said = "";
  #ending = new AbortController();
  #relay;

  /** @param {import("./seat.js").Table} record */
  constructor({ key, id, isGm }) {
    this.key = key;
    this.id = id;
    const { signal } = this.#ending;
    this.#relay = connect(key, id, this.#signed({ kind: "gone" }), {
      hear: (from, message, isOld) => this.#hear(from, message, isOld),
      stands: (isConnected) => this.#stand(isConnected),
    });
    this.#relay.catch(() =>
      show("table", tr("The table could not be loaded."), { [tr("Reload")]: reloadSafely }),
    );
    /** @type {(type: string, act: (detail: any) => void) => void} */
    const on = (type, act) =>
      tableEvents.addEventListener(type, (e) => act(/** @type {CustomEvent} */ (e).detail), {
        signal,
      });
    on("told", ({ save, told }) => {
      if (told.runs_game) screenRolls();
      this.#game(save)?.told(told);
    });
    on("rolled", (roll) => this.#roll(roll));
    if (isGm) queueMicrotask(screenRolls);
    on("change", () => this.#sayHere());
    const beat = setInterval(() => this.#beat(), BEAT_MS);
    signal.addEventListener("abort", () => clearInterval(beat));
    const wake = () => document.hidden || this.#sayHere({ isNew: true });
    document.addEventListener("visibilitychange", wake, { signal });
  }

  /**
   * @param {"none" | "own" | "all"} clears
   * @param {string} [ended] Why the GM has ended the table, for everyone.
   */
  async end(clears, ended) {
    const here = this.#here();
    const notice = here && { ...here.notice, edition: here.notice.edition + 1, ended };
    const farewell = ended && notice ? this.#signed({ ...here, rolls: [], notice }) : undefined;
    this.#ending.abort();
    for (const game of this.#games.values()) game.end();
    return (await this.#relay).end(clears, farewell);
  }

  /** @param {object} message */
  #signed(message) {
    return { format: 1, tab: this.#tab, ...message };
  }

  /** @type {import("./shared-game.js").Send} */
  #send = async (name, message, retain) =>
    (await this.#relay).send(name, this.#signed(message), retain);

  /** @param {string} save */
  #game(save) {
    const shared = table()?.notice.games[save];
    if (shared && !this.#games.has(save)) {
      this.#games.set(save, new SharedGame(save, this.#send));
      watch(rulingsKey(shared.game), () => this.#sayHere(), this.#ending.signal);
    }
    return this.#games.get(save);
  }

  /** @param {boolean} isConnected */
  #stand(isConnected) {
    this.isConnected = isConnected;
    this.people.clear();
    if (isConnected) this.#sayHere({ isNew: true });
    for (const save in isConnected ? table()?.notice.games : {}) this.#game(save)?.sendCopy();
    this.#peopleChanged();
  }

  #beat() {
    for (const [id, { heardAt }] of this.people) {
      if (performance.now() - heardAt > AWAY_MS) this.people.delete(id);
    }
    this.#sayHere({});
    this.#peopleChanged();
  }

  #peopleChanged() {
    for (const save in table()?.notice.games) {
      const chosen = [...this.people.values()].map(({ seats }) => seats[save] ?? "");
      taken.set(save, chosen.filter(Boolean).sort());
    }
    changed();
  }

  #here() {
    const now = table();
    if (now?.key !== this.key) return undefined;
    // A game has no origin until the engine has given it one.
    const games = Object.entries(now.notice.games).filter(([, { origin }]) => origin);
    const notice = { ...now.notice, games: Object.fromEntries(games) };
    const { name, isGm, seats, rolls } = now;
    return { kind: "here", version, name, isGm, seats, rolls, notice };
  }

  /** @param {object} [insisting] Without it, nothing is said twice. */
  #sayHere(insisting) {
    this.#layDownRulings();
    const here = this.#here();
    if (!here || (!insisting && JSON.stringify(here) === this.#said)) return;
    this.#said = JSON.stringify(here);
    const stamps = Object.fromEntries([...this.#games].map(([save, game]) => [save, game.stamp]));
    this.#send("here", { ...here, stamps, ...insisting }, true).catch(() => {});
  }

  #layDownRulings() {
    const now = table();
    if (!now?.isGm || now.key !== this.key) return;
    const games = Object.values(now.notice.games).map(({ game }) => game);
    const rulings = Object.fromEntries(games.map((game) => [game, readRulings(game)]));
    if (JSON.stringify(rulings) !== JSON.stringify(now.notice.rulings))
      amend({ notice: { ...now.notice, rulings, edition: now.notice.edition + 1 } });
  }

  /** @param {{text: string, isAction: boolean}} roll */
  #roll({ text, isAction }) {
    const roll = { at: Date.now(), text: text.slice(0, LONGEST_ROLL), isAction };
    const add = () => {
      const rolls = table()?.rolls ?? [];
      const number = (rolls.at(-1)?.number ?? 0) + 1;
      amend({ rolls: [...rolls, { number, ...roll }].slice(-MOST_ROLLS) });
    };
    if (isAction) setTimeout(add, AFTER_NEWS_MS);
    else add();
  }

  /**
   * @param {string} from
   * @param {any} message
   * @param {boolean} isOld Whether the relay had kept it from before this tab connected.
   */
  #hear(from, message, isOld) {
    if (message.format !== 1) return void (isOld || this.#meetVersion("newer"));
    if (message.tab === this.#tab || table()?.key !== this.key) return;
    if (message.kind === "gone") {
      if (from === this.id) this.#sayHere({});
      if (this.people.delete(from)) this.#peopleChanged();
    } else if (message.kind === "here") {
      if (from !== this.id) this.#meet(from, hereIn(message), isOld);
    } else {
      const copy = gameIn(message);
      const game = copy.version === version && this.#game(copy.save);
      if (game) game.hear(copy, from);
      else if (copy.isKept) this.#early = [...this.#early.slice(-MOST_PEOPLE), [from, message]];
    }
  }

  /**
   * @param {string} from
   * @param {ReturnType<typeof hereIn>} here
   * @param {boolean} isOld
   */
  #meet(from, here, isOld) {
    const now = table();
    if (!now) return;
    if (!now.isGm && here.notice.edition > now.notice.edition) {
      if (here.notice.ended) {
        getUp();
        return warn("table", ENDINGS[here.notice.ended === "rekeyed" ? "rekeyed" : "closed"]);
      }
      if (here.version === version) amend({ notice: here.notice });
      for (const [sender, message] of this.#early.splice(0)) this.#hear(sender, message, true);
    }
    this.#log(from, here, isOld);
    if (isOld || !(this.people.has(from) || this.people.size < MOST_PEOPLE)) return;
    this.people.set(from, { ...here, heardAt: performance.now() });
    if (here.isNew) this.#sayHere({});
    if (here.version !== version) this.#meetVersion(here.version);
    else for (const save in here.stamps) this.#game(save)?.compare(here.stamps[save]);
    this.#peopleChanged();
  }

  /**
   * @param {string} from
   * @param {ReturnType<typeof hereIn>} here
   * @param {boolean} isOld
   */
  #log(from, here, isOld) {
    const { [from]: last = 0, ...others } = table()?.logged ?? {};
    const fresh = here.rolls.filter(({ number }) => number > last);
    for (const { number, at, text, isAction } of fresh) {
      const said = `${nameOf(here)}: ${text}`;
      enter({ at, text: said, id: `${from}.${number}` });
      if (isOld) continue;
      if (isAction) showWorking(text);
      else showNews(said.split("\n")[0]);
    }
    const newest = fresh.at(-1)?.number;
    const kept = Object.entries(others).slice(-2 * MOST_PEOPLE);
    if (newest) amend({ logged: Object.fromEntries([...kept, [from, newest]]) });
  }

  /** Only the site itself can say which of two versions is out of date. @param {string} other */
  async #meetVersion(other) {
    if (this.#otherVersions.has(other) || this.#otherVersions.size > MOST_PEOPLE) return;
    this.#otherVersions.add(other);
    const home = await fetch(new URL(location.pathname, root), { cache: "reload" }).then(
      (response) => response.text(),
      () => "",
    );
    if (!home.includes(`data-version="${version}"`))
      show("update", OUTDATED, { [tr("Reload")]: reloadSafely });
  }
}

/** A GM's rolls begin as private, and stay as the GM then sets them. */
function screenRolls() {
  if (!table()?.isScreened) amend({ isPrivate: true, isScreened: true });
}

/** @param {{name: string, isGm: boolean}} person */
export const nameOf = ({ name, isGm }) =>
  isGm ? (name ? tr("{name} (GM)", { name }) : tr("GM")) : name || tr("A guest");
