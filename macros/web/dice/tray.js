// Opens and closes the dice tray.

import { isComing, start } from "../engine/engine.js";
import { noteCovers } from "../page/covers.js";
import { all, delegate } from "../page/dom.js";
import { shield } from "../page/gestures.js";
import { loadTools } from "../tool/loading.js";

/** @param {boolean} open */
function setOpen(open) {
  const [toggle] = all(".rb-tray-toggle");
  const [tray] = all(".rb-tray");
  tray.hidden = !open;
  toggle.ariaExpanded = String(open);
  if (!open) toggle.focus({ preventScroll: true });
  noteCovers();
  shield();
  if (!open) return;
  if (isComing()) start();
  loadTools();
  for (const part of all("rb-log, rb-offline, rb-tool", tray)) {
    // One whose script has yet to come draws itself then.
    /** @type {HTMLElement & {draw?: () => void}} */ (part).draw?.();
  }
}

/** On a phone, it would cover what the link leads to. @param {HTMLElement} link */
function makeWay(link) {
  const isInTheWay = all(".rb-tray:not([hidden])")[0]?.offsetWidth > innerWidth / 2;
  if (isInTheWay && !link.matches("[target], [download]")) setOpen(false);
}

export function listenForTray() {
  delegate(document, "click", "a[href]", makeWay);
  delegate(document, "click", ".rb-tray-toggle", (toggle) =>
    setOpen(toggle.ariaExpanded !== "true"),
  );
  delegate(document, "keydown", ".rb-dock:has(> .rb-tray), .rb-tray-toggle", (_, event) => {
    if (/** @type {KeyboardEvent} */ (event).key === "Escape") setOpen(false);
  });
}
