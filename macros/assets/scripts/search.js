// Makes search put the reader's own game first, and lead to the rule itself.

import { all, delegate } from "./dom.js";
import { root } from "./site.js";

/** A page's title heads its hits, and stands for the best of them. @param {HTMLElement} title */
function leadToRule(title) {
  const [own, best] = all("[data-md-score]", title.parentElement ?? title);
  if (!best || Number(own.dataset.mdScore) >= Number(best.dataset.mdScore)) return;
  if (!title.querySelector("h1 mark")) title.setAttribute("href", best.closest("a")?.href ?? "");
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

export function listenForSearch() {
  delegate(window, "click", "label[for=__search]", openWithoutTheBox);
  delegate(window, "click", ".md-search-result__item > a:first-child", leadToRule, true);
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
