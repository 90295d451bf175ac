// Makes, finds and scrolls to elements. Whatever is given as text stays text.

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(name, className, ...children) {
  const made = document.createElement(name);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => unknown} action
 */
export function button(label, action) {
  const made = element("button", "rb-button", label);
  made.type = "button";
  made.addEventListener("click", action);
  return made;
}

/**
 * Listens on an ancestor, so that elements can come and go.
 * @param {EventTarget} parent
 * @param {string} type
 * @param {string} selector
 * @param {(target: HTMLElement, event: Event) => unknown} handler
 * @param {boolean} [capture]
 */
export function delegate(parent, type, selector, handler, capture = false) {
  const listener = (/** @type {Event} */ event) => {
    const target = event.target instanceof Element && event.target.closest(selector);
    if (target) handler(/** @type {HTMLElement} */ (target), event);
  };
  parent.addEventListener(type, listener, capture);
}

/**
 * @param {string} selector
 * @param {ParentNode} [parent]
 * @returns {HTMLElement[]}
 */
export function all(selector, parent = document) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/** A first tap can fetch the other scripts while the page is still coming. */
export const parsed = new Promise((done) => {
  if (document.readyState !== "loading") done(true);
  else document.addEventListener("readystatechange", done, { once: true });
});

/** @param {() => unknown} action */
export function afterPaint(action) {
  if (document.hidden) setTimeout(action);
  else requestAnimationFrame(() => setTimeout(action));
}

/** No smooth scroll takes longer. */
const GLIDE_MS = 1000;
/** @type {{target: Element | null | undefined, at: number} | undefined} */
let lastReveal;

/**
 * Any other scroll stops a smooth one short, so this takes that up again.
 * @param {number} since When the reader last did anything. What they have left is left alone.
 */
export function resumeReveal(since) {
  const { target, at = 0 } = lastReveal ?? {};
  if (at >= since && performance.now() - at < GLIDE_MS) reveal(target);
}

/** @param {Element | null | undefined} target */
export function reveal(target) {
  lastReveal = { target, at: performance.now() };
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  target?.scrollIntoView({ block: "nearest", behavior: calm ? "auto" : "smooth" });
}
