// Where the book is, and which build and language of it these scripts belong to.

export const root = new URL("../../../", import.meta.url);
const folder = new URL(import.meta.url).pathname.split("/").at(-2) ?? "";
export const [version, language] = folder.split("-");
