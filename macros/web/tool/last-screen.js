// Shows a saved game as it was left, while the engine starts. `keep-screen.js` stores the screens.

import { all } from "../page/dom.js";
import { language, root, version } from "../page/site.js";

/**
 * @typedef {object} Screen
 * @property {string} address
 * @property {string} game A checksum of the game that it shows.
 * @property {string[]} keys Those in storage that it was drawn from.
 * @property {string} mark
 * @property {string} html
 * @property {import("./rulings.js").Drafts} drafts
 * @property {string} terms What the engine had been told of a live table.
 */

// Apart from the book's store, so that no backup file can bring markup into the page.
export const SCREENS = `rollbook-screens:${root.pathname}`;

/** @type {WeakMap<HTMLElement, Screen>} */
const shownScreens = new WeakMap();

/** Where a tool belongs, even if it is shown over another page. @param {HTMLElement} tool */
export const homeOf = (tool) => tool.dataset.home ?? `${location.pathname}#${tool.id}`;

/** They are only a cache, so any fault leaves none. @returns {Screen[]} */
export function keptScreens() {
  try {
    const { format, screens } = JSON.parse(localStorage.getItem(SCREENS) ?? "{}");
    return format === 1 ? screens.filter((/** @type {Screen} */ each) => each.keys.map) : [];
  } catch {
    return [];
  }
}

/** Called before a game changes, since a page cannot ask the database in time to show it. @param {string} save */
export function forgetScreens(save) {
  try {
    localStorage.removeItem(currentKey(save));
  } catch {
    // Then there are no screens either.
  }
}

/** Has the checksum of a game for as long as that has not changed. @param {string} save */
export const currentKey = (save) => `${SCREENS}:${save}`;

/**
 * A checksum of a screen and all that it was drawn from, as that is now.
 * @param {HTMLElement} tool
 * @param {Omit<Screen, "mark">} screen
 */
export function markOf({ dataset }, { keys, html, drafts }) {
  const stored = keys.map((key) => localStorage.getItem(key));
  const { save, preset } = dataset;
  return checksum(JSON.stringify([version, language, save, preset, stored, html, drafts]));
}

/** @param {string} text */
export function checksum(text) {
  let sum = 0;
  for (let n = 0; n < text.length; n += 1) sum = Math.imul(sum ^ text.charCodeAt(n), 16777619);
  return `${text.length} ${sum}`;
}

/** Gives the screen that it shows, unless the game has changed since. @param {HTMLElement} tool */
export function showLastScreen(tool) {
  const screen = keptScreens().find(({ address }) => address === homeOf(tool));
  const isLinked = !tool.dataset.home && new URLSearchParams(location.search).has("rb");
  if (!screen || isLinked || screen.mark !== markOf(tool, screen)) return undefined;
  if (shownScreens.get(tool)?.mark !== screen.mark) tool.innerHTML = screen.html;
  shownScreens.set(tool, screen);
  tool.toggleAttribute("data-as-left", true);
  return screen;
}

/** Does so as soon as the page's text is there, before the theme's script holds it up. */
export function showScreensEarly() {
  const look = () => {
    if (!document.querySelector("rb-page")) return;
    parsing.disconnect();
    for (const tool of all("rb-tool[data-save]:not(:defined)")) showLastScreen(tool);
  };
  const parsing = new MutationObserver(look);
  parsing.observe(document, { childList: true, subtree: true });
  look();
}
