// Tells the reader things: in a bar at the foot of the screen, and through a screen reader.

import { button, element } from "./dom.js";
import { tr } from "./language.js";

/** @type {Map<string, HTMLElement>} */
const lines = new Map();
let toastTimer = 0;
// A tall sheet leaves room for the bar, which would otherwise cover its heading.
const room = new ResizeObserver(([bar]) =>
  document.body.style.setProperty("--rb-notices", `${bar?.contentRect.height}px`),
);

/**
 * Shows a line until it is cleared. A later line with the same topic replaces it.
 * @param {string} topic
 * @param {string} text
 * @param {Record<string, () => unknown>} [actions]
 * @param {number} [progress] From 0 to 1.
 */
export function show(topic, text, actions = {}, progress = undefined) {
  let line = lines.get(topic);
  // Only the bar moves while the text stands, so a button stays under the finger.
  if (line?.firstChild?.textContent !== text) {
    clear(topic);
    const buttons = Object.entries(actions).map(([label, action]) => button(label, action));
    line = element("div", "", element("span", "", text), ...buttons);
    lines.set(topic, line);
    const bar = document.querySelector(".rb-status");
    bar?.append(line);
    if (bar) room.observe(bar);
  }
  if (progress !== undefined) {
    const bar = line.querySelector("progress") ?? line.appendChild(element("progress", ""));
    bar.ariaLabel = text;
    bar.value = progress;
  }
}

/** @param {string} topic */
export function clear(topic) {
  lines.get(topic)?.remove();
  lines.delete(topic);
}

/**
 * Shows a line until the reader dismisses it.
 * @param {string} topic
 * @param {string} text
 */
export function warn(topic, text) {
  show(topic, text, { [tr("OK")]: () => clear(topic) });
}

/** @param {string} text */
export function toast(text) {
  show("toast", text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => clear("toast"), 2500);
}

/** @param {string} text */
export function announce(text) {
  // A new node is read out even when it repeats the last one's words.
  document.getElementById("rb-announcer")?.replaceChildren(element("p", "", text));
}
