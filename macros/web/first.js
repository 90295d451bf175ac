// The first lot of scripts: what a first tap needs, and no more. It runs before the page has come.

import { listenForDice } from "./dice/prose-dice.js";
import { listenForRandomTables } from "./dice/random-tables.js";
import { showScreensEarly } from "./tool/last-screen.js";
import { holdEarlyUse, repeatEarliestUse } from "./tool/loading.js";

const { classList } = document.documentElement;

// The theme can add a newer deployment's script to a running page, which is about to reload.
if (!classList.contains("rb-live")) {
  listenForDice();
  listenForRandomTables();
  holdEarlyUse();
  repeatEarliestUse();
  showScreensEarly();
  classList.add("rb-live");
}
