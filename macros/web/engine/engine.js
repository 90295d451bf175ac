// Keeps one worker running the rules engine, and takes requests to it one at a time.

import { afterPaint } from "../page/dom.js";
import { tr } from "../page/language.js";
import { root } from "../page/site.js";
import { clear, show } from "../page/status.js";

/**
 * @typedef {object} Reply
 * @property {string} [error]
 * @property {true} [isDropped] Whether the request was given up, since nobody wants it now.
 * @property {string} [html]
 * @property {Record<string, Record<string, string>>} [drafts]
 * @property {string} [announce]
 * @property {string} [log]
 * @property {string | null} [save]
 * @property {string | null} [shown] The text of the game that it draws, once that is stored.
 * @property {Record<string, string>} [pages]
 * @property {boolean} [needs_pages]
 * @property {import("../storage/saved-games.js").Kept[] | null} [kept]
 * @property {import("../storage/saved-games.js").Copy | null} [copy]
 * @property {[name: string, text: string] | null} [download]
 * @property {Record<string, string> | null} [rulings]
 * @property {string | null} [address]
 * @property {boolean} [acted]
 * @property {import("../tool/characters.js").Character | null} [character]
 * @property {import("../live/seat.js").Told | null} [table]
 * @property {import("../tool/errands.js").Errand[]} [errands]
 * @property {import("../tool/errands.js").Receipt | null} [receipt]
 */

/**
 * @typedef {object} Job
 * @property {string} game
 * @property {() => object} request
 * @property {(reply: Reply) => void} resolve
 * @property {boolean} [tapped]
 * @property {true} [isReplay]
 */
/** @typedef {[english: string, values?: Record<string, unknown>]} Cause */
/** @typedef {{loaded?: number, ready?: true, progress?: number, reply?: Reply, failed?: Cause, refused?: Cause, crashed?: true}} News */

const SLOW_MS = 500;
const STALLED_MS = 45_000;

/** @type {Job[]} */
const waiting = [];
/** @type {Job | undefined} */
let current;
/** @type {Worker | undefined} */
let worker;
let timer = 0;
let loaded = 0;
let distrustSnapshot = false;

const state = document.documentElement.dataset;

/** Starts the engine, unless it is running. */
export function start() {
  if (worker) return;
  state.engine = "loading";
  loaded = 0;
  try {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  } catch {
    fail(tr("This browser cannot run it from here."));
    return;
  }
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = () => (isReady() ? crash() : fail(tr("Its script did not load.")));
  worker.postMessage({ start: { root: root.href, distrustSnapshot } });
  distrustSnapshot = false;
  loading();
}

export const isReady = () => state.engine === "ready";

/** Whether the engine may be fetched without the reader's asking. */
export const isComing = () => (state.engine ? state.engine !== "failed" : !savingData());

/** Starts it for a page that needs it, after a paint, so that reading never waits for Python. */
export function startUnasked() {
  afterPaint(() => isComing() && start());
}

/**
 * Asks the engine. `request` is called only when its turn comes, so it reads the latest state.
 * @param {string} game
 * @param {() => object} request
 * @param {boolean} [tapped] Whether the reader asked, which starts even a sleeping engine.
 * @returns {Promise<Reply>}
 */
export function ask(game, request, tapped = true) {
  return new Promise((resolve) => {
    waiting.push({ game, request, resolve, tapped });
    if (tapped) start();
    else if (!worker) startUnasked();
    if (state.engine === "loading") loading();
    else if (!state.engine && savingData()) {
      show("engine", tr("Data saver is on, so the dice engine is waiting."), {
        [tr("Load it")]: start,
      });
    }
    next();
  });
}

/**
 * Gives the engine a roll that is on screen already, so nobody is told to wait for it.
 * @param {string} game
 * @param {() => object} request
 * @returns {Promise<Reply>}
 */
export function replay(game, request) {
  return new Promise((resolve) => {
    waiting.push({ game, request, resolve, isReplay: true });
    next();
  });
}

export function savingData() {
  return Boolean(
    /** @type {{connection?: {saveData?: boolean}}} */ (navigator).connection?.saveData,
  );
}

function loading() {
  clearTimeout(timer);
  timer = setTimeout(() => fail(tr("The download stalled.")), STALLED_MS);
  if (waiting.some((job) => !job.isReplay))
    show("engine", tr("Loading the dice engine…"), {}, loaded);
  else clear("engine");
}

function next() {
  if (current || !isReady()) return;
  current = waiting.shift();
  if (!current) return;
  worker?.postMessage({ game: current.game, request: current.request() });
  timer = setTimeout(slow, SLOW_MS, SLOW_MS);
}

/** @param {number} waited */
function slow(waited) {
  const jobs = [current, ...waiting].filter((job) => !job?.isReplay);
  // A long sheet's first drawing takes a moment, and its last screen is up meanwhile.
  if (jobs.some((job) => job?.tapped || waited >= 4 * SLOW_MS)) working();
  else timer = setTimeout(slow, SLOW_MS, waited + SLOW_MS);
}

/** @param {number} [progress] */
function working(progress) {
  show(
    "engine",
    tr("Working it out…"),
    { [tr("Cancel")]: () => restart({ error: tr("Cancelled.") }) },
    progress,
  );
}

/** @param {News} news */
function hear(news) {
  if (news.crashed) crash();
  else if (news.failed) fail(tr(...news.failed));
  else if (news.progress !== undefined) working(news.progress);
  else if (news.loaded !== undefined) {
    loaded = news.loaded;
    if (state.engine === "loading") loading();
  } else {
    state.engine = "ready";
    const wasAsked = current;
    const cause = news.refused && tr(...news.refused);
    finish(
      cause ? { error: tr("That could not be done. {cause}", { cause }) } : (news.reply ?? {}),
    );
    // After the asker has had its turn to store what it was sent.
    if (wasAsked) setTimeout(next);
    else next();
  }
}

/** @param {Reply} reply */
function finish(reply) {
  clearTimeout(timer);
  clear("engine");
  current?.resolve(reply);
  current = undefined;
}

function endWorker() {
  worker?.terminate();
  worker = undefined;
}

/** A running calculation can be stopped only by ending its worker. @param {Reply} reply */
function restart(reply) {
  endWorker();
  finish(reply);
  start();
}

/** Gives the worker, in the middle of a request, to whoever made that, and starts another. */
export function handOver() {
  const busy = worker;
  worker = undefined;
  restart({});
  return busy;
}

function crash() {
  distrustSnapshot = true;
  const error = tr(
    "The dice engine stopped, and is starting again. Nothing was changed, so you can try again.",
  );
  restart({ error });
}

/** Requests go on waiting, and are answered after a retry. @param {string} cause */
function fail(cause) {
  endWorker();
  clearTimeout(timer);
  distrustSnapshot = true;
  state.engine = "failed";
  dispatchEvent(new Event("rb-failed"));
  const text = tr(
    "The dice engine could not load. {cause} The rules and tables still work, and any saved game is safe.",
    { cause },
  );
  show("engine", text, { [tr("Retry")]: start, [tr("Reload")]: () => location.reload() });
}
