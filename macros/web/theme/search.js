// Makes search put the reader's own game first, and lead to the rule itself.

import { all, delegate } from "../page/dom.js";
import { root } from "../page/site.js";

const SOUGHT = "rollbook-sought";

/** A page's title heads its hits, and stands for the best of them. @param {HTMLElement} title */
function leadToRule(title) {
  const [own, best] = all("[data-md-score]", title.parentElement ?? title);
  if (!best || Number(own.dataset.mdScore) >= Number(best.dataset.mdScore)) return;
  if (!title.querySelector("h1 mark")) title.setAttribute("href", best.closest("a")?.href ?? "");
}

/** Notes a hit's words for the page that it leads to. @param {HTMLElement} hit */
function followHit(hit) {
  const words = all("mark", hit).map((mark) => mark.textContent?.toLowerCase());
  const address = /** @type {HTMLAnchorElement} */ (hit).href;
  try {
    sessionStorage.setItem(SOUGHT, JSON.stringify({ address, words: [...new Set(words)] }));
  } catch {
    // The hit still leads to its heading.
  }
}

/** The words of the last hit, if it led to this address. @returns {string[]} */
export function soughtWords() {
  try {
    const { address, words } = JSON.parse(sessionStorage.getItem(SOUGHT) ?? "{}");
    return address === location.href ? words : [];
  } catch {
    return [];
  }
}

/**
 * Material holds the page still under a phone's search by moving it, which loses the reader's place
 * and a hit's. Our styles hold it instead, so this undoes that before anything is laid out.
 */
function refuseScrollLock() {
  const { body } = document;
  new MutationObserver(() => {
    body.removeAttribute("data-md-scrolllock");
    body.style.top = "";
  }).observe(body, { attributeFilter: ["data-md-scrolllock"] });
}

/** A phone's keyboard would stay up over the page. @param {HTMLElement} toggle */
function leaveClosedBox(toggle) {
  if (!toggle.matches(":checked")) all(".md-search__input")[0]?.blur();
}

/** Zensical's box is in a shadow root. @param {Event} event */
function isInSearchBox(event) {
  const [box] = event.composedPath();
  return box instanceof HTMLInputElement && ["query", "search"].includes(box.name);
}

/**
 * Zensical unticks this label's box after a hit is followed, which would open its search again.
 * @param {HTMLElement} _label
 * @param {Event} event
 */
function openWithoutTheBox(_label, event) {
  const [button] = all(".md-search__button");
  if (!button) return;
  event.preventDefault();
  button.click();
}

/** Zensical's search is a dialog in a shadow root. @type {Element | undefined} */
let dialog;

export const searchDialogClosers = () =>
  dialog?.matches(":not([inert])") ? all(".md-search__button") : [];

/** @param {() => void} listener Called when Zensical's search opens or closes. */
export function watchSearchDialog(listener) {
  addEventListener("focusin", (event) => {
    const [box] = event.composedPath();
    if (dialog || !(box instanceof HTMLInputElement) || box === event.target) return;
    dialog = box.closest("dialog[aria-label=Search]") ?? undefined;
    if (!dialog) return;
    new MutationObserver(listener).observe(dialog, { attributeFilter: ["inert"] });
    listener();
  });
}

export function listenForSearch() {
  delegate(window, "click", "label[for=__search]", openWithoutTheBox);
  delegate(window, "click", ".md-search-result__item > a:first-child", leadToRule, true);
  delegate(window, "click", "a.md-search-result__link", followHit, true);
  delegate(window, "change", "[data-md-toggle=search]", leaveClosedBox);
  refuseScrollLock();
  const channel = new BroadcastChannel(`rollbook-search:${root.pathname}`);
  const tell = () => {
    const [folder, ...rest] = location.pathname.slice(root.pathname.length).split("/");
    if (!document.hidden) channel.postMessage({ section: rest.length ? `${folder}/` : "" });
  };
  channel.onmessage = ({ data }) => data.asks && tell();
  for (const type of ["focusin", "input"]) {
    addEventListener(type, (event) => isInSearchBox(event) && tell(), true);
  }
}
