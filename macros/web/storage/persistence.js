// Asks the browser never to clear the reader's games, and says so once if it refuses.

import { all, button, element } from "../page/dom.js";
import { shield, steadily } from "../page/gestures.js";
import { tr } from "../page/language.js";
import { announce } from "../page/status.js";
import { WHOLE_SCREEN_TOOL } from "../theme/markup.js";
import { ASKED, downloadBackup } from "./backup.js";
import { read, write } from "./store.js";

const AT_RISK = tr("This browser may clear saved games, as Safari does after a week away.");

let hasAsked = false;

/** Called at each save. @param {string} save */
export async function askToBeKept(save) {
  if (hasAsked) return;
  hasAsked = true;
  if (await navigator.storage?.persisted?.().catch(() => false)) return;
  if (read(ASKED) || (await navigator.storage?.persist?.().catch(() => false))) return;
  const tool = all("rb-tool").find(({ dataset }) => dataset.save === save);
  if (tool && write(ASKED, "1")) warnBeside(tool);
}

/** The warning is part of the page, so that it covers nothing. @param {HTMLElement} tool */
function warnBeside(tool) {
  const notice = element("div", "rb-notice rb-at-risk", element("span", "", AT_RISK));
  const dismiss = () => {
    shield();
    notice.remove();
  };
  notice.append(button(tr("Back up"), downloadBackup), button(tr("OK"), dismiss));
  notice.dataset.tone = "warning";
  announce(AT_RISK);
  if (!tool.matches(WHOLE_SCREEN_TOOL)) {
    const isEndInView = tool.getBoundingClientRect().bottom < innerHeight * 0.9;
    return steadily(() => (isEndInView ? tool.after(notice) : tool.before(notice)));
  }
  // A board that has the whole screen gives up that much, so its buttons stay where they are.
  const page = /** @type {HTMLElement} */ (tool.parentElement);
  page.prepend(notice);
  const makeRoom = () => page.style.setProperty("--rb-at-risk", `${notice.offsetHeight}px`);
  makeRoom();
  new ResizeObserver(makeRoom).observe(notice);
}
