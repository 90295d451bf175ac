// Opens a sheet over the page for a QR code or the live table. It looks like a tracker's.

import { noteCovers } from "../page/covers.js";
import { all, button, element } from "../page/dom.js";
import { tr } from "../page/language.js";

/**
 * Opens a sheet in place of any other of its kind, and gives its body to fill.
 * @param {string} title
 */
export function openSheet(title) {
  closeSheet();
  const opener = document.activeElement;
  const close = () => {
    closeSheet();
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  };
  const done = button(tr("Done"), close);
  done.dataset.closes = "";
  const body = element("div", "rb-sheet-body");
  const head = element("div", "rb-head", element("span", "rb-title", title), done);
  const sheet = element("div", "rb-sheet", head, body);
  for (const [name, value] of [
    ["role", "dialog"],
    ["aria-modal", "true"],
    ["aria-label", title],
  ]) {
    sheet.setAttribute(name, value);
  }
  [sheet.tabIndex, body.tabIndex] = [-1, 0];
  const backdrop = element("div", "rb-backdrop");
  backdrop.addEventListener("click", close);
  all(".rb-dock:has(> .rb-tray)")[0].append(element("div", "rb-overlay", backdrop, sheet));
  sheet.focus({ preventScroll: true });
  noteCovers();
  return body;
}

export function closeSheet() {
  all(".rb-dock > .rb-overlay")[0]?.remove();
  noteCovers();
}
