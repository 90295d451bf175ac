// Dice in prose. The result opens under the block that holds them, and covers nothing.

import { button, delegate, element, reveal } from "./dom.js";
import { ask } from "./engine.js";
import { record } from "./log.js";
import { announce } from "./status.js";

/** @param {HTMLElement} dice */
function panelFor(dice) {
  const block = dice.closest(".rb-scroll, table, dl") ?? dice.closest("p, li, div") ?? dice;
  const inside = block.matches("li, div:not(.rb-scroll)");
  const existing = inside ? block.lastElementChild : block.nextElementSibling;
  if (existing?.matches(".rb-inline")) return existing;
  const panel = element("div", "rb-inline");
  block.insertAdjacentElement(inside ? "beforeend" : "afterend", panel);
  return panel;
}

/** @param {HTMLElement} dice */
async function roll(dice) {
  const { roll: expression, seed } = dice.dataset;
  dice.ariaBusy = "true";
  const reply = await ask("dice", () => ({ expression, seed: seed ? Number(seed) : null }));
  dice.ariaBusy = "false";
  const panel = panelFor(dice);
  if (reply.html) panel.innerHTML = reply.html;
  else panel.replaceChildren(element("p", "rb-error", reply.error ?? ""));
  const close = button("×", () => {
    panel.remove();
    dice.focus();
  });
  close.ariaLabel = "Close this result";
  panel.append(close);
  announce(reply.announce ?? reply.error ?? "");
  if (reply.log) record(reply.log);
  reveal(panel);
}

export function listenForDice() {
  delegate(document, "click", "button.rb-dice", roll);
}
