// Defines <rb-offline>, which saves the book for use offline and keeps that copy up to date.

import { all, button, element } from "../page/dom.js";
import { numeral, tr } from "../page/language.js";
import { announce } from "../page/status.js";
import { latestListing, remove, save, savedListing, sizeOf, supported } from "./offline-copy.js";

/** @type {number | undefined} */
let progress;
let trouble = "";

/** @type {(bytes: number) => string} */
const megabytes = (bytes) => tr("{size} MB", { size: numeral((bytes / 1e6).toFixed(1)) });

function redraw() {
  // On a page with no tool, the element is not defined until the tray opens.
  for (const control of all("rb-offline")) if (control instanceof Offline) control.draw();
}

async function saveLatest() {
  [progress, trouble] = [0, ""];
  redraw();
  try {
    await save(await latestListing(), (share) => {
      progress = share;
      for (const bar of all("rb-offline progress")) bar.setAttribute("value", String(share));
    });
    announce(tr("The book is saved for offline use."));
  } catch (error) {
    trouble = tr("Saving stopped: {cause}", {
      cause: error instanceof Error ? error.message : error,
    });
  }
  progress = undefined;
  redraw();
}

/** Brings an offline copy up to the latest deployment, if there is one of each. */
export async function updateOfflineCopy() {
  try {
    const saved = supported && (await savedListing());
    if (saved && JSON.stringify(saved) !== JSON.stringify(await latestListing()))
      await saveLatest();
  } catch {
    // The reader is offline, which is what the copy is for.
  }
}

/** @returns {Promise<[string, ...HTMLElement[]]>} */
async function contents() {
  if (!supported)
    return [tr("Offline use needs a site served over HTTPS, outside a private window.")];
  const saved = await savedListing();
  const latest = saved ?? (await latestListing().catch(() => undefined));
  const size = latest ? ` (${megabytes(sizeOf(latest))})` : "";
  if (progress !== undefined) {
    const bar = element("progress", "");
    bar.value = progress;
    bar.ariaLabel = tr("Saving");
    // Translators: The size, if it is known, starts with a space and is in brackets.
    return [tr("Saving the book{size}…", { size }), bar];
  }
  if (saved && !trouble) {
    return [
      tr("Saved for offline use{size}.", { size }),
      button(tr("Remove"), () => remove().then(redraw)),
    ];
  }
  return [
    trouble || tr("Keep the whole book on this device{size}.", { size }),
    button(tr("Save for offline"), saveLatest),
  ];
}

export class Offline extends HTMLElement {
  #drawings = 0;

  connectedCallback() {
    this.draw();
  }

  async draw() {
    if (this.closest("[hidden]")) return;
    const mine = ++this.#drawings;
    const [text, ...controls] = await contents().catch(() => [
      tr("This browser blocks offline storage."),
    ]);
    if (mine === this.#drawings) this.replaceChildren(element("span", "", text), ...controls);
  }
}
