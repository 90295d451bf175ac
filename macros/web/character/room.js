// Makes room in the page for the panel, and keeps the reader's place in the text as that reflows.

import { all } from "../page/dom.js";
import { HEADER } from "../theme/markup.js";

const BLOCKS = ".md-typeset:not(.rb-dock) :is(h1, h2, h3, h4, p, li, tr, rb-tool)";

/** Where the panel is beside the text, and not over it. The styles have the same width. */
export const wide = matchMedia("(min-width: 60em)");

/** How far down the screen the theme's header reaches. */
export const headerBottom = () => Math.max(0, all(HEADER)[0]?.getBoundingClientRect().bottom ?? 0);

/** @param {boolean} isWanted */
export function makeRoom(isWanted) {
  const { classList } = document.documentElement;
  if (classList.contains("rb-has-panel") === isWanted) return;
  const top = headerBottom();
  const held = scrollY ? all(BLOCKS).find((each) => each.getBoundingClientRect().top >= top) : null;
  const before = held?.getBoundingClientRect().top ?? 0;
  classList.toggle("rb-has-panel", isWanted);
  if (held) scrollBy({ top: held.getBoundingClientRect().top - before, behavior: "instant" });
}
