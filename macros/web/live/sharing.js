// Fetches `live.js` when the reader asks for a QR code, shares a game or is at a live table.

import { button, delegate } from "../page/dom.js";
import { tr } from "../page/language.js";
import { manifest } from "../page/manifest.js";
import { warn } from "../page/status.js";
import { table, tableEvents } from "./seat.js";

const failed = () =>
  warn("sharing", tr("That could not be loaded. Check your connection, and reload."));
const live = () => import("../live.js").then((lot) => lot.startPanel().then(() => lot));

/** <rb-share>: starts a table with its tool's game, or adds the game to one. */
class Share extends HTMLElement {
  connectedCallback() {
    const [tool, now] = [this.closest("rb-tool"), table()];
    if (!(tool instanceof HTMLElement)) return;
    const isShared = now && (tool.dataset.save ?? "") in now.notice.games;
    // Translators: This table is the group of players, and not a list of results.
    const label = !now
      ? tr("Share this table")
      : isShared
        ? tr("The table")
        : tr("Add to the table");
    const share = button(label, () => live().then((panel) => panel.share(tool), failed));
    share.classList.add("rb-main");
    this.replaceChildren(...(now && !now.isGm && !isShared ? [] : [share]));
  }
}

export function listenForSharing() {
  document.documentElement.classList.toggle("rb-no-qr", !manifest.libraries.qr);
  delegate(document, "click", "[data-qr]", ({ dataset }) =>
    import("../live.js")
      .then(({ showCode }) => showCode(dataset.title ?? "", dataset.qr ?? ""))
      .catch(failed),
  );
  const arrive = () => {
    if (!location.hash.startsWith("#table=")) return;
    const invitation = location.hash;
    // The key must not stay in the address bar, to be bookmarked or shared by mistake.
    history.replaceState(history.state, "", location.pathname);
    if (manifest.relay) live().then((panel) => panel.join(invitation), failed);
    else warn("sharing", tr("That is an invitation to a live table, but this book has no relay."));
  };
  addEventListener("hashchange", arrive);
  arrive();
  if (!manifest.relay) return;
  customElements.define("rb-share", Share);
  tableEvents.addEventListener("change", () => table() && live().catch(failed));
  if (table()) live().catch(failed);
}
