// Opens IndexedDB, which has room for a game's whole history and keeps tabs from racing.

/** @typedef {"games" | "pages" | "restored"} Shelf */

/** @type {Shelf[]} */
const SHELVES = ["games", "pages", "restored"];

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
export const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function openDatabase() {
  const request = indexedDB.open("rollbook", 1);
  request.onupgradeneeded = () => SHELVES.map((name) => request.result.createObjectStore(name));
  const database = await resultOf(request);
  database.onversionchange = () => database.close();
  return database;
}

/**
 * Does some work in one transaction, so that all of it is stored or none.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(shelves: Record<Shelf, IDBObjectStore>) => T | Promise<T>} work
 * @returns {Promise<T>}
 */
export async function transact(mode, work) {
  const begin = async () => {
    connection ??= openDatabase();
    return (await connection).transaction(SHELVES, mode);
  };
  // A phone that has slept may have lost its connection.
  const transaction = await begin().catch(() => {
    connection = undefined;
    return begin();
  });
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [games, pages, restored] = SHELVES.map((name) => transaction.objectStore(name));
  const worked = (async () => work({ games, pages, restored }))();
  worked.catch(() => transaction.error || transaction.abort());
  return (await Promise.all([worked, ended]))[0];
}

/** The keys that start with a text. @param {string} start */
export const startingWith = (start) => IDBKeyRange.bound(start, `${start}\uffff`);

/**
 * What a shelf has under the keys that start with a text, by the rest of each key.
 * @param {IDBObjectStore} shelf
 * @param {string} start
 * @returns {Promise<Record<string, any>>}
 */
export async function entriesOf(shelf, start) {
  const range = startingWith(start);
  const asked = [resultOf(shelf.getAllKeys(range)), resultOf(shelf.getAll(range))];
  const [keys, values] = await Promise.all(asked);
  return Object.fromEntries(keys.map((key, n) => [String(key).slice(start.length), values[n]]));
}
