// A last lot of scripts: the character's panel. It is fetched only for a reader who has a character.

import "./tools.js";

export { startPanel } from "./character/panel.js";
