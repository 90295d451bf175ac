// Keeps Rollbook's notes on the tab's history entries, and hides some moves from the theme.
// An entry can be known only by its state, which Material overwrites with its scroll position and
// has no hook for. So `watchHistory` wraps the two methods that write it.

/**
 * @typedef {object} Notes
 * @property {boolean} [hasMoved] Whether the reader has moved on from the address's target.
 * @property {string} [stack] Shared by a page's entry and those added for what covers it.
 * @property {number} [depth] How far above the page's own entry this one is.
 * @typedef {{notes: Notes, address: string, restores: ScrollRestoration}} Entry
 */

const [pushEntry, replaceEntry] = [history.pushState, history.replaceState].map((write) =>
  write.bind(history),
);
let shownPath = location.pathname;

/** @returns {Notes} */
export const entryNotes = () => history.state?.rb ?? {};

/** @returns {Entry} */
const entryNow = () => ({
  notes: entryNotes(),
  address: location.href,
  restores: history.scrollRestoration,
});

let lastEntry = entryNow();

/** Material changes the address first, and the page once that has been fetched. */
export const isBetweenPages = () => location.pathname !== shownPath;

export function notePageShown() {
  shownPath = location.pathname;
}

/** @param {Notes} notes */
const stateWith = (notes) => ({ x: scrollX, y: scrollY, rb: { ...entryNotes(), ...notes } });

/**
 * @param {Notes} notes
 * @param {string} [address]
 */
export function noteOnEntry(notes, address = location.href) {
  if (isBetweenPages()) return;
  replaceEntry({ ...history.state, ...stateWith(notes) }, "", address);
  lastEntry = entryNow();
}

/** Adds an entry at the same address, from which Back does not scroll. @param {Notes} notes */
export function addEntry(notes) {
  const { restores } = entryNow();
  history.scrollRestoration = "manual";
  pushEntry(stateWith(notes), "");
  history.scrollRestoration = restores;
  lastEntry = entryNow();
}

/** @param {(left: Entry) => boolean} travel Says whether it has dealt with a Back or a Forward. */
export function watchHistory(travel) {
  // The page's head kept this, since Material may have written over it before this script came.
  const first = JSON.parse(document.documentElement.dataset.entry ?? "null");
  if (first?.rb) replaceEntry({ ...first, ...history.state, rb: first.rb }, "");
  lastEntry = entryNow();
  history.pushState = (...given) => {
    if (history.state) noteOnEntry({ hasMoved: true });
    pushEntry(...given);
    lastEntry = entryNow();
  };
  history.replaceState = (state, title, address) => {
    // The position of the page that is going would be given to the one that is coming.
    if (isBetweenPages() && state && !address) return;
    // Zensical clears the state to have a link followed afresh.
    replaceEntry(state && { ...history.state, ...state }, title, address);
    lastEntry = entryNow();
  };
  addEventListener("rb-travel", (event) => {
    const from = lastEntry;
    lastEntry = entryNow();
    if (!isBetweenPages() && travel(from)) event.preventDefault();
  });
}
