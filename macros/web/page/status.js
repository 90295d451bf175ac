// Shows messages in a bar at the foot of the screen, and says them to a screen reader.

import { button, element } from "./dom.js";
import { tr } from "./language.js";

/** @type {Map<string, HTMLElement>} */
const lines = new Map();
/** @type {Map<string, number>} */
const timers = new Map();
// A tall sheet leaves room for the bar, which would otherwise cover its heading.
// Set on the body, the height would restyle the whole page with each notice.
const roomRule = new CSSStyleSheet();
document.adoptedStyleSheets = [...document.adoptedStyleSheets, roomRule];
const room = new ResizeObserver(([bar]) =>
  roomRule.replaceSync(`.rb-sheet { --rb-notices: ${bar?.contentRect.height}px }`),
);

/** @param {HTMLElement} line */
function place(line) {
  const bar = document.querySelector(".rb-status");
  if (!bar || line.isConnected) return;
  bar.append(line);
  room.observe(bar);
}

// A first tap can come before the foot of the page does.
document.addEventListener("DOMContentLoaded", () => lines.forEach(place));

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
    line.dataset.topic = topic;
    lines.set(topic, line);
    place(line);
  }
  if (progress !== undefined) {
    const meter = line.querySelector("progress") ?? line.appendChild(element("progress", ""));
    meter.ariaLabel = text;
    meter.value = progress;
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

/** Shows a line for a moment. @param {string} text */
export function toast(text, topic = "toast", ms = 2500) {
  show(topic, text);
  clearTimeout(timers.get(topic));
  timers.set(topic, setTimeout(clear, ms, topic));
}

/** @param {string} text */
export function announce(text) {
  // A new node is read out even when it repeats the last one's words.
  document.getElementById("rb-announcer")?.replaceChildren(element("p", "", text));
}
