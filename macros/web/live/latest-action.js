// Shows what someone has done the moment that it arrives, on any page and with no engine.

import { all } from "../page/dom.js";
import { toast } from "../page/status.js";

const IN_SIGHT = "rb-tool[data-save]:not(.rb-character-panel:not([data-open]) *)";
const LATEST = ":scope:not(:has(> .rb-unopened)) :is(.rb-said, .rb-foot .rb-last > :first-child)";

/**
 * They stand as the game's latest line, until the engine has checked the action and drawn it.
 * @param {string} save
 * @param {string} says
 */
export function showWords(save, says) {
  const tools = all(IN_SIGHT).filter((tool) => tool.dataset.save === save);
  const lines = tools.flatMap((tool) => all(LATEST, tool));
  // A new node would have the styles of the whole board looked at again.
  for (const line of lines) (line.firstChild ?? line).textContent = says;
  if (!lines.length) toast(says);
}
