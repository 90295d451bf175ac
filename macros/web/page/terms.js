// Previews a game term's definition on a tap, a hover or keyboard focus.

import { delegate, element } from "./dom.js";
import { tr } from "./language.js";

const MARGIN = 12;

/** @type {{term: HTMLElement, preview: HTMLElement} | undefined} */
let previewed;
let closing = 0;

function closePreview() {
  previewed?.term.removeAttribute("aria-describedby");
  previewed?.preview.remove();
  previewed = undefined;
}

/** @param {HTMLElement} term */
function preview(term) {
  clearTimeout(closing);
  if (previewed?.term === term) return;
  closePreview();
  const more = element("a", "", tr("Glossary"));
  more.href = /** @type {HTMLAnchorElement} */ (term).href;
  more.tabIndex = -1;
  const box = element("span", "rb-preview", `${term.dataset.definition} `, more);
  box.id = "rb-preview";
  box.role = "tooltip";
  term.after(box);
  term.setAttribute("aria-describedby", box.id);
  const place = term.getBoundingClientRect();
  const widest = document.documentElement.clientWidth - box.offsetWidth - MARGIN;
  const fitsBelow = place.bottom + box.offsetHeight + MARGIN < innerHeight;
  box.style.left = `${Math.max(MARGIN, Math.min(place.left, widest))}px`;
  box.style.top = `${fitsBelow ? place.bottom + 4 : place.top - box.offsetHeight - 4}px`;
  previewed = { term, preview: box };
}

/**
 * A finger's tap previews; a mouse's click or the Enter key follows the link.
 * @param {HTMLElement} term
 * @param {Event} event
 */
function tap(term, event) {
  if (!touched) return;
  event.preventDefault();
  event.stopPropagation();
  preview(term);
}

let touched = false;

export function listenForTerms() {
  addEventListener("pointerdown", ({ pointerType, target }) => {
    touched = pointerType !== "mouse";
    if (!(target instanceof Element && target.closest(".rb-term, .rb-preview"))) closePreview();
  });
  addEventListener("keydown", ({ key }) => {
    touched = false;
    if (key === "Escape" || key === "Tab") closePreview();
  });
  addEventListener(
    "scroll",
    () => {
      const term = previewed?.term;
      closePreview();
      if (term?.matches(":focus-visible")) preview(term);
    },
    { passive: true },
  );
  delegate(document, "click", ".rb-term", tap, true);
  delegate(document, "focusin", ".rb-term", preview);
  delegate(document, "mouseover", ".rb-term", preview);
  delegate(document, "mouseover", ".rb-preview", () => clearTimeout(closing));
  delegate(document, "mouseout", ".rb-term, .rb-preview", () => {
    if (!touched) closing = setTimeout(closePreview, 250);
  });
}
