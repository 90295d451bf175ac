// Tells a link that a reader looks something up by from one that they follow to get somewhere.

import { all } from "../page/dom.js";
import { root } from "../page/site.js";
import { CONTROL_LINKS, LEADING_LINKS } from "../theme/markup.js";

const FOR_GOING = `nav *, summary *, rb-catalogue *, rb-tool :not(.rb-result *), .rb-cards *,
  .rb-embed-source, [target], [download], ${CONTROL_LINKS}, ${LEADING_LINKS}`;
const FILE = /\.(?!html$)[a-z]\w{1,4}$/i;

/** @param {Node} node */
const letters = (node) => node.textContent?.replace(/[^\p{L}]/gu, "") ?? "";
/** @param {Node[]} nodes */
const length = (nodes) => nodes.reduce((sum, node) => sum + letters(node).length, 0);

/** @param {Element} block */
const isOnlyLinks = (block) => length(all("a", block)) === length([block]);

/** The link that an item or a row starts with, if it does. @param {Element} line */
function leaderOf(line) {
  const link = line.querySelector("a[href]");
  const isNumbered = line.matches("tr") && !line.firstElementChild?.contains(link);
  return link && !isNumbered && letters(line).startsWith(letters(link)) ? link : undefined;
}

/**
 * Whether a link heads a line of a list of contents: one that is mostly bare links, or whose lines
 * are most of the page.
 * @param {Element} link
 * @param {Element} text
 */
function isInContents(link, text) {
  const line = link.closest("li, tr");
  if (!line || leaderOf(line) !== link) return false;
  const items = all(":scope > li", line.parentElement ?? line);
  if (items.filter(isOnlyLinks).length > items.length / 2) return true;
  return length(all(":is(li, tr):not(li *)", text).filter(leaderOf)) > length([text]) / 2;
}

/** @param {HTMLAnchorElement} link */
export function isLookUp(link) {
  const { href, pathname, search, hash } = link;
  const isPage = href.startsWith(root.href) && !search && !FILE.test(pathname);
  const text = document.querySelector("rb-page")?.closest(".md-typeset");
  if (!(isPage && text?.contains(link)) || link.matches(FOR_GOING)) return false;
  if (link.closest(".footnote-ref")) return true;
  if (!link.textContent?.trim() || (pathname === location.pathname && !hash)) return false;
  // Such as “Next: Combat”, where the words are all in the link.
  const paragraph = link.closest("p:not(li > *, .rb-result *)");
  return !(paragraph && isOnlyLinks(paragraph)) && !isInContents(link, text);
}
