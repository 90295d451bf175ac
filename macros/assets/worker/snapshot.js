// A started Python's memory, kept for the next visit. It is only a cache: every fault is ignored.

import manifest from "../scripts/manifest.js";

// Pyodide can save a larger heap than this, but cannot restore it.
const MOST_BYTES = 31 * 2 ** 20;

/** @type {(root: string) => string} */
const cacheName = (root) => `rollbook-snapshot:${new URL(root).pathname}`;
/** A snapshot fits only the exact files that made it. @type {(root: string) => string} */
const keyOf = (root) => `${root}snapshot?${manifest.runtime}${manifest.library}${manifest.engine}`;

/** @param {string} root */
export async function loadSnapshot(root) {
  try {
    const found = await caches.match(keyOf(root), { cacheName: cacheName(root) });
    return found && new Uint8Array(await found.arrayBuffer());
  } catch {
    return undefined;
  }
}

/** @param {string} root */
export async function dropSnapshot(root) {
  await globalThis.caches?.delete(cacheName(root)).catch(() => false);
}

/**
 * @param {string} root
 * @param {() => Uint8Array<ArrayBuffer>} take Called at once, before anything else can run.
 */
export async function saveSnapshot(root, take) {
  try {
    const memory = take();
    if (memory.length > MOST_BYTES) return;
    await dropSnapshot(root);
    await (await caches.open(cacheName(root))).put(keyOf(root), new Response(memory));
  } catch {
    // The next visit starts the usual way.
  }
}
