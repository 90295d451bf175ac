// Keeps how the panel stands for this tab's next page.

import { root } from "../page/site.js";

/** Has the home of the sheet that is open beside the text. `templates/character.html` reads it. */
export const BESIDE = `rollbook-panel:${root.pathname}`;
export const TALL = `${BESIDE}:tall`;

/** @param {string} key @param {string} text */
export function remember(key, text) {
  try {
    sessionStorage.setItem(key, text);
  } catch {
    // Then it lasts only while pages are swapped in.
  }
}

/** @param {string} key */
export function recalled(key) {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}
