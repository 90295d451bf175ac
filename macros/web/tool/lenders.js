// Adds to a request the sheets that it borrows values from, and passes on its changes to them.

import { inbox, termsFor } from "../live/seat.js";
import { tr } from "../page/language.js";
import { manifest } from "../page/manifest.js";
import { root } from "../page/site.js";
import { asOthers, namesOf, otherCopies } from "../storage/other-copies.js";
import { gameKey, pagesOf, savedGame } from "../storage/saved-games.js";
import { tellWatchers } from "../storage/store.js";
import { chosen, hasCharacter, sheetsAtRest } from "./characters.js";
import { runErrand } from "./errands.js";

/**
 * @typedef {import("../engine/engine.js").Reply} Reply
 * @typedef {Record<"game" | "tool" | "save" | "formerly" | "preset" | "title", string>} SheetData As its own tool has them.
 * @typedef {SheetData & {places: [page: string, anchor: string][]}} BookSheet
 * @typedef {(about: () => {save: null}, instead?: object) => Promise<Reply>} Ask
 */

/** @type {Promise<BookSheet[]> | undefined} */
let listedSheets;
/** The last request, which the next must follow. @type {Promise<unknown>} */
let lastBorrowing = Promise.resolve();

/** The book's sheets. Only a reader who has a character needs them. @returns {Promise<BookSheet[]>} */
export async function bookSheets() {
  if (!(manifest.sheets && hasCharacter())) return [];
  listedSheets ??= fetch(new URL(manifest.sheets, root)).then((response) => response.json());
  return listedSheets.catch((failure) => {
    listedSheets = undefined;
    throw failure;
  });
}

/**
 * Asks the engine for a tool that borrows, in its turn.
 * @param {Ask} ask It may be asked again.
 * @returns {Promise<Reply>}
 */
export function askWithLenders(ask) {
  const answered = Promise.all([lastBorrowing, sheetsAtRest()])
    .then(() => untilLent(ask))
    .then((reply) => (reply.errands?.length ? afterErrands(reply, ask) : reply))
    .catch(() => ({ error: tr("Your character could not be read just now. Try again.") }));
  lastBorrowing = answered;
  return answered;
}

/**
 * Has the sheets make a reply's changes, and then the tool drawn with what they have done.
 * @param {Reply} reply
 * @param {Ask} ask
 * @returns {Promise<Reply>}
 */
async function afterErrands({ errands = [], drafts, log = "", announce = "" }, ask) {
  const sheets = await bookSheets();
  /** @type {Record<string, import("./errands.js").Receipt>} */
  const receipts = {};
  for (const errand of errands) {
    const sheet = sheets.find(({ save }) => save === errand.save);
    if (sheet) receipts[errand.save] = await runErrand(sheet, errand);
  }
  const again = await untilLent((about) => ask(about, { press: null, drafts, receipts }));
  for (const save in receipts) tellWatchers(`save:${save}`);
  const said = Object.values(receipts).map(({ says }) => says);
  return { ...again, log, announce: [announce, ...said].join(" "), acted: true };
}

/** @param {Ask} ask */
async function untilLent(ask) {
  const sheets = await bookSheets();
  for (let needsPages = false; ; needsPages = true) {
    const stored = await Promise.all(sheets.map((sheet) => storedWith(sheet, needsPages)));
    const lenders = () =>
      Object.entries(chosen()).flatMap(([key, { id }]) =>
        sheets.flatMap((sheet, n) =>
          isChosenUnder(sheet, key) ? [{ ...asItIsNow(sheet), ...stored[n], who: id }] : [],
        ),
      );
    const reply = await ask(() => ({
      save: null,
      lenders: lenders(),
    }));
    if (!reply.needs_pages || needsPages) return reply;
  }
}

/** @param {SheetData} sheet @param {string} key */
export const isChosenUnder = (sheet, key) =>
  namesOf(sheet)
    .map((name) => `save:${name}`)
    .find((each) => each in chosen()) === key;

/** What a live table has said stays in the inbox, for the sheet itself. @param {SheetData} sheet */
function asItIsNow({ save, preset }) {
  const { seat } = termsFor({ save });
  const heard = (inbox.get(save) ?? []).map(({ text }) => text);
  return { name: save, preset, save: savedGame(save).text, seat: seat && { ...seat, heard } };
}

/** @param {SheetData} sheet @param {boolean} needsPages */
async function storedWith(sheet, needsPages) {
  const copies = await Promise.all(otherCopies(sheet).map(({ load }) => load()));
  return {
    others: copies.flatMap((each) => asOthers(each, sheet.save)),
    pages: needsPages ? await pagesOf(gameKey(sheet.save)) : {},
    has_all_pages: needsPages,
  };
}
