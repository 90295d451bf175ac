// Lists the sheets on which the reader has a character, and finds those that are in the page.

import { all } from "../page/dom.js";
import { root } from "../page/site.js";
import { chosen } from "../tool/characters.js";
import { keptScreens } from "../tool/last-screen.js";
import { isChosenUnder } from "../tool/lenders.js";

/**
 * @typedef {import("../tool/lenders.js").BookSheet} BookSheet
 * @typedef {BookSheet & {home: string, name: string}} OwnSheet
 * `home` is its path and anchor, and `name` is its character's.
 */

/**
 * The latest is first.
 * @param {BookSheet[]} sheets
 * @returns {OwnSheet[]}
 */
export function ownSheets(sheets) {
  return Object.entries(chosen())
    .reverse()
    .flatMap(([key, { name }]) => {
      const places = sheets.filter((sheet) => isChosenUnder(sheet, key)).flatMap(placesOf);
      return places.length ? [{ ...lastPlayed(places), name }] : [];
    });
}

/** @param {BookSheet} sheet */
const placesOf = (sheet) =>
  sheet.places.map(([page, anchor]) => ({
    ...sheet,
    home: `${new URL(page, root).pathname}#${anchor}`,
  }));

/**
 * One save may be shown on several pages.
 * @template {{home: string}} Place
 * @param {Place[]} places
 */
function lastPlayed(places) {
  const played = places.length > 1 ? keptScreens() : [];
  return (
    played.flatMap(({ address }) => places.filter(({ home }) => home === address))[0] ?? places[0]
  );
}

/** The tool for its characters, if the page's text has one. @param {OwnSheet} sheet */
export const inPage = ({ save }) =>
  all("rb-tool[data-save]:not(.rb-dock *)").find((tool) => tool.dataset.save === save);
