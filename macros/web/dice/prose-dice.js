// Rolls the dice in prose. The result opens under the block that holds them, and covers nothing.

import { ask, replay } from "../engine/engine.js";
import { all, button, delegate, element, reveal } from "../page/dom.js";
import { shield } from "../page/gestures.js";
import { tr } from "../page/language.js";
import { announce } from "../page/status.js";
import { TABLE_SCROLLER } from "../theme/markup.js";
import { loadTools } from "../tool/loading.js";
import { handOver, rollByPlan, spoken } from "./planned-rolls.js";

const SCROLLERS = `.rb-scroll, ${TABLE_SCROLLER}`;

/** Each block's last tap, which a slower answer to an earlier one must not replace. */
const latest = new WeakMap();

/** @param {HTMLElement} dice */
const blockOf = (dice) =>
  dice.closest(SCROLLERS) ?? dice.closest("table, dl") ?? dice.closest("p, li, div") ?? dice;

/** @param {HTMLElement} dice */
function panelFor(dice) {
  const block = blockOf(dice);
  const inside = block.matches(`li, div:not(${SCROLLERS})`);
  const existing = inside ? block.lastElementChild : block.nextElementSibling;
  if (existing?.matches(".rb-inline")) return existing;
  const panel = element("div", "rb-inline");
  block.insertAdjacentElement(inside ? "beforeend" : "afterend", panel);
  return panel;
}

/**
 * @param {Element} panel
 * @param {HTMLElement} dice
 */
function addCloseButton(panel, dice) {
  const close = button("×", () => {
    panel.remove();
    dice.focus();
  });
  close.ariaLabel = tr("Close this result");
  panel.append(close);
}

/** Opens the tool that one of the book's phrases stands for. @param {HTMLElement} dice */
function openTool(dice) {
  const { opens = "", phrase: _, ...settings } = dice.dataset;
  let tool = document.getElementById(opens);
  if (!tool) {
    tool = Object.assign(document.createElement("rb-tool"), { id: opens });
    Object.assign(tool.dataset, settings);
    const panel = panelFor(dice);
    panel.replaceChildren(tool);
    addCloseButton(panel, dice);
  }
  return /** @type {import("../tool/tool.js").Tool} */ (tool);
}

/** A shared link may be for such a tool, which is not in the page until it is opened. */
export function openLinkedTool() {
  const id = new URLSearchParams(location.search).get("tool");
  for (const dice of all("[data-opens]")) if (dice.dataset.opens === id) openTool(dice);
}

/** Fills in another tool on the page, as a link to it would. @param {HTMLElement} button */
async function fillTool(button) {
  if (!(await loadTools())) return;
  const { search, hash } = new URL(button.dataset.fills ?? "", location.href);
  const tool = /** @type {import("../tool/tool.js").Tool | null} */ (
    document.getElementById(hash.slice(1))
  );
  return tool?.open(search).then(() => tool.scrollIntoView({ block: "start" }));
}

/**
 * @param {HTMLElement} dice
 * @param {import("../engine/engine.js").Reply} reply
 */
function showUnder(dice, { html, error = "" }) {
  const panel = panelFor(dice);
  if (html) panel.innerHTML = html;
  else panel.replaceChildren(element("p", "rb-error", error));
  addCloseButton(panel, dice);
  reveal(panel);
  return panel;
}

/** @param {HTMLElement} dice */
async function roll(dice) {
  const { roll: expression = "", seed, opens } = dice.dataset;
  if (opens) return (await loadTools()) && openTool(dice).roll();
  const tap = Symbol();
  latest.set(blockOf(dice), tap);
  const { faces = [], html } = rollByPlan(expression, dice) ?? {};
  const request = () => ({ expression, faces, seed: seed ? Number(seed) : null });
  if (html) {
    const panel = showUnder(dice, { html });
    announce(spoken(panel));
    handOver("", panel, () => replay("dice", request));
    return;
  }
  dice.ariaBusy = "true";
  const [reply, { record }] = await Promise.all([ask("dice", request), import("../main.js")]);
  dice.ariaBusy = "false";
  if (latest.get(blockOf(dice)) === tap) showUnder(dice, reply);
  announce(reply.announce ?? reply.error ?? "");
  if (reply.log) record(reply.log);
  loadTools();
}

export function listenForDice() {
  delegate(document, "click", "[data-fills]", (button) => shield(fillTool(button)));
  delegate(document, "click", "button.rb-dice", (dice) => shield(roll(dice)));
}
