// Fetches `character.js` once the reader has a character, and passes it the taps on their button.

import { all, delegate } from "../page/dom.js";
import { tr } from "../page/language.js";
import { warn } from "../page/status.js";
import { watch } from "../storage/store.js";
import { CHARACTERS, hasCharacter } from "../tool/characters.js";

const TOGGLE = ".rb-character-toggle";

const panel = () => import("../character.js").then((lot) => lot.startPanel());

export function listenForCharacter() {
  // Only a book with a sheet has the button.
  if (!all(TOGGLE).length) return;
  // A failure is reported if the reader taps, which tries again.
  const prepare = () => hasCharacter() && panel().catch(() => {});
  watch(CHARACTERS, prepare, new AbortController().signal);
  prepare();
  delegate(document, "click", TOGGLE, () =>
    panel().then(
      (started) => started.toggle(),
      () => warn("character", tr("That could not be loaded. Check your connection, and reload.")),
    ),
  );
}
