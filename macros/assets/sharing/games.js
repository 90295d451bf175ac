// Keeps the table's games in step: sends each action's news, and whole copies when they differ.

import { afterPaint } from "../scripts/dom.js";
import { tr } from "../scripts/language.js";
import { changed, inbox, table } from "../scripts/seat.js";
import { version } from "../scripts/site.js";
import { warn } from "../scripts/status.js";
import { read } from "../scripts/store.js";
import { LONGEST_ROLL } from "./messages.js";
import { showWords } from "./words.js";

/** The copy that the relay keeps for latecomers waits for a pause in play. */
const PAUSE_MS = 1500;
/** Each waits a different time to answer, so that usually one answer serves for all. */
const [ANSWER_MS, SPREAD_MS] = [150, 450];
const REPEAT_MS = 4000;
const [MOST_NEWS, MOST_COPIES, MOST_STAMPS] = [8, 8, 50];
const TOO_BIG = tr("This game has grown too big to send to the table. Export it to share it.");

/** @typedef {(name: string, message: object, retain?: boolean) => Promise<void>} Send */

/** One of the table's games, on this device. */
export class SharedGame {
  /** The stamps that it has had, the last of which is for `#stamped`. @type {string[]} */
  #stamps = [];
  /** @type {string | null} */
  #stamped = null;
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

  /** Empty unless the engine has seen the save as it now is. */
  get stamp() {
    return (this.#stamped === read(`save:${this.#save}`) && this.#stamps.at(-1)) || "";
  }

  /** @param {import("../scripts/seat.js").Told} told */
  told({ stamp, news, says = "", differs, alerts }) {
    if (alerts.length) warn("aside", alerts.join(" "));
    if (!stamp) return;
    const isFirst = !this.#stamps.length;
    this.#stamps = [...this.#stamps.filter((each) => each !== stamp), stamp].slice(-MOST_STAMPS);
    this.#stamped = read(`save:${this.#save}`);
    if (news) {
      this.#say("news", "news", news, says.slice(0, LONGEST_ROLL));
      clearTimeout(this.#timers.pause);
      this.#timers.pause = setTimeout(() => this.sendCopy(), PAUSE_MS);
    }
    if (differs || isFirst) this.#answer();
  }

  /**
   * @param {import("../scripts/seat.js").Message} message
   * @param {string} says
   */
  hear(message, says) {
    if (message.stamp && message.stamp === this.stamp) {
      if (message.is_whole) this.#stop("answer");
      return;
    }
    if (this.stamp && this.#stamps.includes(message.stamp)) return this.#answer();
    const others = (inbox.get(this.#save) ?? []).filter(
      (each) => !(message.is_whole && each.from === message.from),
    );
    const isKnown = others.some((e) => e.is_whole && e.stamp && e.stamp === message.stamp);
    const waiting = isKnown ? others : [...others, message];
    const copies = waiting.filter((each) => each.is_whole).slice(-MOST_COPIES);
    const news = waiting.filter((each) => !each.is_whole).slice(-MOST_NEWS);
    inbox.set(this.#save, [...copies, ...news]);
    if (!says) return void changed();
    showWords(this.#save, says);
    // The engine and the board take several frames, and would hold up the words.
    afterPaint(changed);
  }

  /** Someone has said what they have. @param {string} stamp */
  compare(stamp) {
    if (stamp && this.stamp && stamp !== this.stamp) this.#answer();
  }

  /** The save goes as it is stored, so this needs no engine, and works from any page. */
  sendCopy() {
    this.#stop("answer");
    const [text, games] = [read(`save:${this.#save}`), table()?.notice.games ?? {}];
    const origin = games[this.#save]?.origin;
    if (!text || !origin || !isOnly(text, origin)) return;
    this.#sent = { stamp: this.stamp, at: performance.now() };
    this.#say(String(Object.keys(games).indexOf(this.#save)), "copy", text);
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
   * @param {string} text
   * @param {string} [says]
   */
  #say(name, kind, text, says) {
    const message = { kind, version, save: this.#save, stamp: this.stamp, text, says };
    this.#send(name, message, kind === "copy").catch(() => warn("table", TOO_BIG));
  }
}

/**
 * Whether a save has the table's game in it, and nothing of another.
 * @param {string} text
 * @param {string} origin
 */
function isOnly(text, origin) {
  try {
    const { lineage, events, undone } = JSON.parse(text);
    return lineage.origin === origin && ![...events, ...undone].some((each) => each.displaced);
  } catch {
    return false;
  }
}
