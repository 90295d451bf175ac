// Keeps one log of the rolls from every tool, and defines <rb-log>, which shows it.

import { table, tableEvents } from "../live/seat.js";
import { button, element } from "../page/dom.js";
import { copy } from "../page/exporting.js";
import { forLocale, tr, trN } from "../page/language.js";
import { clear, show, warn } from "../page/status.js";
import { readRecord, watch, writeRecord } from "../storage/store.js";

/** @typedef {{at: number, text: string, id?: string, isPrivate?: boolean}} Entry */

const KEY = "log";
const MOST_ENTRIES = 5000;
const MOST_CHARACTERS = 1_000_000;
const LONGEST_ENTRY = 4000;
const SHOWN_AT_FIRST = 300;
/** After this long, a private roll can still be shown from the log. */
const OFFER_MS = 8000;

/** @type {Entry[]} */
let unwritten = [];
let offering = 0;

/** @returns {Entry[]} */
function logged() {
  const entries = readRecord(KEY)?.entries;
  return Array.isArray(entries) ? entries.filter((entry) => typeof entry?.text === "string") : [];
}

export function flush() {
  if (!unwritten.length) return;
  if (!readRecord(KEY))
    warn("log", tr("The roll log could not be read. It is kept, and a new one begins."));
  // Every tab hears of a roll at a live table, and a late one belongs among the earlier.
  const earlier = logged();
  const fresh = unwritten.filter(({ id }) => !id || !earlier.some((entry) => entry.id === id));
  const entries = [...earlier, ...fresh].slice(-MOST_ENTRIES);
  if (fresh.some(({ id }) => id)) entries.sort((one, other) => one.at - other.at);
  unwritten = [];
  // The oldest rolls go before the log can crowd out a saved game.
  let size = entries.reduce((sum, { text }) => sum + text.length, 0);
  while (size > MOST_CHARACTERS) size -= entries.shift()?.text.length ?? size;
  writeRecord(KEY, { entries });
}

/**
 * Logs one of the reader's rolls.
 * @param {string} text
 * @param {boolean} [isAction] Whether a live table sees it in its game too.
 */
export function record(text, isAction = false) {
  const cut = text.length > LONGEST_ENTRY ? `${text.slice(0, LONGEST_ENTRY)}…` : text;
  const [entry, isPrivate] = [{ at: Date.now(), text: cut }, table()?.isPrivate];
  enter(isPrivate && !isAction ? { ...entry, isPrivate } : entry);
  if (!isPrivate) return tellTable(cut, isAction);
  if (isAction) return;
  clear("private");
  show("private", tr("Only you saw that roll."), { [tr("Show the table")]: () => disclose(entry) });
  clearTimeout(offering);
  offering = setTimeout(() => clear("private"), OFFER_MS);
}

/** @type {(text: string, isAction: boolean) => void} */
const tellTable = (text, isAction) =>
  tableEvents.dispatchEvent(new CustomEvent("rolled", { detail: { text, isAction } }));

/** Shows the table a private roll. @param {Entry} entry */
function disclose({ at, text }) {
  clear("private");
  flush();
  const entries = logged().map((e) => (e.at === at && e.text === text ? { at, text } : e));
  writeRecord(KEY, { entries });
  tellTable(text, false);
}

/** @param {Entry} entry */
export function enter(entry) {
  // Written just after the result is painted, since a long log takes a moment.
  if (unwritten.push(entry) === 1) setTimeout(flush, 30);
}

addEventListener("pagehide", flush);

const dateAndTime = forLocale(
  (locale) => new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" }),
);

/** @param {Entry} entry */
function itemFor({ at, text, isPrivate }) {
  const [first, ...rest] = text.split("\n");
  const date = new Date(at);
  const time = element("time", "", Number.isNaN(date.valueOf()) ? "" : dateAndTime().format(date));
  const details = element("small", "", rest.join("\n"));
  return element(
    "li",
    "",
    element("div", "", element("b", "", first), " ", time, details),
    ...(isPrivate && table() ? [button(tr("Show the table"), () => disclose({ at, text }))] : []),
    button(tr("Copy"), () => copy(text)),
  );
}

export class Log extends HTMLElement {
  #shown = SHOWN_AT_FIRST;

  connectedCallback() {
    watch(KEY, () => this.draw(), new AbortController().signal);
  }

  draw() {
    if (this.closest("[hidden]")) return;
    const entries = logged();
    const items = entries.slice(-this.#shown).reverse().map(itemFor);
    const hidden = entries.length - items.length;
    const showAll = () => {
      this.#shown = MOST_ENTRIES;
      this.draw();
    };
    const whole = () =>
      copy(
        logged()
          .map(({ text }) => text)
          .join("\n\n"),
      );
    const wipe = () =>
      confirm(tr("Clear the whole roll log?")) && writeRecord(KEY, { entries: [] });
    const actions = entries.length
      ? [button(tr("Copy all"), whole), button(tr("Clear the log"), wipe)]
      : [];
    this.replaceChildren(
      element("div", "rb-head", element("span", "rb-title", tr("Roll log")), ...actions),
      ...(hidden
        ? [button(trN("Show {n} roll", "Show all {n} rolls", entries.length), showAll)]
        : []),
      entries.length
        ? element("ol", "", ...items)
        : element("p", "rb-note", tr("Every roll you make in this book is listed here.")),
    );
  }
}
