// Translates messages, as `rules_engine/language.py` does. Babel finds each call's English.

import { translations } from "./translations.js";

/** @typedef {Record<string, unknown>} Values */

/** For dates and sorting: the reader's own variety of the page's language, if they have one. */
function locale() {
  const own = new Intl.Collator().resolvedOptions().locale;
  return own.startsWith(`${translations.code}-`) ? own : translations.code;
}

/**
 * Makes one of `Intl`'s objects when it is first wanted, since that would hold up a page's start.
 * @template T
 * @param {(locale: string) => T} make
 */
export function forLocale(make) {
  /** @type {T | undefined} */
  let made;
  return () => (made ??= make(locale()));
}

/** @type {(text: string, values: Values) => string} */
const filledIn = (text, values) =>
  text.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));

/** @type {(text: string, values?: Values) => string} */
export const tr = (text, values = {}) =>
  filledIn(String(translations.messages[text] ?? text), values);

/** A message with a count, which is `{n}`. @type {(one: string, many: string, count: number, values?: Values) => string} */
export function trN(one, many, count, values = {}) {
  const form = Number(translations.plurals[count < 200 ? count : 100 + (count % 100)]);
  const text = translations.messages[one]?.[form] ?? (count === 1 ? one : many);
  return filledIn(text, { n: numeral(count.toLocaleString("en")), ...values });
}

/** A number that is written in English, with the page's signs. @param {string} digits */
export const numeral = (digits) =>
  digits.replace(/[.,]/g, (sign) => translations.signs[Number(sign === ",")]);
