// Goes before Zensical's search worker, to put hits in the reader's own game first.
// It also makes punctuation part words.
{
  const [SETUP, QUERY, RESULT] = [0, 2, 3];
  const AT_A_TIME = 10;
  const MARKS = String.raw`[?¿¡…“”„«»‘]+|['’](?!\p{L})`;

  let section = "";
  const root = new URL("../../../", location.href);
  const channel = new BroadcastChannel(`rollbook-search:${root.pathname}`);
  channel.onmessage = ({ data }) => (section = data.section ?? section);
  channel.postMessage({ asks: true });

  /** @typedef {{items: {id: number}[], pagination: {total: number, next?: object}}} Result */
  /** @type {{location: string}[]} */
  let entries = [];
  /** @type {Result[]} */
  const answers = [];
  /** @type {Result} Every hit of the last query. */
  let whole;

  const reply = self.postMessage.bind(self);
  self.postMessage = (/** @type {{type: number, data: Result}} */ message) =>
    message.type === RESULT ? answers.push(message.data) : reply(message);

  /** The worker answers at once, but with only its first few hits. @param {object} query */
  const everyHit = (query) => {
    const ask = (/** @type {object} */ data) => {
      self.onmessage?.(new MessageEvent("message", { data: { type: QUERY, data } }));
      return /** @type {Result} */ (answers.pop());
    };
    const first = ask(query);
    const { next, total } = first.pagination;
    const rest = next ? ask({ ...query, page: { ...next, size: total } }).items : [];
    const isNear = (/** @type {{id: number}} */ { id }) =>
      Number(entries[id].location.startsWith(root.href + section));
    return { ...first, items: [...first.items, ...rest].sort((a, b) => isNear(b) - isNear(a)) };
  };

  self.addEventListener("message", (event) => {
    const { type, data } = /** @type {MessageEvent} */ (event).data;
    if (type === SETUP) {
      entries = data.items;
      data.config.separator += `|${MARKS}`;
    }
    if (type !== QUERY) return;
    event.stopImmediatePropagation();
    if (!data.page) whole = everyHit(data);
    const [from, total] = [data.page?.from ?? 0, whole.items.length];
    const to = from + AT_A_TIME;
    const pagination = {
      total,
      prev: from ? { from: from - AT_A_TIME } : undefined,
      next: to < total ? { from: to } : undefined,
    };
    reply({ type: RESULT, data: { ...whole, items: whole.items.slice(from, to), pagination } });
  });
}
