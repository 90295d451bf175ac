// Puts a bench in the page, under the tool that it was opened from. A page has one at a time.

import { all, element } from "../page/dom.js";
import { unfoldTo } from "../page/folds.js";
import { shield } from "../page/gestures.js";
import { tr } from "../page/language.js";
import { warn } from "../page/status.js";
import { readForm } from "../tool/forms.js";
import { Bench } from "./bench.js";
import { IN_THE_TAB, Keeping } from "./keeping.js";
import { unpacked } from "./links.js";

/** A bench's anchor is its tool's, then this, and then a key if the tool has several rules. */
const MARK = "--bench";

customElements.define("rb-bench", Bench);

/** Opens a tool's rule, with any change that this tab has made to it. @param {HTMLElement} button */
export async function openUnder(button) {
  const tool = /** @type {HTMLElement} */ (button.closest("rb-tool"));
  const { bench: key, rule } = button.dataset;
  const anchor = tool.id + MARK + (key ? `-${key}` : "");
  // A sheet offers its rolls in a menu, which would cover the bench.
  all(".rb-overlay [data-closes]", tool)[0]?.click();
  const open = document.getElementById(anchor);
  if (open) return arriveAt(open);
  const [form] = /** @type {HTMLFormElement[]} */ (all("[data-form=inputs]", tool));
  const fresh = {
    opened: { preset: rule ?? tool.dataset.preset ?? "" },
    inputs: form ? readForm(form) : {},
  };
  await place(anchor, new Keeping(anchor).last?.drafts ?? fresh);
}

export async function openFromLink() {
  const { search } = location;
  const query = new URLSearchParams(search);
  const [text, at] = [query.get("bench") ?? "", query.get("at") ?? ""];
  const anchor = at.includes(MARK) ? at : `rule${MARK}`;
  const { last } = new Keeping(anchor);
  // The tab's copy has the last few keys, which the address may not.
  const isOwn = last?.search === search || text === IN_THE_TAB;
  const drafts = isOwn ? last?.drafts : await unpacked(text);
  if (drafts) return location.search === search && place(anchor, drafts);
  const says =
    text === IN_THE_TAB
      ? tr("That rule was too long for a link, so only the tab that it was written in has it.")
      : tr("This link to a rule could not be read. It may have been cut short.");
  warn("bench", says);
}

/**
 * A link opens at the top of the page if its tool is no longer there.
 * @param {string} anchor
 * @param {import("./links.js").Drafts} drafts
 */
async function place(anchor, drafts) {
  const tool = document.getElementById(anchor.slice(0, anchor.lastIndexOf(MARK)));
  const above = tool?.closest(".rb-inline") ?? tool;
  // Styles that are in the bench go with it, and the theme does not take them out of the head.
  const styles = element("link", "");
  Object.assign(styles, { rel: "stylesheet", href: new URL("bench.css", import.meta.url) });
  const bench = Object.assign(new Bench(), { id: anchor, hidden: true });
  bench.append(styles);
  for (const other of all("rb-bench")) other.remove();
  if (above && !above.closest(".rb-dock")) above.after(bench);
  else (all(".md-typeset h1")[0] ?? all("rb-page")[0]).after(bench);
  await new Promise((loaded) => (styles.onload = styles.onerror = loaded));
  if (!bench.isConnected) return;
  bench.open(drafts, tool);
  arriveAt(bench);
}

/** @param {HTMLElement} bench */
function arriveAt(bench) {
  shield();
  unfoldTo(bench);
  bench.scrollIntoView({ block: "start", behavior: "instant" });
  bench.focus({ preventScroll: true });
}
