// Opens a link to a game on the screen that the reader uses, if it has a player's and a GM's.

import { readRecord, writeRecord } from "../storage/store.js";

const OWN_SCREENS = "screens";

/** Notes that the reader plays a save on this board. @param {HTMLElement} tool */
export function noteScreen(tool) {
  const { save = "" } = tool.dataset;
  const [screens, here] = [readRecord(OWN_SCREENS), `${location.pathname}#${tool.id}`];
  if (tool.querySelector(".rb-board") && screens?.[save] !== here)
    writeRecord(OWN_SCREENS, { ...screens, [save]: here });
}

/**
 * Takes a link to the reader's own screen, and says whether that is on another page.
 * @param {HTMLElement} tool
 * @param {string} link
 */
export function leaveForOwnScreen(tool, link) {
  const own = readRecord(OWN_SCREENS)?.[tool.dataset.save ?? ""];
  if (typeof own !== "string" || !link || !tool.querySelector(".rb-board")) return false;
  const to = new URL(own, location.href);
  if (to.origin !== location.origin || to.pathname === location.pathname) return false;
  // That page may since have moved, and must not send the link on again.
  if (new URLSearchParams(link).has("own")) return false;
  to.search = `${link}&own=1`;
  location.replace(to);
  return true;
}
