// Rolls by a page's plans until the engine is up, which then replays each roll for the log.

import { isComing, isReady, start } from "../engine/engine.js";
import { afterPaint, all } from "../page/dom.js";
import { loadTools } from "../tool/loading.js";
import { follow } from "./plans.js";

/** @type {WeakMap<Element, Record<string, import("./plans.js").Step[]>>} */
const read = new WeakMap();

/**
 * @param {string} key An expression, or `#` and the id of a table's roller.
 * @param {HTMLElement} [roller] One in a preview has the plans of the page that it comes from.
 */
export function planFor(key, roller) {
  const page = roller?.closest("[data-plans]") ?? all("rb-page[data-plans]")[0];
  if (!page) return undefined;
  const plans = read.get(page) ?? JSON.parse(page.getAttribute("data-plans") ?? "");
  read.set(page, plans);
  return Object.hasOwn(plans, key) ? plans[key] : undefined;
}

/**
 * Rolls at once, if that is both possible and needed. Only the engine can follow a seed.
 * @param {string} key
 * @param {HTMLElement} roller
 */
export function rollByPlan(key, roller) {
  const plan = !isReady() && !("seed" in roller.dataset) && planFor(key, roller);
  return plan ? follow(plan) : undefined;
}

/** A result's verdict, as a screen reader should say it. @param {Element} result */
export function spoken(result) {
  const [headline, detail] = all(".rb-verdict > *", result).map((each) => each.textContent ?? "");
  return `${headline.replace(/\s+/g, " ").trim()} (${detail})`;
}

/**
 * Has the engine replay a roll that is on screen. Should the reader leave first, or the engine not
 * come, the log gets the roll as the page shows it.
 * @param {string} title
 * @param {Element} result
 * @param {() => Promise<import("../engine/engine.js").Reply>} replay
 */
export async function handOver(title, result, replay) {
  const faces = all(".rb-faces li", result).map(({ dataset, firstChild }) =>
    "dropped" in dataset ? `~${firstChild?.textContent}~` : firstChild?.textContent,
  );
  const asShown = `${title}${spoken(result)}\n[${faces.join(", ")}]`;
  const { flush, record, table } = await import("../main.js");
  const logged = new AbortController();
  const log = (text = asShown) => {
    if (!logged.signal.aborted) record(text);
    logged.abort();
  };
  const giveUp = () => {
    log();
    flush();
  };
  for (const type of ["pagehide", "visibilitychange", "rb-failed"]) {
    addEventListener(type, giveUp, { signal: logged.signal });
  }
  // The result is painted before anything else takes the page's time.
  await new Promise((painted) => afterPaint(() => painted(true)));
  if (isComing()) start();
  // The others at a live table should not wait for this reader's download.
  if (!isComing() || table()) log();
  loadTools();
  log((await replay()).log);
}
