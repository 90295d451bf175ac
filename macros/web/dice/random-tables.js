// Makes a random table's first rolls, marks the rows that it rolled, and fills in their chances.

import { all, delegate, reveal } from "../page/dom.js";
import { shield, steadily } from "../page/gestures.js";
import { announce } from "../page/status.js";
import { loadTools } from "../tool/loading.js";
import { handOver, rollByPlan, spoken } from "./planned-rolls.js";

/** Each roller's last tap, which a slower answer to an earlier one must not replace. */
const lastTaps = new WeakMap();

/** @param {HTMLElement} table */
function update(table) {
  // A cell may hold a table of its own.
  const own = (/** @type {string} */ selector) =>
    all(selector, table).filter((each) => each.closest(".rb-random") === table);
  const marks = own("[data-marks]")[0]?.dataset.marks?.split(" ") ?? [];
  for (const marked of own("[aria-current]")) marked.ariaCurrent = null;
  // Each is an entry's number, and then its column if only one is meant.
  const cells = own("[data-entry]").filter(({ dataset }) => {
    const [entry, column] = (dataset.entry ?? "").split(":");
    return marks.some((mark) => {
      const [rolled, only] = mark.split(":");
      return rolled === entry && (!only || !column || only === column);
    });
  });
  for (const cell of cells) {
    const row = cell.parentElement;
    const isWhole = row?.matches("tr") && all(":scope > *", row).every((c) => cells.includes(c));
    (isWhole && row ? row : cell).ariaCurrent = "true";
  }
  const chances = own("[data-chances]")[0]?.dataset.chances;
  if (!chances) return;
  const printed = JSON.parse(chances);
  for (const label of own(".rb-chance")) label.textContent = printed[label.dataset.of ?? ""] ?? "";
}

/**
 * A plan is for the roller as it was built, so one that is marked as changed waits for the engine.
 * @param {HTMLElement} roller
 * @param {Event} event
 */
function rollAtOnce(roller, event) {
  const { submitter, target: form } = /** @type {SubmitEvent & {target: Element}} */ (event);
  const isLinked = new URLSearchParams(location.search).get("tool") === roller.id;
  if (submitter?.getAttribute("value") !== "go" || isLinked) return;
  const { faces, html } = rollByPlan(`#${roller.id}`, roller) ?? {};
  if (!faces) return;
  event.preventDefault();
  event.stopPropagation();
  lastTaps.set(roller, faces);
  const resume = async () => {
    if (!(await loadTools())) return {};
    customElements.upgrade(roller);
    const tool = /** @type {import("../tool/tool.js").Tool} */ (roller);
    return tool.exchange.resume(faces, Boolean(html), () => lastTaps.get(roller) === faces);
  };
  if (!html) return shield(resume());
  steadily(() => {
    all(".rb-result", form)[0]?.remove();
    form.insertAdjacentHTML("beforeend", html);
  });
  const [result] = all(".rb-result", form);
  roller.dispatchEvent(new Event("rb-drawn", { bubbles: true }));
  announce(spoken(result));
  shield();
  reveal(result);
  handOver(`${JSON.parse(roller.dataset.preset ?? "{}").title}: `, result, resume);
}

export function listenForRandomTables() {
  const roller = "rb-tool[data-tool=table]:not([data-changed])";
  delegate(document, "submit", roller, rollAtOnce, true);
  delegate(document, "input", roller, (each) => each.toggleAttribute("data-changed", true), true);
  delegate(document, "rb-drawn", ".rb-random", update);
}
