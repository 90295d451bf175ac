// Copies text and links, saves files, and prints a tool by itself.

import { delegate, element } from "./dom.js";
import { tr } from "./language.js";
import { toast } from "./status.js";

/**
 * @param {string} text
 * @param {string} [done]
 */
export async function copy(text, done = tr("Copied.")) {
  try {
    await navigator.clipboard.writeText(text);
    toast(done);
  } catch {
    // A site on plain HTTP has no clipboard.
    prompt(tr("Copy this:"), text);
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
export function saveFile(name, text) {
  const link = element("a", "");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([text]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Prints one tool, without the page round it. @param {HTMLElement} button */
function printAlone(button) {
  const tool = button.closest("rb-tool");
  tool?.classList.add("rb-alone");
  addEventListener("afterprint", () => tool?.classList.remove("rb-alone"), { once: true });
  print();
}

export function listenForCopies() {
  delegate(document, "click", "[data-print]", printAlone);
  delegate(document, "click", "[data-copy]", ({ dataset }) => copy(dataset.copy ?? ""));
  delegate(document, "click", "[data-download]", ({ dataset }) =>
    saveFile(dataset.download ?? "", dataset.content ?? ""),
  );
  delegate(document, "click", "[data-link]", ({ dataset }) => {
    const page = location.origin + location.pathname;
    copy(new URL(dataset.link ?? "", page).href, tr("Link copied."));
  });
}
