// What every request says of a tool and its page.

import { usesRealDice } from "../dice/real-dice.js";
import { manifest } from "../page/manifest.js";
import { root } from "../page/site.js";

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
