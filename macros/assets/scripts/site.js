// Where the book is, and which build of it these scripts belong to.

export const root = new URL("../../../../", import.meta.url);
export const version = new URL(import.meta.url).pathname.split("/").at(-3);
