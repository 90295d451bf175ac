// Guards against a browser that clears the site: it asks to be kept, and offers a backup file.

import { saveFile } from "./clipboard.js";
import { button, element } from "./dom.js";
import { tr } from "./language.js";
import { manifest } from "./manifest.js";
import { clear, show, toast, warn } from "./status.js";
import { everything, read, write, writeOver } from "./store.js";

const ASKED = "asked-to-persist";
const MOST_BYTES = 40_000_000;
const AT_RISK = tr(
  "This browser may clear saved games, as Safari does after a week without a visit. The dice tray can back them up.",
);

export function downloadBackup() {
  // These are one device's own, and the last has a live table's key.
  const { [ASKED]: _, device: __, table: ___, ...entries } = everything();
  const backup = { format: 1, backup: manifest.book, entries };
  saveFile(`${manifest.book}.backup.json`, JSON.stringify(backup));
}

/**
 * Whatever the backup replaces is kept beside it.
 * @param {string} text
 * @returns {boolean} Whether the text was a backup, of this book or another.
 */
export function restoreBackup(text) {
  const { format, backup, entries } = parsed(text);
  if (typeof backup !== "string") return false;
  const texts = Object.entries(entries ?? {});
  if (format !== 1) warn("backup", tr("That backup was made by a newer version of this site."));
  else if (backup !== manifest.book)
    warn("backup", tr("That is a backup of “{book}”.", { book: backup }));
  else if (!texts.length || texts.some(([, each]) => typeof each !== "string")) {
    warn("backup", tr("That backup is empty or damaged, so nothing was changed."));
  } else {
    for (const [key, each] of texts) if (read(key) !== each) writeOver(key, String(each));
    toast(tr("The backup is restored."));
  }
  return true;
}

/** @param {string} text */
function parsed(text) {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}

let hasAsked = false;

/** Called at each save. Only a refusal is mentioned, and only once. */
export async function askToBeKept() {
  if (hasAsked) return;
  hasAsked = true;
  if (await navigator.storage?.persisted?.().catch(() => false)) return;
  if (read(ASKED) || !write(ASKED, "1")) return;
  if (await navigator.storage?.persist?.().catch(() => false)) return;
  const actions = { [tr("Back up")]: downloadBackup, [tr("OK")]: () => clear("persist") };
  show("persist", AT_RISK, actions);
}

/** <rb-backup> */
export class Backup extends HTMLElement {
  connectedCallback() {
    const picker = Object.assign(element("input", ""), { type: "file", accept: ".json" });
    picker.addEventListener("change", async () => {
      const text = await picker.files?.[0]?.slice(0, MOST_BYTES).text();
      picker.value = "";
      if (text !== undefined && !restoreBackup(text))
        warn("backup", tr("That file is not a backup."));
    });
    this.replaceChildren(
      element("span", "", tr("Your games, rulings and rolls")),
      button(tr("Back up"), downloadBackup),
      element("label", "rb-button rb-file", tr("Restore"), picker),
    );
  }
}
