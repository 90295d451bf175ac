// Makes a copy of a passage fit to show in another page: its links, its ids and its controls.

import { all, element } from "../page/dom.js";
import { CONTROL_LINKS } from "../theme/markup.js";

/** A tool or a catalogue works only in its own page, by which its links and saves are named. */
const LEFT_OUT = `script, style, link, iframe, object, embed, form, rb-tool, rb-catalogue,
  rb-offline, rb-page, .rb-anchor, .rb-inline, .rb-chance, ${CONTROL_LINKS}`;
const ADDRESSES = ["href", "src", "poster"];
/** These hold ids, or the name of a group of tabs. */
const NAMES = ["id", "name", "for", "headers", "aria-labelledby", "aria-describedby"];
const PREFIX = "rb-preview-";

/** @param {Element} each @param {string} name @param {(value: string) => string} change */
function rewrite(each, name, change) {
  const value = each.getAttribute(name);
  if (value) each.setAttribute(name, change(value));
}

/**
 * @param {DocumentFragment} copy
 * @param {URL} address Where it comes from.
 * @param {boolean} canRoll
 */
export function fitted(copy, address, canRoll) {
  /** @param {string} link */
  const whole = (link) => (/^([\w+.-]+:|\/\/)/.test(link) ? link : new URL(link, address).href);
  for (const each of all(LEFT_OUT, copy)) each.remove();
  for (const button of all(canRoll ? "button:not([data-roll])" : "button", copy)) {
    button.replaceWith(element("span", "", ...button.childNodes));
  }
  for (const each of all("*", copy)) {
    for (const name of ADDRESSES) rewrite(each, name, whole);
    rewrite(each, "srcset", (set) => set.replace(/(?<=^\s*|,\s+)[^\s,]+/g, whole));
    for (const name of NAMES) rewrite(each, name, (ids) => ids.replace(/\S+/g, `${PREFIX}$&`));
    for (const mark of ["aria-current", "autofocus", "autoplay"]) each.removeAttribute(mark);
    if (each.matches(".rb-target")) each.classList.remove("rb-target");
  }
  // A box that is all there is to see should not need another tap.
  const [only, ...others] = all(":not(.rb-embed, .rb-embed-source, details *)", copy);
  if (only instanceof HTMLDetailsElement && !others.length) only.open = true;
  return copy;
}
