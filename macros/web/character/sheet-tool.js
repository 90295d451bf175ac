// Makes a sheet's `<rb-tool>` for the panel, whose links lead where they do on its own page.

import { all, element } from "../page/dom.js";
import { tr } from "../page/language.js";

/** The links to copy and to scan, which the engine writes from the page that it is in. */
const ADDRESSES = ["data-link", "data-qr"];

/** @param {import("./own-sheets.js").OwnSheet} sheet */
export function toolFor({ game, tool, save, formerly, preset, home }) {
  const [page, anchor] = home.split("#");
  const made = document.createElement("rb-tool");
  // The page that it is shown over may have a use for its own anchor.
  made.id = `rb-panel-${anchor}`;
  Object.assign(made.dataset, { game, tool, save, formerly, preset, home });
  made.append(element("div", "rb-unopened rb-notice", tr("Opening your saved game…")));
  made.addEventListener("rb-drawn", () => {
    for (const name of ADDRESSES) {
      for (const each of all(`[${name}]`, made)) {
        const written = each.getAttribute(name)?.replaceAll(made.id, anchor) ?? "";
        each.setAttribute(name, new URL(written, location.origin + page).href);
      }
    }
  });
  return made;
}
