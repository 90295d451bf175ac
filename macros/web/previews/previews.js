// Opens one preview at a time beside its link, on a tap, a hover or keyboard focus, and closes it.

import { noteCovers } from "../page/covers.js";
import { all, delegate } from "../page/dom.js";
import { shield } from "../page/gestures.js";
import { follow, place } from "./placing.js";

/**
 * @typedef {object} Preview
 * @property {HTMLElement} box Its button with `data-dismisses` closes it, if it has one.
 * @property {Promise<boolean>} [filled] Whether there turns out to be anything to show.
 *
 * @typedef {object} Kind
 * @property {(link: HTMLAnchorElement) => boolean} covers
 * @property {(link: HTMLAnchorElement) => Preview} draw
 */

/** A pointer or the focus that stays for less than this is only passing. */
const PAUSE_MS = 300;

/** @type {Kind[]} */
let kinds = [];
/**
 * One that is held stays when the pointer leaves it.
 * @type {{link: HTMLAnchorElement, box: HTMLElement, isHeld: boolean} | undefined}
 */
let shown;
let timer = 0;
let isTouch = false;
/** @type {EventTarget | null} */
let hovered = null;

export function closePreview() {
  clearTimeout(timer);
  if (!shown) return;
  shown.link.removeAttribute("aria-describedby");
  shown.box.remove();
  shown = undefined;
  noteCovers();
}

/** Closes it, and takes the reader back to its link. */
function dismiss() {
  if (shown?.box.contains(document.activeElement)) shown.link.focus({ preventScroll: true });
  closePreview();
}

/** @param {HTMLAnchorElement} link */
const kindOf = (link) => kinds.find((kind) => kind.covers(link));

/**
 * @param {HTMLAnchorElement} link
 * @param {boolean} isTapped
 */
async function open(link, isTapped) {
  closePreview();
  const preview = link.isConnected && kindOf(link)?.draw(link);
  if (!preview) return;
  const { box, filled = true } = preview;
  box.id = "rb-preview";
  link.setAttribute("aria-describedby", box.id);
  shown = { link, box, isHeld: isTapped };
  place(document.body.appendChild(box), link);
  const isFilled = await filled;
  if (shown?.box !== box) return;
  if (!isFilled) return isTapped ? link.click() : closePreview();
  place(box, link);
  if (!isTapped) return;
  enter();
  // On a phone it covers much of the page, so Back closes it.
  all("[data-dismisses]", box)[0]?.toggleAttribute("data-closes");
  noteCovers();
}

/** Moves the focus into it, and says whether it has anywhere for that to go. */
function enter() {
  const first = shown && all(":scope > [tabindex='0']", shown.box)[0];
  first?.focus({ preventScroll: true });
  return Boolean(first);
}

/** @param {() => unknown} action */
function afterPause(action) {
  clearTimeout(timer);
  timer = setTimeout(action, PAUSE_MS);
}

/** @param {EventTarget | null} target */
const isWithin = (target) =>
  target instanceof Node && Boolean(shown?.link.contains(target) || shown?.box.contains(target));

/** @param {EventTarget | null} target */
function linkAt(target) {
  const link = target instanceof Element && target.closest("a[href]");
  return link instanceof HTMLAnchorElement && kindOf(link) ? link : undefined;
}

/**
 * A finger's first tap previews. Its second, a click or the Enter key follows the link.
 * @param {Event} event
 */
function tap(event) {
  const link = isTouch && event.isTrusted && !isWithin(event.target) && linkAt(event.target);
  if (!link) return;
  event.preventDefault();
  event.stopPropagation();
  open(link, true);
}

/**
 * Only a mouse that moves counts, and not one that the page scrolls under.
 * @param {PointerEvent} event
 */
function hover({ pointerType, target, buttons }) {
  if (pointerType !== "mouse" || target === hovered) return;
  hovered = target;
  if (buttons || shown?.isHeld) return;
  if (isWithin(target)) return clearTimeout(timer);
  const link = linkAt(target);
  afterPause(() => (link ? open(link, false) : closePreview()));
}

/** @param {FocusEvent} event */
function focus({ target }) {
  if (isTouch || isWithin(target)) return;
  closePreview();
  const link = linkAt(target);
  if (link?.matches(":focus-visible")) afterPause(() => open(link, false));
}

/** Tab passes a preview by, and the down arrow goes into it. @param {KeyboardEvent} event */
function press(event) {
  const { key, shiftKey, target } = event;
  isTouch = false;
  if (key === "Escape") dismiss();
  if (!(shown && target instanceof Element)) return;
  const edge = shiftKey ? ".rb-preview > [tabindex]" : ".rb-preview [data-dismisses]";
  if (key === "Tab" && target.matches(edge)) {
    event.preventDefault();
    dismiss();
  } else if (key === "ArrowDown" && target === shown.link && enter()) {
    event.preventDefault();
    shown.isHeld = true;
  }
}

/** @param {PointerEvent} event */
function point({ pointerType, target }) {
  isTouch = pointerType !== "mouse";
  if (shown && isWithin(target)) shown.isHeld = true;
  else closePreview();
}

function keepBesideLink() {
  if (shown && !follow(shown.box, shown.link)) closePreview();
}

/** @param {Kind[]} given The first that covers a link previews it. */
export function listenForPreviews(given) {
  kinds = given;
  addEventListener("pointerdown", point);
  addEventListener("pointermove", hover);
  addEventListener("focusin", focus);
  addEventListener("keydown", press);
  addEventListener("resize", keepBesideLink);
  addEventListener("scroll", keepBesideLink, { capture: true, passive: true });
  // The theme follows a link from the body, so this must come before that.
  document.addEventListener("click", tap, true);
  delegate(document, "click", ".rb-preview :is(a[href], [data-dismisses])", () => shield());
  delegate(document, "click", ".rb-preview [data-dismisses]", dismiss);
  delegate(document, "click", "a[href]", closePreview);
}
