// Draws the preview of a game term: its definition, which the link itself holds.

import { element } from "../page/dom.js";
import { tr } from "../page/language.js";

/** @type {import("./previews.js").Kind} */
export const terms = {
  covers: (link) => link.matches(".rb-term:not(.rb-preview *)"),

  draw(term) {
    const more = element("a", "", tr("Glossary"));
    more.href = term.href;
    more.tabIndex = -1;
    const text = element("p", "rb-definition", `${term.dataset.definition} `, more);
    const box = element("div", "rb-preview md-typeset", text);
    box.role = "tooltip";
    return { box };
  },
};
