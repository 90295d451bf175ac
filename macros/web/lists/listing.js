// Shows a long list a part at a time, so that sorting or filtering it is quick.

import { button } from "../page/dom.js";
import { forLocale, trN } from "../page/language.js";

const AT_A_TIME = 100;
const collator = forLocale(
  (locale) => new Intl.Collator(locale, { numeric: true, sensitivity: "base" }),
);

/** @typedef {{row: HTMLElement, text: string}} Item */
/** @typedef {string | number | null | undefined} Key */

export class Listing {
  /** @type {Item[]} */
  items;
  /** Those that pass the filter, in order. @type {Item[]} */
  showing;
  #count = AT_A_TIME;
  #holder;
  #more = button("", () => this.#draw(this.#count + 5 * AT_A_TIME));

  /**
   * @param {HTMLElement} holder The parent of the rows.
   * @param {Element} frame What the button for more rows comes after.
   */
  constructor(holder, frame) {
    this.#holder = holder;
    const rows = /** @type {HTMLElement[]} */ ([...holder.children]);
    this.items = rows.map((row) => ({ row, text: folded(row.textContent ?? "") }));
    this.showing = this.items;
    this.#more.classList.add("rb-more");
    frame.after(this.#more);
    holder.dataset.listed = "";
  }

  /**
   * Rows without a key go last, whichever way the rest run.
   * @param {(row: HTMLElement) => Key} keyOf
   * @param {number} direction
   */
  sort(keyOf, direction) {
    const keyed = this.items.map((item) => {
      const key = keyOf(item.row) ?? "";
      return { item, key, kind: typeof key === "number" ? 0 : key ? 1 : 2 };
    });
    keyed.sort(({ key: a, kind }, { key: b, kind: other }) => {
      if (kind !== other) return kind - other;
      return direction * (typeof a === "string" ? collator().compare(a, String(b)) : a - Number(b));
    });
    this.items = keyed.map(({ item }) => item);
  }

  /**
   * @param {string} query
   * @param {(row: HTMLElement) => boolean} [passes]
   */
  filter(query, passes = () => true) {
    const words = folded(query).split(/\s+/);
    this.showing = this.items.filter(
      ({ row, text }) => words.every((word) => text.includes(word)) && passes(row),
    );
    this.#draw(AT_A_TIME);
  }

  /** Puts a row in the page, if it passes the filter. @param {(row: HTMLElement) => unknown} is */
  bring(is) {
    const place = this.showing.findIndex(({ row }) => is(row));
    if (place >= this.#count) this.#draw(place + AT_A_TIME / 2);
    return this.showing[place]?.row;
  }

  /** Puts a row at random, of those that pass the filter, first. */
  pick() {
    const [random] = crypto.getRandomValues(new Uint32Array(1));
    const picked = this.showing[Math.floor((random / 2 ** 32) * this.showing.length)];
    this.#draw(AT_A_TIME);
    if (picked) this.#holder.prepend(picked.row);
    return picked?.row;
  }

  showAll() {
    this.#draw(this.showing.length);
  }

  /** @param {number} count */
  #draw(count) {
    this.#count = count;
    const rows = document.createDocumentFragment();
    for (const { row } of this.showing.slice(0, count)) rows.append(row);
    this.#holder.replaceChildren(rows);
    this.#more.hidden = count >= this.showing.length;
    this.#more.textContent = trN(
      "Show more ({n} left)",
      "Show more ({n} left)",
      Math.max(0, this.showing.length - count),
    );
  }
}

/** Text without its capitals and accents, for a search. @param {string} text */
export function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}
