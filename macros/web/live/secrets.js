// Seals a game's secrets with a key that the table does not have, for the GM's other devices.

import { cipherFor, isKey } from "./cipher.js";

/** @typedef {import("../storage/saved-games.js").Copy} Copy */

/** @param {Copy} copy */
export async function sealedSecret({ origin, secret, secret_stamp, keys = [] }) {
  const cipher = await cipherFor(keys.filter(isKey)[0] ?? "");
  const sealed = await cipher.seal(origin, { text: secret, stamp: secret_stamp });
  return btoa(Array.from(sealed, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * Gives nothing unless one of a copy's keys fits.
 * @param {string} sealed
 * @param {Copy} copy
 * @returns {Promise<{text: string, stamp: string} | undefined>}
 */
export async function openedSecret(sealed, { origin, keys = [] }) {
  for (const key of keys.filter(isKey)) {
    try {
      const bytes = Uint8Array.from(atob(sealed), (letter) => letter.charCodeAt(0));
      const { text, stamp } = Object(await (await cipherFor(key)).open(origin, bytes));
      return { text: String(text), stamp: String(stamp) };
    } catch {
      // They are someone else's secrets.
    }
  }
  return undefined;
}
