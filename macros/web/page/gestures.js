// Keeps a double tap from acting twice, and what is under a finger from moving.

import { element, resumeReveal } from "./dom.js";

const DOUBLE_TAP_MS = 450;
/** A tap this soon after the page changes was aimed at what was there before. */
const REACTION_MS = 120;

/** @type {{x: number, y: number, at: number} | undefined} */
let lastTap;
/** @type {Element | undefined} */
let touched;
let touchedAt = 0;

/** @param {Event} event */
function note(event) {
  if (!event.isTrusted || !(event.target instanceof Element)) return;
  if (event.target.matches(".rb-shield")) return;
  [touched, touchedAt] = [event.target, performance.now()];
  const { clientX: x, clientY: y, detail } = /** @type {MouseEvent} */ (event);
  if (event.type === "click") lastTap = detail ? { x, y, at: performance.now() } : lastTap;
  if (event.type === "keydown") lastTap = undefined;
}

for (const type of ["click", "keydown", "input"]) addEventListener(type, note, true);
for (const type of ["wheel", "touchmove"]) {
  addEventListener(type, () => (touched = undefined), { passive: true });
}
addEventListener("keydown", (event) => {
  const isButton = event.target instanceof Element && event.target.matches("button:not(.rb-key)");
  if (event.repeat && event.key === "Enter" && isButton) event.preventDefault();
});

/**
 * The parts of a steady control never move, so a tap on another of them is meant for that one.
 * @param {MouseEvent} tap
 */
function passToNeighbour({ clientX: x, clientY: y }) {
  const under = document.elementsFromPoint(x, y).find((each) => !each.matches(".rb-shield"));
  const part = under?.closest("[data-press]:not(:disabled)");
  if (!part || part.contains(touched ?? part)) return;
  if (!touched?.closest("[data-steady]")?.contains(part)) return;
  [touched, lastTap] = [part, { x, y, at: performance.now() }];
  part.dispatchEvent(new MouseEvent("click", { bubbles: true }));
}

/**
 * Covers the spot that was just tapped, so that a second tap there meets nothing.
 * @param {Promise<unknown>} [work] The cover stays until this is on screen.
 */
export async function shield(work) {
  const tap = lastTap;
  if (!tap || performance.now() - tap.at > DOUBLE_TAP_MS) return;
  const cover = document.body.appendChild(element("div", "rb-shield"));
  Object.assign(cover.style, { left: `${tap.x}px`, top: `${tap.y}px` });
  cover.addEventListener("mousedown", (event) => event.preventDefault());
  cover.addEventListener("click", passToNeighbour);
  await work?.catch(() => {});
  const rest = DOUBLE_TAP_MS - (performance.now() - tap.at);
  setTimeout(() => cover.remove(), Math.max(rest, REACTION_MS));
}

/**
 * Changes the page, and scrolls it so that the control last used has not moved.
 * @param {() => void} change
 */
export function steadily(change) {
  const held = touched?.closest("rb-tool") && !touched.closest(".rb-dock") ? touched : undefined;
  const before = held?.getBoundingClientRect();
  change();
  const after = held?.getBoundingClientRect();
  const wasInView = before && before.bottom > 0 && before.top < innerHeight;
  if (!wasInView || !after?.height || after.top === before.top) return;
  scrollBy({ top: after.top - before.top, behavior: "instant" });
  resumeReveal(touchedAt);
}
