// Says where the book is, which build and language of it is running, and how the reader came.

export const root = new URL("../../../", import.meta.url);
const folder = new URL(import.meta.url).pathname.split("/").at(-2) ?? "";
export const [version, language] = folder.split("-");

const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
/** Whether the reader came by a reload or by Back, and not by a link. */
export const isReturn = visit?.type !== "navigate";
