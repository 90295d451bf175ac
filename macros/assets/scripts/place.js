// What every request says of a tool and its page.

import { manifest } from "./manifest.js";
import { usesRealDice } from "./real-dice.js";
import { root } from "./site.js";

/** @param {HTMLElement} tool */
export function placeOfTool({ id, dataset }) {
  const rules = "ruled" in dataset ? new URL(`${dataset.game}/`, root).href : null;
  return {
    tool: dataset.tool,
    page: { rules, flat: manifest.flat, anchor: id },
    // Parsed here, a key such as 0 would move ahead of the others.
    preset_text: dataset.preset ?? "",
    real_dice: usesRealDice(),
  };
}
