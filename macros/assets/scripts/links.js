// Landing on a link: its target is found, opened, marked and held in view.

import { all } from "./dom.js";
import { tr } from "./language.js";
import { warn } from "./status.js";

let readerHasMoved = false;
/** Whether a link was followed while the theme held the page still, as it does under search. */
let leftSearch = false;

for (const type of ["wheel", "touchmove", "keydown", "pointerdown"]) {
  addEventListener(
    type,
    () => {
      readerHasMoved = true;
    },
    { passive: true },
  );
}

function anchor() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return "";
  }
}

/** The tool that the address is a shared link for. Its anchor may have been redirected. */
function sharedTool() {
  const query = new URLSearchParams(location.search);
  if (!query.has("rb")) return undefined;
  const tools = all("rb-tool:not(.rb-dock *)");
  const [named, landed] = [query.get("tool"), anchor()].map((id) =>
    tools.find((tool) => tool.id === id),
  );
  return named ?? landed ?? null;
}

/** @param {string} id */
export function sharedLinkFor(id) {
  return sharedTool()?.id === id ? location.search : "";
}

/** Puts the target back in view after the page has changed, unless the reader has moved on. */
export function holdTarget() {
  if (!readerHasMoved) all(".rb-target")[0]?.scrollIntoView({ block: "start" });
}

const LOCK = "data-md-scrolllock";

addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest(".md-search a[href]"))) return;
  [leftSearch, readerHasMoved] = [true, false];
});

// When Material lifts its lock, it scrolls back to where the reader was before they searched.
new MutationObserver(() => {
  if (document.body.hasAttribute(LOCK)) return;
  if (leftSearch && !anchor()) scrollTo(0, 0);
  if (leftSearch) holdTarget();
  leftSearch = false;
}).observe(document.body, { attributeFilter: [LOCK] });
new ResizeObserver(holdTarget).observe(document.body);

/** @param {Map<string, string>} moved The anchors that have left this page, and where they went. */
export function land(moved) {
  const newAddress = moved.get(anchor());
  if (newAddress) {
    const to = new URL(newAddress, location.href);
    to.search = location.search;
    location.replace(to);
    return;
  }
  const tool = sharedTool();
  if (tool === null) warn("link", tr("This link is for a tool that is not on this page."));
  for (const marked of all(".rb-target")) marked.classList.remove("rb-target");
  // A long list has only some of its rows in the page.
  document.dispatchEvent(new CustomEvent("rb-seek", { detail: anchor() }));
  const named = document.getElementById(anchor());
  const target = (named?.matches(".rb-also") ? named.parentElement : named) ?? tool;
  if (!target) return;
  for (
    let fold = target.closest("details");
    fold;
    fold = fold.parentElement?.closest("details") ?? null
  ) {
    fold.open = true;
  }
  target.hidden = false;
  target.classList.add("rb-target");
  readerHasMoved = false;
  holdTarget();
}
