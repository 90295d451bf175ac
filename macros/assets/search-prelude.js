// Goes before Material's search worker, whose indexing would compete with Python's start.
// The index waits for the first query, or until the page has had time to settle.
{
  const [SETUP, READY, RESULT] = [0, 1, 3];
  const SETTLED_MS = 3000;
  /** @type {object | undefined} */
  let setup;

  const pass = (/** @type {object} */ data) => dispatchEvent(new MessageEvent("message", { data }));
  const index = () => {
    if (setup) pass(setup);
    setup = undefined;
  };

  self.addEventListener("message", (event) => {
    if (!event.isTrusted) return;
    event.stopImmediatePropagation();
    const message = /** @type {MessageEvent} */ (event).data;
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
