// Puts a preview above or below its link, within the window, and never over the link.

const MARGIN = 12;
/** Room for the finger that taps the link again. */
const GAP = 10;
/** About as much of the room above is the theme's header, which is better left in view. */
const HEADER = 48;

/** @param {Element} link */
function roomRound(link) {
  const { top, bottom } = link.getBoundingClientRect();
  return { above: top - GAP - MARGIN, below: innerHeight - bottom - GAP - MARGIN };
}

/**
 * It goes below, unless it does not fit there and there is clearly more room above.
 * @param {HTMLElement} box
 * @param {Element} link
 */
export function place(box, link) {
  box.style.removeProperty("--room");
  const { above, below } = roomRound(link);
  box.dataset.side = below >= Math.min(box.offsetHeight, above - HEADER) ? "below" : "above";
  follow(box, link);
}

/**
 * Keeps it on its side of a link that has moved, and says whether the link is still in view.
 * @param {HTMLElement} box
 * @param {Element} link
 */
export function follow(box, link) {
  const { top, bottom, left } = link.getBoundingClientRect();
  const isBelow = box.dataset.side === "below";
  const furthest = document.documentElement.clientWidth - box.offsetWidth - MARGIN;
  box.style.left = `${Math.max(MARGIN, Math.min(left, furthest))}px`;
  box.style.top = `${isBelow ? bottom + GAP : top - GAP}px`;
  box.style.setProperty("--room", `${roomRound(link)[isBelow ? "below" : "above"]}px`);
  return bottom > 0 && top < innerHeight;
}
