// Brings tools, lists and the tray to life. A reader who only reads never loads it.

import { Backup } from "./backup.js";
import { listenForBoards } from "./boards.js";
import { Catalogue } from "./catalogue.js";
import { Offline } from "./offline.js";
import { listenForRealDice } from "./real-dice.js";
import { openGames } from "./saved-games.js";
import { listenForTables } from "./tables.js";
import { Tool } from "./tool.js";

export async function defineTools() {
  await openGames();
  if (customElements.get("rb-tool")) return;
  listenForBoards();
  listenForRealDice();
  listenForTables();
  customElements.define("rb-tool", Tool);
  customElements.define("rb-catalogue", Catalogue);
  customElements.define("rb-backup", Backup);
  customElements.define("rb-offline", Offline);
}
