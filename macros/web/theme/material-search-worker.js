// Goes before Material's search worker, to put hits in the reader's own game first.
// It also drops a query's punctuation, and holds the indexing back until the first query or a
// pause, since that would compete with Python's start.
{
  const [SETUP, READY, QUERY, RESULT] = [0, 1, 2, 3];
  const SETTLED_MS = 3000;
  /** @type {object | undefined} */
  let setup;

  const pass = (/** @type {object} */ data) => dispatchEvent(new MessageEvent("message", { data }));
  const index = () => {
    if (setup) pass(setup);
    setup = undefined;
  };

  let section = "";
  const channel = new BroadcastChannel(
    `rollbook-search:${new URL("../../../", location.href).pathname}`,
  );
  channel.onmessage = ({ data }) => (section = data.section ?? section);
  channel.postMessage({ asks: true });

  /** @typedef {{location: string, score: number, terms: object}[]} Hits Those of one page. */
  const wordsFound = (/** @type {Hits} */ hits) =>
    Math.max(...hits.map(({ terms }) => Object.values(terms).filter(Boolean).length));
  const reply = self.postMessage.bind(self);
  self.postMessage = (/** @type {{type: number, data: {items: Hits[]}}} */ message) => {
    const items = message.type === RESULT && section ? message.data.items : [];
    // A page with only some of the words does not come before one that has them all.
    const mostFound = Math.max(0, ...items.map(wordsFound));
    const isNear = (/** @type {Hits} */ hits) =>
      Number(hits[0].location.startsWith(section) && wordsFound(hits) === mostFound);
    items.sort((one, other) => isNear(other) - isNear(one));
    // Enter follows the highest score.
    const best = Math.max(0, ...items.flat().map(({ score }) => score));
    for (const hit of items.filter(isNear).flat()) hit.score += hit.score && best;
    reply(message);
  };

  // A sign before a word is one of Material's operators, and a mark inside one may belong to it.
  const words = (/** @type {string} */ query) =>
    query
      .replace(/[^\p{L}\p{M}\p{N}\s]+(?=\s|$)|[?!,;()“”"«»¿¡]|(^|\s)[^\p{L}\p{N}\s+-]+/gu, " ")
      .trim();

  self.addEventListener("message", (event) => {
    if (!event.isTrusted) return;
    event.stopImmediatePropagation();
    const message = /** @type {MessageEvent} */ (event).data;
    if (message.type === QUERY) message.data = words(message.data);
    if (message.type === SETUP) {
      setup = message;
      postMessage({ type: READY });
      setTimeout(index, SETTLED_MS);
    } else if (setup && !message.data) postMessage({ type: RESULT, data: { items: [] } });
    else {
      index();
      setTimeout(pass, 0, message);
    }
  });
}
