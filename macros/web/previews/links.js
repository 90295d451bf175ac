// Draws the preview of a link: its target's title and text, with a way there and a way to close it.

import { element } from "../page/dom.js";
import { tr } from "../page/language.js";
import { language, version } from "../page/site.js";
import { fitted } from "./fitting.js";
import { isLookUp } from "./look-ups.js";
import { passageAt } from "./passages.js";
import { fetchTarget } from "./targets.js";

/** @type {import("./previews.js").Kind} */
export const links = {
  covers: isLookUp,

  draw(link) {
    const title = element("p", "", element("b", "", link.textContent ?? ""));
    const text = element("div", "rb-passage", element("p", "", tr("Loading…")));
    text.tabIndex = 0;
    // Translators: In the preview of a link, the button that follows the link.
    const go = linkTo(link, "rb-button", tr("Go there"));
    const close = element("button", "rb-button", "×");
    Object.assign(close, { type: "button", ariaLabel: tr("Close this preview") });
    close.toggleAttribute("data-dismisses");
    const bar = element("div", "rb-preview-bar", title, go, close);
    const box = element("div", "rb-preview md-typeset", text, bar);
    Object.assign(box, { role: "dialog", ariaLabel: link.textContent, ariaBusy: "true" });
    return { box, filled: fill(link, box, title, text).catch(() => false) };
  },
};

/** @type {(link: HTMLAnchorElement, className: string, words: string) => HTMLElement} */
const linkTo = ({ href }, className, words) =>
  Object.assign(element("a", className, words), { href });

/**
 * @param {HTMLAnchorElement} link
 * @param {HTMLElement} box
 * @param {HTMLElement} title
 * @param {HTMLElement} text
 */
async function fill(link, box, title, text) {
  const { end, address } = await fetchTarget(new URL(link.href));
  const passage = passageAt(end, address);
  if (!passage) return false;
  // A page from a newer deployment, or in another language, must not run on this one's engine.
  const canRoll = end.dataset.version === version && end.dataset.language === language;
  const copy = fitted(passage.copy, address, canRoll);
  if (!(copy.textContent?.trim() || copy.querySelector("img, svg, video, audio"))) return false;
  const [name, page] = link.closest(".footnote-ref") ? [tr("Footnote")] : passage.titles;
  title.replaceChildren(element("b", "", name), page ? element("small", "", page) : "");
  text.replaceChildren(copy);
  if (passage.isCut) text.append(element("p", "", linkTo(link, "", tr("Read the rest"))));
  text.lang = end.closest("[lang]")?.getAttribute("lang") ?? "";
  text.dir = end.closest("[dir]")?.getAttribute("dir") ?? "";
  if (text.dir === "rtl") import("../page/directions.js").then((each) => each.default());
  if (end.dataset.plans) box.dataset.plans = end.dataset.plans;
  Object.assign(box, { ariaLabel: name, ariaBusy: null });
  return true;
}
