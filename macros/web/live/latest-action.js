// Shows what someone has done the moment that it arrives, on any page and with no engine.

import { all } from "../page/dom.js";
import { toast } from "../page/status.js";

const LATEST = ":scope:not(:has(> .rb-unopened)) :is(.rb-said, .rb-foot .rb-last > :first-child)";
const NEWS_MS = 5000;

/** The last action that had no tool to stand in. */
let lastNews = "";

/** Shows a roll or an action for a while, apart from the reader's own. @param {string} text */
export const showNews = (text) => toast(text, "news", NEWS_MS);

/**
 * Adds to the news of an action how its roll was worked out, which comes later.
 * @param {string} entry The roll log's, which ends with that.
 */
export function showWorking(entry) {
  const [first, ...rest] = entry.split("\n");
  if (first === lastNews && rest.length) showNews(`${first} ${rest.at(-1)}`);
}

/**
 * They stand as the game's latest line, until the engine has checked the action and drawn it.
 * @param {string} save
 * @param {string} says
 */
export function showWords(save, says) {
  const tools = all("rb-tool[data-save]").filter((tool) => tool.dataset.save === save);
  const lines = tools.flatMap((tool) => all(LATEST, tool));
  // A new node would have the styles of the whole board looked at again.
  for (const line of lines) (line.firstChild ?? line).textContent = says;
  lastNews = lines.length ? "" : says;
  if (lastNews) showNews(says);
}
