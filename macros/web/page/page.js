// Defines <rb-page>, which ends every page and so sets each one up, even one that is swapped in.

import { openLinkedBench } from "../bench/opening.js";
import { planFor } from "../dice/planned-rolls.js";
import { openLinkedTool } from "../dice/prose-dice.js";
import { startUnasked } from "../engine/engine.js";
import { closePreview } from "../previews/previews.js";
import { hasUnsaved } from "../storage/store.js";
import { notePageShown } from "../theme/history.js";
import { loadTools } from "../tool/loading.js";
import { forgetPageRulings, hasRulings, watchRulings } from "../tool/rulings.js";
import { noteCovers } from "./covers.js";
import { afterPaint, all } from "./dom.js";
import { rememberFolds } from "./folds.js";
import { steadily } from "./gestures.js";
import { watchLinks } from "./landing.js";
import { isReturn, language, version } from "./site.js";

const pageTools = () => all("rb-tool:not(.rb-dock *)");

export class Page extends HTMLElement {
  #connection = new AbortController();

  connectedCallback() {
    // A page from a newer deployment, or in another language, must not run on this one's engine.
    if (this.dataset.version !== version || this.dataset.language !== language) return reload();
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    if (all(".md-typeset :dir(rtl)").length) {
      import("./directions.js").then((directions) => directions.default());
    }
    notePageShown();
    dispatchEvent(new Event("rb-page"));
    // The theme has yet to scroll the page.
    afterPaint(noteCovers);
    rememberFolds(this, signal);
    const land = watchLinks(JSON.parse(this.dataset.moved ?? "{}"), signal);
    for (const notice of all("[data-assumes]")) showIfRuled(notice, signal);
    const needsPython = pageTools().some(({ id }) => !planFor(`#${id}`));
    if (needsPython) startUnasked();
    const settle = () => {
      if (!this.isConnected) return;
      openLinkedTool();
      land();
      openLinkedBench();
    };
    if ((needsPython || needsTools()) && !customElements.get("rb-tool")) loadTools().then(settle);
    else settle();
  }

  disconnectedCallback() {
    this.#connection.abort();
    closePreview();
    forgetPageRulings();
  }
}

function reload() {
  for (const tool of pageTools()) tool.inert = true;
  if (hasUnsaved()) import("../tools.js").then(({ reloadSafely }) => reloadSafely());
  else location.reload();
}

/** A tool with a plan has something to take up only from a link, or from before a reload. */
function needsTools() {
  const isResumed =
    (location.search || isReturn) && [...pageTools(), ...all("[data-opens]")].length;
  return isResumed || all(".rb-sort, rb-catalogue, rb-offline:not(.rb-dock *)").length;
}

/** @param {HTMLElement} notice That the page's figures assume no rulings. @param {AbortSignal} signal */
function showIfRuled(notice, signal) {
  const game = notice.dataset.assumes ?? "";
  const update = () => steadily(() => (notice.hidden = !hasRulings(game)));
  watchRulings(game, update, signal);
  update();
}
