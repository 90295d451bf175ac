// The third lot of scripts: tools, lists and the tray. It is fetched when a page or a tap needs it.

import "./main.js";
import { listenForRealDice } from "./dice/real-dice.js";
import { Catalogue } from "./lists/catalogue.js";
import { listenForTables } from "./lists/sortable-tables.js";
import { Offline } from "./offline/offline.js";
import { Backup } from "./storage/backup.js";
import { openGames } from "./storage/saved-games.js";
import { listenForBoards } from "./tool/boards.js";
import { listenForEditing } from "./tool/editing.js";
import { listenForSheets } from "./tool/playing.js";
import { Tool } from "./tool/tool.js";

export { updateOfflineCopy } from "./offline/offline.js";
// Both of the later lots use this, and would otherwise share a file of its own.
export { through } from "./page/streams.js";
export { reloadSafely } from "./storage/saves.js";

export async function defineTools() {
  await openGames();
  if (customElements.get("rb-tool")) return;
  listenForBoards();
  listenForEditing();
  listenForRealDice();
  listenForSheets();
  listenForTables();
  customElements.define("rb-tool", Tool);
  customElements.define("rb-catalogue", Catalogue);
  customElements.define("rb-backup", Backup);
  customElements.define("rb-offline", Offline);
}
