// Measures what was gathered, and marks what must shrink, stay whole or start a page.

/** A block up to this share of a page stays whole. A taller one would leave too large a gap. */
const SMALL = 0.45;
/** A card is worth a larger gap. */
const CARD = 0.7;
/** A part of this many pages starts a new one. */
const LONG = 2;
/** An introduction of up to this many pixels, about three lines, stays with what follows it. */
const INTRODUCTION = 70;
const INTRODUCED = "table, figure, .rb-figure, .rb-random, .rb-printed";
const BLOCKS = `${INTRODUCED}, pre, blockquote, rb-catalogue li`;
const CARDS =
  "rb-tool, .rb-beat, .rb-stat-block, .rb-card, .admonition, details:not(rb-tool *), tr";

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** @param {Element} element */
const heightOf = (element) => element.getBoundingClientRect().height;

/** Waits for the images, and leaves the words of each that did not come. */
async function loadImages() {
  const images = [...document.images];
  await Promise.allSettled(images.map((image) => image.decode()));
  const missing = images.filter((image) => !image.naturalWidth && image.src);
  for (const image of missing) image.replaceWith(image.closest(".rb-pdf-logo") ? "" : image.alt);
  return [...new Set(missing.map((image) => image.src))];
}

/**
 * Scales down each table that is too wide for its place.
 * All are measured before any is changed, so that the book is laid out only once a round.
 */
function narrowTables() {
  let tables = all(".rb-pdf-text table:not(table table)");
  for (let round = 0; round < 4 && tables.length; round++) {
    const wide = tables
      .map((table) => {
        const [box, place] = [table, table.parentElement ?? table].map((each) =>
          each.getBoundingClientRect(),
        );
        const over = Math.max(box.right - place.right, place.left - box.left);
        return { table, over, ratio: 1 - (over + 1) / box.width };
      })
      .filter(({ over, ratio }) => over > 0.5 && ratio > 0);
    for (const { table, ratio } of wide) {
      table.style.zoom = String(Number(table.style.zoom || 1) * ratio);
    }
    tables = wide.map(({ table }) => table);
  }
}

/** @param {number} page */
function markBreaks(page) {
  /** @type {[HTMLElement, string, string][]} */
  const marks = [];
  for (const block of all(`${BLOCKS}, ${CARDS}`)) {
    const isWhole = heightOf(block) <= page * (block.matches(CARDS) ? CARD : SMALL);
    marks.push([block, "break-inside", isWhole ? "avoid" : "auto"]);
    const before = /** @type {HTMLElement | null} */ (block.previousElementSibling);
    if (before?.matches("p") && heightOf(before) <= INTRODUCTION) {
      const leads =
        block.matches(INTRODUCED) ||
        before.previousElementSibling?.matches("h1, h2, h3, h4, h5, h6") ||
        /[:：]\s*$/.test(before.textContent ?? "");
      if (leads) marks.push([before, "break-after", "avoid"], [before, "break-inside", "avoid"]);
    }
  }
  for (const part of all(".rb-pdf-text > .rb-pdf-part")) {
    if (heightOf(part) > page * LONG) marks.push([part, "break-before", "page"]);
  }
  for (const [element, property, value] of marks) element.style.setProperty(property, value);
}

/**
 * Shrinks what is meant for one page and runs only a little over it.
 * @param {HTMLElement} element
 * @param {number} page
 */
function squeeze(element, page) {
  for (let zoom = 1; zoom > 0.74; zoom -= 0.04) {
    element.style.zoom = String(zoom);
    if (heightOf(element) < page * 0.98) return;
  }
  element.style.zoom = "";
}

/** @param {number} page */
function setContents(page) {
  const [contents] = all(".rb-pdf-contents");
  if (heightOf(contents) < page * 0.98) return;
  contents.dataset.columns = "2";
  if (heightOf(contents) > page * 3 && innerWidth > 600) contents.dataset.columns = "3";
  squeeze(contents, page);
}

/**
 * @param {number} page The height of a page within its margins.
 * @returns {Promise<string[]>} The addresses of the images that are missing.
 */
export default async function fit(page) {
  const missing = await loadImages();
  await document.fonts.ready;
  setContents(page);
  narrowTables();
  for (const sheet of all(".rb-pdf-chapter:has(> article > .rb-cheat-sheet)")) {
    sheet.classList.add("rb-pdf-sheet");
    squeeze(sheet, page);
  }
  markBreaks(page);
  return missing;
}
