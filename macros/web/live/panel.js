// Starts, joins and leaves a live table, and shows its invitation and who is there.

import { all, button, element } from "../page/dom.js";
import { copy } from "../page/exporting.js";
import { shield } from "../page/gestures.js";
import { tr, trN } from "../page/language.js";
import { root, version } from "../page/site.js";
import { clear, show, warn } from "../page/status.js";
import { openGames } from "../storage/saved-games.js";
import { isKey, newId, newKey } from "./cipher.js";
import { LiveTable, nameOf } from "./live-table.js";
import { MOST_GAMES } from "./messages.js";
import { closeSheet, openSheet } from "./overlay.js";
import { codeFor } from "./qr-codes.js";
import { amend, getUp, sit, table, tableEvents } from "./seat.js";

/** @typedef {import("./seat.js").Table} Table */

const UNTOLD = tr("The relay could not be reached, so the players have not been told.");

/** @type {LiveTable | undefined} */
let live;
/** @type {HTMLElement | undefined} */
let body;
/** What each part was last drawn from. @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * @param {string} key
 * @param {boolean} isGm
 * @returns {Table}
 */
function newSeat(key, isGm) {
  const notice = { edition: 0, games: {}, rulings: {}, ended: "" };
  return {
    key,
    id: newId(),
    isGm,
    name: "",
    isPrivate: isGm,
    isVeiled: true,
    notice,
    seats: {},
    rolls: [],
    logged: {},
  };
}

/** Starts a table with a tool's game, or adds it to the one there is. @param {HTMLElement} tool */
export function share(tool) {
  const { save = "", game = "" } = tool.dataset;
  const now = table() ?? newSeat(newKey(), true);
  const { games } = now.notice;
  if (!(save in games)) {
    if (Object.keys(games).length >= MOST_GAMES)
      return warn(
        "table",
        tr("A table shares at most {most} games, sheets and clocks.", { most: MOST_GAMES }),
      );
    const shared = { game, origin: "", path: "", title: "" };
    sit({ ...now, notice: { ...now.notice, games: { ...games, [save]: shared } } });
  }
  clear("table");
  all("[data-closes]", tool)[0]?.click();
  openPanel();
}

/** @param {string} invitation The fragment of its address. */
export async function join(invitation) {
  const [format, key = ""] = invitation.slice("#table=".length).split(".");
  if (format !== "1" || !isKey(key))
    return warn("table", tr("That invitation is damaged or cut short. Ask the GM for it again."));
  const now = table();
  if (now?.key === key && !now.isGm) return;
  if (now && now.key !== key) {
    const question = now.isGm
      ? tr("Close your own table, and join this one?")
      : tr("Leave the table that you are at, and join this one?");
    if (!confirm(question)) return;
    await (now.isGm ? endForAll("closed") : leave());
  }
  clear("table");
  sit(newSeat(key, false), now?.key === key);
}

function leave() {
  live?.end("own");
  live = undefined;
  getUp();
}

/** @param {"closed" | "rekeyed"} why */
async function endForAll(why) {
  const [now, told] = [table(), live?.end("all", why)];
  live = undefined;
  if (why === "rekeyed" && now) sit({ ...now, key: newKey() });
  else getUp();
  if (!(await told)) warn("table", UNTOLD);
}

/** How the table stands: in brief, and for a place that is not plainly the table's. */
function standings() {
  if (!live?.isConnected) return [tr("Not connected"), tr("The table: not connected")];
  if (!Object.keys(table()?.notice.games ?? {}).length)
    return [tr("Waiting"), tr("The table: waiting")];
  const people = live.people.size + 1;
  // Translators: How many people are at the table.
  return [
    trN("{n} here", "{n} here", people),
    trN("The table: {n} here", "The table: {n} here", people),
  ];
}

const standing = () => standings()[0];

/**
 * Redraws a part only if it has changed, so that a button stays under the finger.
 * @param {Element} part
 * @param {unknown} facts
 * @param {() => (Node | string)[]} draw
 */
function fill(part, facts, draw) {
  if (drawn.get(part) === JSON.stringify(facts)) return;
  drawn.set(part, JSON.stringify(facts));
  part.replaceChildren(...draw());
}

function privateSwitch() {
  const box = Object.assign(element("input", ""), { type: "checkbox" });
  box.checked = Boolean(table()?.isPrivate);
  box.dataset.private = "";
  box.addEventListener("change", () => amend({ isPrivate: box.checked }));
  return element("label", "rb-check", box, tr("Roll privately"));
}

/** <rb-seat>: how the table stands. In the tray it also has the switch for private rolls. */
class Seat extends HTMLElement {
  connectedCallback() {
    this.draw();
  }

  draw() {
    const [now, tool] = [table(), this.closest("rb-tool")];
    const save = tool instanceof HTMLElement ? (tool.dataset.save ?? "") : undefined;
    const isShown = now && (save === undefined || save in now.notice.games);
    fill(this, Boolean(isShown), () =>
      isShown ? [button("", openPanel), ...(tool ? [] : [privateSwitch()])] : [],
    );
    const [chip] = all("button", this);
    const says = standings()[this.closest(".rb-board, .rb-play") ? 0 : 1];
    if (chip && chip.textContent !== says) chip.textContent = says;
    const tone = live?.isConnected ? "good" : "bad";
    if (chip && chip.dataset.tone !== tone) chip.dataset.tone = tone;
  }
}

function openPanel() {
  shield();
  body = openSheet(tr("The table"));
  body.append(...["invitation", "people", "choices"].map((name) => element("div", `rb-${name}`)));
  drawPanel();
}

function drawPanel() {
  const now = table();
  if (!body?.isConnected) return;
  if (!now) return closeSheet();
  const [invitation, people, choices] = body.children;
  const games = Object.values(now.notice.games).filter(({ origin }) => origin);
  const start = games[0] && new URL(games[0].path, root);
  const address = start && `${start.origin}${start.pathname}#table=1.${now.key}`;
  fill(invitation, address ?? "", () => (address ? invite(address) : []));
  const others = [...(live?.people.values() ?? [])].map((each) =>
    each.version === version
      ? nameOf(each)
      : tr("{name}, on another version of the book", { name: nameOf(each) }),
  );
  const names = [tr("{name} (you)", { name: nameOf(now) }), ...others.sort()];
  fill(people, [standing(), names], () =>
    live?.isConnected
      ? [element("b", "", standing()), element("ul", "", ...names.map((n) => element("li", "", n)))]
      : [
          element("b", "", standing()),
          " ",
          tr("Play goes on here, and is merged once the relay answers."),
        ],
  );
  fill(choices, games, () => choicesFor(now, games));
}

/** @param {string} address */
function invite(address) {
  const place = element("div", "rb-code");
  codeFor(address).then((code) => place.replaceWith(code));
  const says = tr("Players scan this to join. Whoever has it can see and change the game.");
  const link = button(tr("Copy the invitation"), () => copy(address, tr("Invitation copied.")));
  return [place, element("p", "rb-note", says), link];
}

/**
 * @param {Table} now
 * @param {import("./seat.js").Shared[]} games
 */
function choicesFor(now, games) {
  const links = games.map(({ title, path }) =>
    Object.assign(element("a", "rb-button", title), {
      href: new URL(path, root).href,
      onclick: closeSheet,
    }),
  );
  const choose = () => {
    closeSheet();
    const saves = Object.keys(now.notice.games);
    amend({ seats: Object.fromEntries(saves.map((save) => [save, null])), name: "" });
  };
  /** @type {(question: string, why: "closed" | "rekeyed") => () => unknown} */
  const end = (question, why) => () => confirm(question) && endForAll(why);
  const ends = now.isGm
    ? [
        button(
          tr("Change the key"),
          end(tr("Change the key? Everyone must scan the new code."), "rekeyed"),
        ),
        button(
          tr("Close the table"),
          end(tr("Close the table? Everyone keeps their copy."), "closed"),
        ),
      ]
    : [button(tr("Leave the table"), leave)];
  const isElsewhere = !all("rb-tool[data-save]").some(
    (t) => `${t.dataset.save}` in now.notice.games,
  );
  return [
    ...(games.length > 1 || isElsewhere ? links : []),
    privateSwitch(),
    button(tr("Choose a character"), choose),
    ...ends,
  ];
}

function update() {
  const now = table();
  if (live && (!now || live.key !== now.key || live.id !== now.id)) {
    live.end(now?.key === live.key ? "none" : "own");
    live = undefined;
  }
  if (now) live ??= new LiveTable(now);
  for (const seat of all("rb-seat")) if (seat instanceof Seat) seat.draw();
  for (const box of all("[data-private]")) Object.assign(box, { checked: Boolean(now?.isPrivate) });
  drawPanel();
  if (!now || now.isGm || now.notice.edition) return clear("joining");
  const cause = live?.isConnected
    ? tr("Nobody has answered yet.")
    : tr("The relay has not answered yet.");
  show("joining", tr("Joining the table. {cause}", { cause }), { [tr("Cancel")]: leave });
}

/** Connects to the reader's table, now and whenever they sit at one. */
export async function startPanel() {
  await openGames();
  if (customElements.get("rb-seat")) return;
  customElements.define("rb-seat", Seat);
  tableEvents.addEventListener("change", update);
  update();
}
