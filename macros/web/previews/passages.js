// Copies from a page the part that an address names: all its text, a section, or one block.

import { all } from "../page/dom.js";
import { CONTROL_LINKS } from "../theme/markup.js";
import { anchorOf } from "./targets.js";

const HEADINGS = "h1, h2, h3, h4, h5, h6";
const BLOCKS = `${HEADINGS}, p, li, dt, dd, tr, table, ul, ol, pre, blockquote, details, figure, div,
  section, rb-embed, rb-tool`;
/** A longer passage is cut at the end of a block, since laying it all out would take a while. */
const MOST_LETTERS = 20_000;

/** @param {Element} heading */
function wordsOf(heading) {
  const copy = /** @type {Element} */ (heading.cloneNode(true));
  for (const mark of all(".headerlink", copy)) mark.remove();
  return copy.textContent?.trim() ?? "";
}

/** A node and those after it. @param {Node | null} first @param {(each: Element) => boolean} ends */
function runFrom(first, ends) {
  const run = [];
  for (let node = first; node && !(node instanceof Element && ends(node)); node = node.nextSibling)
    run.push(node);
  return run;
}

/** An anchor with no words of its own marks what follows. @param {Element} target */
function blockOf(target) {
  const block = target.closest(`:is(${BLOCKS}):not(.md-typeset):is(.md-typeset *)`) ?? target;
  const isBare = !block.textContent?.trim() && !block.matches("img, :has(img)");
  return (isBare && block.nextElementSibling) || block;
}

/** What is under a heading. An embed may start with the next one. @param {Element} heading */
function sectionOf(heading) {
  const ends = (/** @type {Element} */ each) => {
    const start = each.matches(".rb-embed") ? each.firstElementChild : each;
    if (each.matches("rb-page, .footnotes, .footnotes-sep, .footnote")) return true;
    return Boolean(start?.matches(HEADINGS) && start.tagName <= heading.tagName);
  };
  return runFrom(heading.nextSibling, ends);
}

/** A copy of a block's parent, holding only these. @param {Element} parent @param {Node[]} nodes */
function within(parent, ...nodes) {
  const copy = /** @type {Element} */ (parent.cloneNode());
  copy.append(...nodes.map((each) => each.cloneNode(true)));
  return copy;
}

/** A block, with as much round it as it needs to make sense. @param {Element} block */
function alone(block) {
  const parent = block.parentElement ?? block;
  if (block.matches(":is(.footnotes, .footnote) li")) return [...block.childNodes];
  if (block.matches("rb-catalogue li, rb-catalogue details")) {
    return all("details > :not(summary)", block);
  }
  if (block.matches("dt")) {
    return [within(parent, block, ...runFrom(block.nextSibling, (each) => each.matches("dt")))];
  }
  if (block.matches("li")) {
    const list = within(parent, block);
    const first = Number(parent.getAttribute("start") ?? 1);
    list.setAttribute("start", `${first + [...parent.children].indexOf(block)}`);
    return [list];
  }
  const table = block.matches("tbody > tr") && block.closest("table");
  return [table ? within(table, ...all(":scope > thead", table), within(parent, block)) : block];
}

/** @param {Node[]} nodes @param {Document} page */
function copied(nodes, page) {
  const copy = page.createDocumentFragment();
  let letters = 0;
  for (const node of nodes) {
    if (letters > MOST_LETTERS && node instanceof Element) return { copy, isCut: true };
    letters += copy.appendChild(node.cloneNode(true)).textContent?.length ?? 0;
  }
  return { copy, isCut: false };
}

/**
 * Its titles are its own, and then its page's if that is another. An anchor that the page lacks
 * leads to its top, and the top of the page that is being read gives nothing.
 * @param {HTMLElement} end The `<rb-page>` of the page.
 * @param {URL} address
 */
export function passageAt(end, address) {
  const [page, anchor] = [end.ownerDocument, anchorOf(address)];
  const text = end.closest(".md-typeset") ?? page.body;
  const title = text.querySelector("h1");
  const name = title ? wordsOf(title) : page.title;
  const named = CSS.escape(anchor);
  const target = anchor && text.querySelector(`[id="${named}"], a[name="${named}"]`);
  const block = target && blockOf(target);
  if (!block || block === title) {
    if (page === document) return undefined;
    const whole = runFrom(text.firstChild, (each) => each === end);
    // The page's title is left out, and so is a heading that only says it again.
    const [, second] = all(`:scope > :not(${CONTROL_LINKS})`, text);
    const echo = second?.matches(HEADINGS) && wordsOf(second) === name && second;
    const rest = whole.filter((each) => each !== title && each !== echo);
    return { titles: [name], ...copied(rest, page) };
  }
  const isHeading = block.matches(HEADINGS);
  const own = isHeading ? wordsOf(block) : block.getAttribute("data-linkable");
  const titles = own && own !== name ? [own, name] : [name];
  return { titles, ...copied(isHeading ? sectionOf(block) : alone(block), page) };
}
