// Draws the QR code of a link or an invitation.

import { element } from "../page/dom.js";
import { tr } from "../page/language.js";
import { manifest } from "../page/manifest.js";
import { root } from "../page/site.js";
import { openSheet } from "./overlay.js";

const QUIET_ZONE = 3;
// Whole pixels for each module, so that it scales up without blur.
const SCALE = 8;

/** @param {string} address */
export async function codeFor(address) {
  const { encode } = await import(new URL(manifest.libraries.qr ?? "", root).href);
  /** @type {boolean[][]} */
  let rows;
  try {
    rows = encode(address, { border: QUIET_ZONE, boostEcc: true }).data;
  } catch {
    return element(
      "p",
      "rb-error",
      tr("This game is too big for a QR code. Copy its link instead."),
    );
  }
  const canvas = element("canvas", "rb-code");
  canvas.width = canvas.height = rows.length * SCALE;
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", tr("QR code"));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  for (const [y, row] of rows.entries()) {
    for (const [x, isDark] of row.entries()) {
      pen.fillStyle = isDark ? "#000" : "#fff";
      pen.fillRect(x * SCALE, y * SCALE, SCALE, SCALE);
    }
  }
  return canvas;
}

/**
 * @param {string} title
 * @param {string} link Relative to this page.
 */
export async function showCode(title, link) {
  const code = await codeFor(new URL(link, location.origin + location.pathname).href);
  const says = tr("Scan it with the other phone's camera.");
  openSheet(title).append(code, element("p", "rb-note", says));
}
