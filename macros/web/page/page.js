// <rb-page>: ends every page, so it hears of each one, even when Material swaps it in.

import { planFor } from "../dice/planned-rolls.js";
import { openLinkedTool } from "../dice/prose-dice.js";
import { startUnasked } from "../engine/engine.js";
import { hasUnsaved, watch } from "../storage/store.js";
import { notePageShown } from "../theme/history.js";
import { loadTools } from "../tool/loading.js";
import {
  forgetPageRulings,
  hasPageRulings,
  hasRulings,
  pageRulings,
  rulingsKey,
} from "../tool/rulings.js";
import { noteCovers } from "./covers.js";
import { afterPaint, all } from "./dom.js";
import { keepFolds, restoreFolds } from "./folds.js";
import { steadily } from "./gestures.js";
import { land } from "./landing.js";
import { language, version } from "./site.js";

const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
const isReturn = visit?.type !== "navigate";

export class Page extends HTMLElement {
  #connection = new AbortController();

  connectedCallback() {
    // A page from a newer deployment, or in another language, must not run on this one's engine.
    if (this.dataset.version !== version || this.dataset.language !== language) {
      for (const tool of all("rb-tool:not(.rb-dock *)")) tool.inert = true;
      if (hasUnsaved()) import("../tools.js").then(({ reloadSafely }) => reloadSafely());
      else location.reload();
      return;
    }
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    if (all(".md-typeset :dir(rtl)").length) {
      import("./directions.js").then((directions) => directions.default());
    }
    const here = location.pathname;
    notePageShown();
    // Material has yet to scroll the page.
    afterPaint(noteCovers);
    restoreFolds(this, here);
    signal.addEventListener("abort", () => keepFolds(this, here));
    const moved = new Map(Object.entries(JSON.parse(this.dataset.moved ?? "{}")));
    const arrive = () => location.pathname === here && land(moved);
    addEventListener("hashchange", arrive, { signal });
    // Material follows a link within the page without a hashchange.
    addEventListener(
      "click",
      ({ target }) => {
        const link = target instanceof Element && target.closest("a:not(.rb-term)");
        if (link instanceof HTMLAnchorElement && link.href === location.href) arrive();
      },
      { signal },
    );
    for (const notice of all("[data-assumes]")) {
      const game = notice.dataset.assumes ?? "";
      const update = () => {
        steadily(() => (notice.hidden = !hasRulings(game) && !hasPageRulings(game)));
      };
      watch(rulingsKey(game), update, signal);
      pageRulings.addEventListener(game, update, { signal });
      update();
    }
    const tools = all("rb-tool:not(.rb-dock *)");
    const needsPython = tools.some(({ id }) => !planFor(`#${id}`));
    if (needsPython) startUnasked();
    // A table has something to take up only from a link, or from before a reload.
    const isFresh = !location.search && !isReturn;
    const needsTools =
      needsPython || all(".rb-sort, rb-catalogue, rb-offline:not(.rb-dock *)").length;
    const settle = () => {
      if (!this.isConnected) return;
      openLinkedTool();
      arrive();
    };
    const isWanted = needsTools || (!isFresh && all("[data-opens]").length + tools.length);
    if (isWanted && !customElements.get("rb-tool")) loadTools().then(settle);
    else settle();
  }

  disconnectedCallback() {
    this.#connection.abort();
    forgetPageRulings();
  }
}
