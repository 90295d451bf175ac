// Makes Back close whatever covers the page: a sheet, a preview, the tray, the search or the menu.
// Each gets an entry in the history. One that is closed in another way leaves its entry to be used
// again or passed over, since going back from a script would race the reader's next link.

import {
  addEntry,
  entryNotes,
  isBetweenPages,
  noteOnEntry,
  watchHistory,
} from "../theme/history.js";
import { CLOSERS } from "../theme/markup.js";
import { searchDialogClosers, watchSearchDialog } from "../theme/search.js";
import { all } from "./dom.js";

let coverCount = 0;

/** The controls that close the open ones, from the lowest cover to the highest. */
export function closers() {
  const selectors = [
    ".rb-play [data-leaves]:not(.rb-dock *)",
    ".rb-character-toggle[data-closes]",
    ".rb-tray-toggle[aria-expanded=true]",
    ".rb-preview [data-closes]",
    ...CLOSERS,
    ".rb-overlay:not(.rb-dock *) [data-closes]",
    ".rb-dock:not([inert]) .rb-overlay [data-closes]",
  ];
  return [...selectors.flatMap((each) => all(each)), ...searchDialogClosers()];
}

/** Called when one may have opened or closed. */
export function noteCovers() {
  if (isBetweenPages()) return;
  const [before, { depth = 0, stack = String(Math.random()) }] = [coverCount, entryNotes()];
  coverCount = closers().length;
  if (coverCount <= before || coverCount <= depth) return;
  noteOnEntry({ stack, depth });
  addEntry({ depth: depth + 1 });
}

/** @param {import("../theme/history.js").Entry} from */
function stepThroughCovers(from) {
  const { stack, depth = 0 } = entryNotes();
  // A link to the present address is told as a move too, but to the same entry.
  if (!stack || stack !== from.notes.stack || depth === from.notes.depth) return false;
  // A tool may have changed the address since, and the reader may have scrolled.
  noteOnEntry({ hasMoved: from.notes.hasMoved }, from.address);
  // Any sooner, and the browser would scroll to where the page was when the cover opened.
  setTimeout(() => {
    if (entryNotes().stack === stack) history.scrollRestoration = from.restores;
  });
  const top = closers().at(-1);
  if (depth > (from.notes.depth ?? 0)) history.forward();
  else if (top) top.click();
  else history.go(-depth - 1);
  return true;
}

export function listenForCovers() {
  watchHistory(stepThroughCovers);
  for (const type of ["rb-drawn", "change"]) addEventListener(type, noteCovers);
  watchSearchDialog(noteCovers);
}
