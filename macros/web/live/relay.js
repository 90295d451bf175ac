// Connects to the book's MQTT broker, which sees only sealed messages.

import { manifest } from "../page/manifest.js";
import { root } from "../page/site.js";
import { cipherFor, MOST_SEALED, newId } from "./cipher.js";

const RETRY_MS = 1500;
/** A phone that has slept may hold a dead socket. Our own message coming back shows it is alive. */
const ECHO_MS = 8000;
/** How many messages one sender, and all together, may send in each spell. The rest are dropped. */
const [SPELL_MS, MOST_FROM_ONE, MOST_FROM_ALL] = [5000, 100, 600];
const LEAVING_MS = 2000;

/**
 * @typedef {object} Listener
 * @property {(from: string, message: unknown, isOld: boolean) => void} hear
 * @property {(isConnected: boolean) => void} stands
 */

/**
 * @param {string} key
 * @param {string} id The first level of the topics that this device writes.
 * @param {object} will What the relay should say for it once it has gone.
 * @param {Listener} listener
 */
export async function connect(key, id, will, listener) {
  const [mqtt, cipher] = await Promise.all([
    import(new URL(manifest.libraries.mqtt ?? "", root).href),
    cipherFor(key),
  ]);
  const own = `${cipher.topic}/${id}`;
  const payload = await cipher.seal(`${own}/gone`, will);
  /** The topics that may hold a message. @type {Set<string>} */
  const held = new Set();
  /** @type {Map<string, number>} */
  const counts = new Map();
  const spells = setInterval(() => counts.clear(), SPELL_MS);
  let [opening, sealing] = [Promise.resolve(), Promise.resolve()];
  let [isConnected, echo] = [false, 0];

  /** @param {boolean} now */
  function stand(now) {
    clearTimeout(echo);
    echo = 0;
    if (isConnected === now) return;
    isConnected = now;
    listener.stands(now);
  }

  /** @type {(name: string, most: number) => boolean} */
  const allows = (name, most) => {
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return (counts.get(name) ?? 0) <= most;
  };

  /** @type {(topic: string, sealed: Uint8Array, packet: {retain: boolean}) => void} */
  function receive(topic, sealed, { retain }) {
    stand(isConnected);
    const from = topic.split("/").at(-2) ?? "";
    if (!sealed.length || sealed.length > MOST_SEALED || !/^[0-9a-f]{12}$/.test(from)) return;
    if (!allows(from, MOST_FROM_ONE) || !allows("", MOST_FROM_ALL)) return;
    const hear = async () => {
      const message = await cipher.open(topic, sealed);
      if (held.size < MOST_FROM_ALL) held.add(topic);
      listener.hear(from, message, retain);
    };
    opening = opening.then(hear).catch(() => {});
  }

  function dial() {
    const dialled = mqtt.connect(manifest.relay.replace("//:", `//${location.hostname}:`), {
      clientId: `rollbook-${newId()}`,
      will: { topic: `${own}/gone`, payload },
      ...{ keepalive: 30, reconnectPeriod: RETRY_MS, connectTimeout: ECHO_MS },
      ...{ resubscribe: false, queueQoSZero: false, reconnectOnConnackError: true },
      timerVariant: "native",
    });
    const ifCurrent = (/** @type {boolean} */ now) => dialled === client && stand(now);
    dialled.on("connect", () =>
      dialled.subscribe(`${cipher.topic}/+/+`, (/** @type {unknown} */ error) => ifCurrent(!error)),
    );
    dialled.on("message", receive);
    dialled.on("close", () => ifCurrent(false));
    dialled.on("error", () => {});
    return dialled;
  }

  function redial() {
    stand(false);
    client.end(true);
    client = dial();
  }

  let client = dial();
  const watching = new AbortController();
  for (const type of ["online", "offline"]) addEventListener(type, redial, watching);

  return {
    /**
     * Nothing is queued: whoever connects again sends all that they have.
     * @param {string} name
     * @param {object} message
     * @param {boolean} [retain] Whether the relay keeps it for those who come later.
     * @returns {Promise<void>} Fails if the message is too long.
     */
    send(name, message, retain = false) {
      const topic = `${own}/${name}`;
      const sent = sealing.then(async () => {
        if (!isConnected) return;
        client.publish(topic, await cipher.seal(topic, message), { retain });
        echo ||= setTimeout(redial, ECHO_MS);
      });
      sealing = sent.catch(() => {});
      return sent;
    },

    /**
     * Hangs up, having cleared from the relay the messages of nobody, this device or everyone.
     * @param {"none" | "own" | "all"} clears
     * @param {object} [farewell] What it should keep as this device's last word.
     * @returns {Promise<boolean>} Whether the relay took all that.
     */
    async end(clears, farewell) {
      const wasConnected = isConnected;
      clearInterval(spells);
      watching.abort();
      listener = { hear() {}, stands() {} };
      const leave = async () => {
        await sealing;
        const gone = [...held].filter((t) => clears === "all" || t.startsWith(own));
        for (const topic of clears === "none" ? [] : gone)
          client.publish(topic, "", { retain: true });
        const topic = `${own}/${farewell ? "here" : "gone"}`;
        const last = await cipher.seal(topic, farewell ?? will);
        await client.publishAsync(topic, last, { qos: 1, retain: Boolean(farewell) });
        return true;
      };
      const late = new Promise((resolve) => setTimeout(resolve, LEAVING_MS, false));
      const isDone = wasConnected && (await Promise.race([leave().catch(() => false), late]));
      stand(false);
      client.end(!isDone);
      return Boolean(isDone);
    },
  };
}
