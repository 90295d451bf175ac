// Opens the reader's sheet over any page: at the bottom of a phone, or beside the text.

import { isComing, start } from "../engine/engine.js";
import { closers, noteCovers } from "../page/covers.js";
import { all, delegate, element } from "../page/dom.js";
import { unfoldTo } from "../page/folds.js";
import { shield } from "../page/gestures.js";
import { tr } from "../page/language.js";
import { watch } from "../storage/store.js";
import { CHARACTERS } from "../tool/characters.js";
import { bookSheets } from "../tool/lenders.js";
import { loadTools } from "../tool/loading.js";
import { Bar } from "./bar.js";
import { inPage, ownSheets } from "./own-sheets.js";
import { BESIDE, recalled, remember, TALL } from "./remembering.js";
import { headerBottom, makeRoom, wide } from "./room.js";
import { toolFor } from "./sheet-tool.js";

/** @typedef {import("./own-sheets.js").OwnSheet} OwnSheet */

/** These lead to something in the page's text. */
const LEADS_OUT = "a[href]:not([target], [download]), [data-bench]";

/** @type {Promise<Panel> | undefined} */
let started;

/** Gives the page its panel, once. */
export function startPanel() {
  started ??= build().catch((failure) => {
    started = undefined;
    throw failure;
  });
  return started;
}

async function build() {
  // The theme would take styles out of the head as it swaps a page in.
  const styles = document.body.appendChild(element("link", ""));
  const styled = new Promise((loaded, failed) =>
    Object.assign(styles, { onload: loaded, onerror: failed }),
  );
  Object.assign(styles, { rel: "stylesheet", href: new URL("panel.css", import.meta.url) });
  const [sheets] = await Promise.all([bookSheets(), styled, loadTools()]);
  return new Panel(sheets);
}

class Panel {
  #sheets;
  #toggle = all(".rb-character-toggle")[0];
  #bar = new Bar({
    pick: (sheet) => this.#open(sheet),
    resize: (isTall) => this.#resize(isTall),
    close: () => this.#close(),
  });
  #body = element("div", "rb-panel-body");
  #box = element("aside", "rb-character-panel rb-dock md-typeset", this.#bar.element, this.#body);
  /** The one that the button opens. @type {OwnSheet | undefined} */
  #sheet;
  /** The save of the reader's latest sheet, when that was last looked at. */
  #latest = "";
  /** It is out of sight all the same on a page that has the sheet. */
  #isOpen = false;

  /** @param {import("../tool/lenders.js").BookSheet[]} sheets */
  constructor(sheets) {
    this.#sheets = sheets;
    const [dock] = all(".rb-dock");
    const about = { id: "rb-character-panel", lang: dock.lang, ariaLabel: tr("Character sheet") };
    dock.before(Object.assign(this.#box, about, { tabIndex: -1 }));
    this.#toggle.setAttribute("aria-controls", about.id);
    this.#resize(recalled(TALL) === "on");
    this.#listen();
    this.#resume();
  }

  /** Answers a tap on the character's button. */
  toggle() {
    if (this.#isShown) this.#close();
    else if (this.#sheet) this.#open(this.#sheet);
    shield();
  }

  get #isShown() {
    return this.#box.hasAttribute("data-open");
  }

  #listen() {
    const box = this.#box;
    watch(CHARACTERS, () => this.#draw(), new AbortController().signal);
    addEventListener("rb-page", () => this.#turnPage());
    // The browser may have kept this page while the panel was closed on a later one.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#resume());
    wide.addEventListener("change", () => this.#draw());
    for (const type of ["scroll", "resize"]) addEventListener(type, () => this.#fitUnderHeader());
    delegate(box, "click", LEADS_OUT, () => this.#makeWay());
    addEventListener("keydown", (event) => this.#isEscape(event) && this.#close(), true);
    // The focus must not go where it cannot be seen.
    delegate(document, "focusin", ".md-typeset:not(.rb-dock) *", () => {
      if (this.#isShown) this.#resize(false);
    });
  }

  /** Anything else that is open has the key first. @param {KeyboardEvent} event */
  #isEscape({ key }) {
    return key === "Escape" && this.#isShown && closers().every((each) => each === this.#toggle);
  }

  /** Opens it if the tab's last page had it open. */
  #resume() {
    const kept = ownSheets(this.#sheets).find(
      ({ home }) => wide.matches && home === recalled(BESIDE),
    );
    [this.#isOpen, this.#sheet] = [Boolean(kept), kept ?? this.#sheet];
    this.#draw();
  }

  /** Beside the text it stays, and from now on Back is for going through the pages. */
  #turnPage() {
    this.#isOpen &&= wide.matches;
    this.#toggle.removeAttribute("data-closes");
    this.#draw();
  }

  /** @param {OwnSheet} sheet */
  #open(sheet) {
    const here = inPage(sheet);
    if (here) {
      if (!wide.matches) this.#close();
      return goTo(here);
    }
    [this.#isOpen, this.#sheet] = [true, sheet];
    this.#toggle.toggleAttribute("data-closes", true);
    if (isComing()) start();
    this.#draw();
    this.#box.focus({ preventScroll: true });
  }

  #close() {
    if (this.#box.contains(document.activeElement)) this.#toggle.focus({ preventScroll: true });
    this.#isOpen = false;
    this.#draw();
  }

  /** The reader is going to something in the text, and has done with any pad or menu. */
  #makeWay() {
    // Later, so that the link's own tap has been dealt with.
    setTimeout(() => all(".rb-overlay [data-closes]", this.#box)[0]?.click());
    if (!wide.matches) this.#close();
  }

  /** @param {boolean} isTall */
  #resize(isTall) {
    this.#bar.isTall = isTall;
    this.#box.toggleAttribute("data-tall", isTall);
    remember(TALL, isTall ? "on" : "");
  }

  #fitUnderHeader() {
    if (this.#isShown) this.#box.style.setProperty("--rb-header", `${headerBottom()}px`);
  }

  /**
   * An open sheet stays, even without its last character, who may yet be brought back by Undo.
   * @param {OwnSheet[]} own
   */
  #follow(own) {
    const same = own.find(({ save }) => save === this.#sheet?.save);
    const latest = own[0]?.save ?? "";
    if (this.#isOpen) this.#sheet = same ?? this.#sheet;
    else this.#sheet = (latest === this.#latest && same) || own[0];
    this.#latest = latest;
  }

  #draw() {
    const own = ownSheets(this.#sheets);
    this.#follow(own);
    const sheet = this.#sheet;
    const away = sheet && !inPage(sheet) ? sheet : undefined;
    const isShown = Boolean(this.#isOpen && away);
    this.#label(sheet, away && isShown);
    if (away) this.#bar.draw(own, away, this.#isShown);
    this.#box.toggleAttribute("data-open", isShown);
    this.#box.inert = !isShown;
    this.#hold(away);
    makeRoom(isShown);
    remember(BESIDE, this.#isOpen && sheet && wide.matches ? sheet.home : "");
    this.#fitUnderHeader();
    noteCovers();
  }

  /**
   * @param {OwnSheet | undefined} sheet
   * @param {boolean | undefined} isExpanded Undefined where the button leads into the page.
   */
  #label(sheet, isExpanded) {
    const [toggle, name] = [this.#toggle, sheet?.name ?? ""];
    Object.assign(toggle, { hidden: !sheet, title: name });
    toggle.dataset.initial = [...name][0] ?? "";
    toggle.ariaLabel = tr("Character sheet: {name}", { name });
    toggle.ariaExpanded = isExpanded === undefined ? null : String(isExpanded);
    if (!isExpanded) toggle.removeAttribute("data-closes");
  }

  /** A sheet that is put away stays as it was. @param {OwnSheet | undefined} sheet */
  #hold(sheet) {
    const [tool] = all("rb-tool", this.#body);
    if (tool && tool.dataset.home === sheet?.home) return;
    this.#body.replaceChildren(...(sheet && this.#isShown ? [toolFor(sheet)] : []));
  }
}

/** @param {HTMLElement} tool */
function goTo(tool) {
  unfoldTo(tool);
  tool.scrollIntoView({ block: "start" });
  tool.tabIndex = -1;
  tool.focus({ preventScroll: true });
}
