// Stores how a saved game looks, for `last-screen.js`. The store drops these when it needs room.

import { CHOICES } from "../dice/real-dice.js";
import { isUnsaved, storageKey, unsavedGames } from "../storage/store.js";
import { checksum, currentKey, homeOf, keptScreens, markOf, SCREENS } from "./last-screen.js";
import { rulingsKey } from "./rulings.js";

const MOST_SCREENS = 6;
const MOST_CHARACTERS = 400_000;

/**
 * @param {HTMLElement} tool
 * @param {import("./rulings.js").Drafts} drafts
 * @param {string} terms
 * @param {string} text That of the game.
 */
export function keepScreen(tool, drafts, terms, text) {
  const { save = "" } = tool.dataset;
  const own = [rulingsKey(tool.dataset.game ?? ""), CHOICES];
  if (own.some(isUnsaved) || unsavedGames.has(save)) return;
  const [game, keys] = [checksum(text), [currentKey(save), ...own.map(storageKey)]];
  const address = homeOf(tool);
  const screen = { address, game, keys, html: tool.innerHTML, drafts, terms };
  const others = keptScreens().filter((each) => each.address !== address);
  try {
    localStorage.setItem(currentKey(save), game);
    let room = MOST_CHARACTERS;
    const screens = [{ ...screen, mark: markOf(tool, screen) }, ...others]
      .slice(0, MOST_SCREENS)
      .filter(({ html }) => {
        room -= html.length;
        return room >= 0;
      });
    localStorage.setItem(SCREENS, JSON.stringify({ format: 1, screens }));
  } catch {
    // The next visit waits for the engine.
  }
}
