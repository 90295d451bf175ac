// Defines <rb-catalogue>, which filters and sorts a list and keeps how it stands in the address.

import { all, delegate, reveal } from "../page/dom.js";
import { numeral, tr } from "../page/language.js";
import { readForm } from "../tool/forms.js";
import { Listing } from "./listing.js";

export class Catalogue extends HTMLElement {
  /** @type {Listing | undefined} */
  #listing;
  /** @type {Map<HTMLElement, Record<string, string | string[] | number | null>>} */
  #keys = new Map();
  #sort = "";
  #connection = new AbortController();

  get #form() {
    return /** @type {HTMLFormElement} */ (this.firstElementChild);
  }

  connectedCallback() {
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    addEventListener("beforeprint", () => this.#listing?.showAll(), { signal });
    document.addEventListener("rb-seek", (event) => this.#seek(Object(event).detail), { signal });
    if (this.#listing) return;
    const [list] = all(":scope > ul", this);
    this.#listing = new Listing(list, list);
    for (const { row } of this.#listing.items)
      this.#keys.set(row, JSON.parse(row.dataset.keys ?? "{}"));
    this.#form.addEventListener("input", () => this.#update());
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    delegate(this.#form, "click", "[type=reset]", () => this.#clear());
    delegate(this.#form, "click", "[name=pick]", () => this.#pick());
    delegate(this.#form, "click", ".rb-sort", (button) => {
      const key = button.getAttribute("value") ?? "";
      this.#sortBy(this.#sort === key ? `-${key}` : key);
      this.#update();
    });
    this.#openLink();
  }

  disconnectedCallback() {
    this.#connection.abort();
  }

  #openLink() {
    const query = new URLSearchParams(location.search);
    const isOurs = query.get("list") === "1" && query.get("of") === this.id;
    for (const control of isOurs ? all("input, select", this.#form) : []) {
      Object.assign(control, { value: query.get(control.getAttribute("name") ?? "") ?? "" });
    }
    if (isOurs && query.get("sort")) this.#sortBy(query.get("sort") ?? "");
    this.#update(false);
  }

  /** @param {string} sort A column's key, after a minus if it runs down. */
  #sortBy(sort) {
    this.#sort = sort;
    const key = sort.replace(/^-/, "");
    const direction = sort === key ? 1 : -1;
    for (const button of all(".rb-sort", this.#form)) {
      const isIt = button.getAttribute("value") === key;
      button.ariaPressed = String(isIt);
      button.dataset.direction = isIt ? String(direction) : "";
    }
    this.#listing?.sort((row) => {
      const keys = this.#keys.get(row);
      // A column whose order its author gave has each row's place under a second key.
      const value =
        key === "name" ? row.querySelector("b")?.textContent : (keys?.[`${key}#`] ?? keys?.[key]);
      return Array.isArray(value) ? value.join() : value;
    }, direction);
  }

  #update(isReaders = true) {
    const set = Object.entries(readForm(this.#form)).filter(([, text]) => text);
    const tests = set.flatMap(([name, text]) => {
      const [, kind, key] = /^(is|from|to)-(.*)/.exec(name) ?? [];
      return kind ? [{ kind, key, text }] : [];
    });
    const passes = (/** @type {HTMLElement} */ row) =>
      tests.every(({ kind, key, text }) => {
        const value = this.#keys.get(row)?.[key];
        if (kind === "is")
          return [value].flat().some((each) => String(each).toLowerCase() === text);
        return typeof value === "number" && (kind === "from" ? value >= +text : value <= +text);
      });
    const listing = /** @type {Listing} */ (this.#listing);
    listing.filter(Object.fromEntries(set).q ?? "", passes);
    const [some, total] = [listing.showing, listing.items].map(({ length }) =>
      numeral(length.toLocaleString("en")),
    );
    all("output", this.#form)[0].textContent = tr("{some} of {total}", { some, total });
    const given = [...set, ...(this.#sort ? [["sort", this.#sort]] : [])];
    const query = given.length
      ? `?${new URLSearchParams([["list", "1"], ["of", this.id], ...given])}`
      : "";
    all("[data-link]", this.#form)[0].dataset.link = `${query}#${this.id}`;
    if (isReaders) history.replaceState(history.state, "", `${location.pathname}${query}`);
  }

  #clear(isReaders = true) {
    for (const control of all("input, select", this.#form)) Object.assign(control, { value: "" });
    this.#update(isReaders);
  }

  /** Moves one of those that pass the filter to the top, and opens it. */
  #pick() {
    const row = this.#listing?.pick();
    for (const each of all(":scope > ul > .rb-target", this)) each.classList.remove("rb-target");
    for (const fold of all(":scope > ul > li > details", this))
      fold.toggleAttribute("open", fold.parentElement === row);
    row?.classList.add("rb-target");
    reveal(row);
  }

  /** Makes sure that the target of a link is in the page. @param {string} id */
  #seek(id) {
    const holds = (/** @type {HTMLElement} */ row) =>
      row.id === id || row.querySelector(`#${CSS.escape(id)}`);
    if (!id || document.getElementById(id) || !this.#listing?.items.some(({ row }) => holds(row)))
      return;
    if (!this.#listing.bring(holds)) this.#clear(false);
    this.#listing.bring(holds);
  }
}
