// Puts a preview next to its link, within the window, and never over the link.

const MARGIN = 12;
/** Room for the finger that taps the link again. */
const GAP = 10;
/** About as much of the room above is the theme's header, which is better left in view. */
const HEADER = 48;
/** Text is hard to read in less height or width than this. */
const CRAMPED = 240;

/** @typedef {"above" | "below" | "left" | "right"} Side */

/** @param {Element} link @returns {Record<Side, number>} */
function roomRound(link) {
  const { top, bottom, left, right } = link.getBoundingClientRect();
  const kept = GAP + MARGIN;
  return {
    above: top - kept,
    below: innerHeight - bottom - kept,
    left: left - kept,
    right: document.documentElement.clientWidth - right - kept,
  };
}

/**
 * Below, unless it does not fit there and there is clearly more room above. On a phone that is held
 * sideways, neither may have enough.
 * @param {number} height
 * @param {Record<Side, number>} room
 * @returns {Side}
 */
function sideFor(height, room) {
  const upright = room.below >= Math.min(height, room.above - HEADER) ? "below" : "above";
  const beside = room.right >= room.left ? "right" : "left";
  return room[upright] < Math.min(height, CRAMPED) && room[beside] >= CRAMPED ? beside : upright;
}

/**
 * @param {HTMLElement} box
 * @param {Element} link
 */
export function place(box, link) {
  delete box.dataset.side;
  box.dataset.side = sideFor(box.offsetHeight, roomRound(link));
  follow(box, link);
}

/**
 * Keeps it on its side of a link that has moved, and says whether the link is still in view.
 * @param {HTMLElement} box
 * @param {Element} link
 */
export function follow(box, link) {
  const { top, bottom, left, right } = link.getBoundingClientRect();
  const side = /** @type {Side} */ (box.dataset.side);
  box.style.setProperty("--room", `${roomRound(link)[side]}px`);
  const furthest = document.documentElement.clientWidth - box.offsetWidth - MARGIN;
  const inLine = Math.max(MARGIN, Math.min(left, furthest));
  const [x, y] = {
    above: [inLine, top - GAP],
    below: [inLine, bottom + GAP],
    left: [left - GAP - box.offsetWidth, MARGIN],
    right: [right + GAP, MARGIN],
  }[side];
  Object.assign(box.style, { left: `${x}px`, top: `${y}px` });
  return bottom > 0 && top < innerHeight;
}
