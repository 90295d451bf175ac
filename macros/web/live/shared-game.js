// Keeps the table's games in step: sends a copy after each action, and whenever two differ.

import { afterPaint } from "../page/dom.js";
import { tr } from "../page/language.js";
import { version } from "../page/site.js";
import { warn } from "../page/status.js";
import { savedGame } from "../storage/saved-games.js";
import { showWords } from "./latest-action.js";
import { LONGEST_ROLL } from "./messages.js";
import { changed, inbox, table } from "./seat.js";
import { openedSecret, sealedSecret } from "./secrets.js";

/** The copy that the relay keeps for latecomers waits for a pause in play. */
const PAUSE_MS = 1500;
/** Each waits a different time to answer, so that usually one answer serves for all. */
const [ANSWER_MS, SPREAD_MS] = [150, 450];
const REPEAT_MS = 4000;
/** A copy has the steps since any of this many. One who is further behind needs the engine. */
const MOST_STAMPS = 8;
const MOST_ALERTS = 3;
const TOO_BIG = tr("This game has grown too big to send to the table. Export it to share it.");

/** @typedef {(name: string, message: object, retain?: boolean) => Promise<void>} Send */

/** One of the table's games, on this device. */
export class SharedGame {
  /** The stamps that it has lately had. @type {string[]} */
  #stamps = [];
  #sent = { stamp: "", at: 0 };
  #timers = { answer: 0, pause: 0 };
  #save;
  #send;

  /**
   * @param {string} save
   * @param {Send} send
   */
  constructor(save, send) {
    this.#save = save;
    this.#send = send;
  }

  /** What the engine last had to tell, unless the game has changed since or is another. */
  get #copy() {
    const { copy } = savedGame(this.#save);
    return copy?.origin === table()?.notice.games[this.#save]?.origin ? copy : undefined;
  }

  get stamp() {
    return this.#copy?.stamp ?? "";
  }

  /** @param {import("./seat.js").Told} told */
  told({ is_news, says = "", differs, alerts }) {
    if (alerts.length) warn("aside", alerts.slice(-MOST_ALERTS).join(" "));
    const { stamp } = this;
    if (!stamp) return;
    const isFirst = !this.#stamps.length;
    this.#stamps = [...this.#stamps.filter((each) => each !== stamp), stamp].slice(-MOST_STAMPS);
    if (is_news) {
      this.#say("news", "news", says.slice(0, LONGEST_ROLL));
      clearTimeout(this.#timers.pause);
      this.#timers.pause = setTimeout(() => this.sendCopy(), PAUSE_MS);
    }
    if (differs || isFirst) this.#answer();
  }

  /**
   * @param {ReturnType<typeof import("./messages.js").gameIn>} message
   * @param {string} from
   */
  async hear({ stamp, text, sealed, says, isKept }, from) {
    const secret = sealed && this.#copy?.keys && (await openedSecret(sealed, this.#copy));
    const hasNoSecret = !secret || secret.stamp === this.#copy?.secret_stamp;
    if (hasNoSecret && stamp && stamp === this.stamp) {
      if (isKept && (secret || !this.#copy?.keys)) this.#stop("answer");
      return;
    }
    if (hasNoSecret && this.stamp && this.#stamps.includes(stamp)) return this.#answer();
    // Each copy has all that its sender had said before.
    const others = (inbox.get(this.#save) ?? []).filter((each) => each.from !== from);
    if (secret || !others.some((each) => each.stamp === stamp))
      inbox.set(this.#save, [...others, { stamp, from, text: secret ? secret.text : text }]);
    if (!says) return void changed();
    showWords(this.#save, says);
    // The engine and the board take several frames, and would hold up the words.
    afterPaint(changed);
  }

  /** Someone has said what they have. @param {string} stamp */
  compare(stamp) {
    if (stamp && this.stamp && stamp !== this.stamp) this.#answer();
  }

  /** It is stored with the save, so this needs no engine, and works from any page. */
  sendCopy() {
    this.#stop("answer");
    if (!this.#copy) return;
    this.#sent = { stamp: this.stamp, at: performance.now() };
    this.#say(String(Object.keys(table()?.notice.games ?? {}).indexOf(this.#save)), "copy");
  }

  end() {
    this.#stop("answer");
    this.#stop("pause");
  }

  /** @param {"answer" | "pause"} timer */
  #stop(timer) {
    clearTimeout(this.#timers[timer]);
    this.#timers[timer] = 0;
  }

  #answer() {
    const isRepeat = this.#sent.stamp === this.stamp;
    const rest = isRepeat ? this.#sent.at + REPEAT_MS - performance.now() : 0;
    const wait = Math.max(rest, ANSWER_MS + Math.random() * SPREAD_MS);
    this.#timers.answer ||= setTimeout(() => this.sendCopy(), wait);
  }

  /**
   * @param {string} name
   * @param {"news" | "copy"} kind
   * @param {string} [says]
   */
  async #say(name, kind, says) {
    const copy = this.#copy;
    if (!copy) return;
    const message = { kind, version, save: this.#save, stamp: copy.stamp, text: copy.text, says };
    try {
      const sealed = copy.keys && (await sealedSecret(copy));
      await this.#send(name, { ...message, sealed }, kind === "copy");
    } catch {
      warn("table", TOO_BIG);
    }
  }
}
