// Makes an element match new HTML in place, so that focus, scroll and open folds are kept.

import { all } from "../page/dom.js";

/** @typedef {(control: Element) => boolean} IsEdited Whether the reader's own must stand. */

/** What may need a change even where the markup is the same. */
const LIVE = "input, select, textarea, .rb-faces";
/** The rows of dice that have just been rolled. @type {WeakSet<Element>} */
const rolled = new WeakSet();

/**
 * @param {Element} target
 * @param {string} html Markup from the engine, which has escaped all text in it.
 * @param {IsEdited} isEdited
 * @param {boolean} isRoll Whether dice tumble even if they repeat the last.
 */
export function morph(target, html, isEdited, isRoll) {
  const template = document.createElement("template");
  template.innerHTML = html;
  if (isRoll) for (const faces of all(".rb-faces", template.content)) rolled.add(faces);
  morphChildren(target, template.content, isEdited);
}

/** @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  // Only our own classes count, since the theme adds one to whatever has focus.
  const kind = /(?:^|\s)(rb-\S*)/.exec(node.getAttribute("class") ?? "")?.[1];
  return `${node.nodeName} ${node.getAttribute("data-key") ?? kind}`;
}

/**
 * @param {Element} parent
 * @param {ParentNode} wanted
 * @param {IsEdited} isEdited
 */
function morphChildren(parent, wanted, isEdited) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const old of parent.childNodes) {
    const key = identity(old);
    const alike = spare.get(key);
    if (alike) alike.push(old);
    else spare.set(key, [old]);
  }
  const pairs = [...wanted.childNodes].map((node) => [spare.get(identity(node))?.shift(), node]);
  // Removing first means that a node which stays is never moved, which would take its focus.
  for (const unused of [...spare.values()].flat()) unused.remove();
  let place = parent.firstChild;
  for (const [old, node] of /** @type {[ChildNode | undefined, ChildNode][]} */ (pairs)) {
    if (old === place) place = old.nextSibling;
    else parent.insertBefore(old ?? node, place);
    if (old instanceof Element && node instanceof Element) morphElement(old, node, isEdited);
    else if (old && old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  }
}

/**
 * @param {Element} old
 * @param {Element} node
 * @param {IsEdited} isEdited
 */
function morphElement(old, node, isEdited) {
  if (node.hasAttribute("data-keep")) return;
  if (old.matches(".rb-faces") && !rolled.has(node) && old.isEqualNode(node)) return;
  if (old.isEqualNode(node) && !old.matches(LIVE) && !old.querySelector(LIVE)) return;
  const control = old.matches("input:not([type=file]), select, textarea");
  if ((control || old.matches(".rb-outcome")) && isEdited(old)) return;
  if (old instanceof HTMLDetailsElement && node instanceof HTMLDetailsElement) {
    const [before, now] = [old.dataset.open, node.dataset.open];
    if (now !== "insist" && (before === now || before === "insist")) node.open = old.open;
  }
  const { value, checked } = /** @type {HTMLInputElement} */ (node);
  for (const name of old.getAttributeNames()) {
    if (!node.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  // A new result is a new node, so that its dice tumble even if they repeat the last.
  if (old.matches(".rb-faces")) old.replaceChildren(...node.childNodes);
  else morphChildren(old, node, isEdited);
  if (control) {
    const input = /** @type {HTMLInputElement} */ (old);
    if (input.value !== value) input.value = value;
    if (checked !== undefined) input.checked = checked;
  }
}
