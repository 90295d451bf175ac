// What a reader of any page needs. `first.js` comes before it, and `tools.js` when it is wanted.

import { listenForCopies } from "./clipboard.js";
import { listenForCovers } from "./covers.js";
import { all, parsed } from "./dom.js";
import { savingData } from "./engine.js";
import { Log } from "./log.js";
import { Page } from "./page.js";
import { listenForSearch } from "./search.js";
import { listenForSharing } from "./sharing.js";
import { root } from "./site.js";
import { listenForTerms } from "./terms.js";
import { listenForTray } from "./tray.js";

function openFoldsForPrint() {
  const closed = all(".rb-beats details:not([open])");
  for (const fold of closed) fold.toggleAttribute("open", true);
  addEventListener(
    "afterprint",
    () => {
      for (const fold of closed) fold.removeAttribute("open");
    },
    { once: true },
  );
}

async function updateAnyOfflineCopy() {
  try {
    if (await navigator.serviceWorker.getRegistration(root))
      await (await import("./offline.js")).updateOfflineCopy();
  } catch {
    // This browser, or this address, can have none.
  }
}

parsed.then(() => {
  // Material can add a newer deployment's script to a running page, which is about to reload.
  if (customElements.get("rb-page")) return;
  listenForCovers();
  customElements.define("rb-page", Page);
  customElements.define("rb-log", Log);
  listenForCopies();
  listenForTerms();
  listenForTray();
  listenForSearch();
  listenForSharing();
  addEventListener("beforeprint", openFoldsForPrint);
  if (!savingData()) setTimeout(updateAnyOfflineCopy, 1000);
});
