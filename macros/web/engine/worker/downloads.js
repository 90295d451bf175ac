// Downloads the worker's files, and reports their progress.

/** A fault that the page tells the reader of, in their language. */
export class Trouble extends Error {
  /**
   * @param {string} english
   * @param {Record<string, unknown>} [values]
   */
  constructor(english, values = {}) {
    super(english);
    this.values = values;
  }
}

/**
 * Fetches a file of the site, and says so plainly if it is not there.
 * @param {URL} url
 */
export async function download(url) {
  const response = await fetch(url).catch(() => {
    throw new Trouble("The connection failed.");
  });
  if (response.status === 404) throw new Trouble("The site has been updated. Reload the page.");
  if (!response.ok)
    throw new Trouble("The site answered with error {status}.", { status: response.status });
  return response;
}

/**
 * Reads a whole response.
 * @param {Response} response
 * @param {(bytes: number) => void} [count] Hears the size of each piece as it comes.
 */
export async function bytesOf(response, count) {
  const counter = new TransformStream({
    transform(piece, stream) {
      count?.(piece.length);
      stream.enqueue(piece);
    },
  });
  const counted = new Response(response.body?.pipeThrough(counter));
  return new Uint8Array(await counted.arrayBuffer().catch(cutOff));
}

/** @returns {never} */
function cutOff() {
  throw new Trouble("The download was cut off.");
}

/**
 * Compiles WebAssembly as it arrives, whatever type the server gives it.
 * @param {Response} response
 * @param {(bytes: number) => void} count
 */
export async function compile(response, count) {
  if (response.headers.get("Content-Type") !== "application/wasm") {
    return WebAssembly.compile(await bytesOf(response, count));
  }
  // The browser caches compiled code only for the original response, so the copy is counted.
  const counter = new WritableStream({ write: (piece) => count(piece.length) });
  const [, module] = await Promise.all([
    response.clone().body?.pipeTo(counter),
    WebAssembly.compileStreaming(response),
  ]).catch(cutOff);
  return module;
}
