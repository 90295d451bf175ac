// The second lot of scripts: what a reader of any page needs. It exports what `first.js` asks for.

import "./first.js";
import { listenForBench } from "./bench/opening.js";
import { listenForCharacter } from "./character/toggle.js";
import { Log } from "./dice/log.js";
import { listenForTray } from "./dice/tray.js";
import { savingData } from "./engine/engine.js";
import { listenForSharing } from "./live/sharing.js";
import { listenForCovers } from "./page/covers.js";
import { parsed } from "./page/dom.js";
import { listenForCopies } from "./page/exporting.js";
import { unfoldForPrint } from "./page/folds.js";
import { manifest } from "./page/manifest.js";
import { Page } from "./page/page.js";
import { root } from "./page/site.js";
import { links } from "./previews/links.js";
import { listenForPreviews } from "./previews/previews.js";
import { terms } from "./previews/terms.js";
import { listenForSearch } from "./theme/search.js";

export { flush, record } from "./dice/log.js";
export { table } from "./live/seat.js";

async function updateAnyOfflineCopy() {
  try {
    if (await navigator.serviceWorker.getRegistration(root))
      await (await import("./tools.js")).updateOfflineCopy();
  } catch {
    // This browser, or this address, can have none.
  }
}

parsed.then(() => {
  // The theme can add a newer deployment's script to a running page, which is about to reload.
  if (customElements.get("rb-page")) return;
  listenForCovers();
  customElements.define("rb-page", Page);
  customElements.define("rb-log", Log);
  listenForCopies();
  listenForPreviews(manifest.previews ? [terms, links] : [terms]);
  listenForTray();
  listenForCharacter();
  listenForSearch();
  listenForSharing();
  listenForBench();
  addEventListener("beforeprint", unfoldForPrint);
  if (!savingData()) setTimeout(updateAnyOfflineCopy, 1000);
});
