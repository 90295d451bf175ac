/**
 * Fills in the contents. Each number has its room already, so nothing moves.
 * @param {Record<string, number>} pages The page that each id is on.
 */
export default function number(pages) {
  for (const link of document.querySelectorAll(".rb-pdf-contents a")) {
    const page = pages[link.getAttribute("href")?.slice(1) ?? ""];
    link.lastElementChild?.append(String(page ?? ""));
  }
}
