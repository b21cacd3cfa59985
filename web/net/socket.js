/** @file One WebSocket: pairs requests with their replies, and notices when the line has gone dead. */

import { root } from "../route.js";
import { notify } from "../state.js";
import { t } from "../text.js";
import { Refusal } from "./refusal.js";

const PING_EVERY_MS = 10_000;
const PATIENCE_MS = 5000;

/** The server closes a connection that sends more than 16 KiB at once. */
const MAX_FRAME_BYTES = 16_384;

export class Socket {
  /** @type {Map<number, { resolve: (reply: any) => void, reject: (refusal: Refusal) => void }>} */
  #unanswered = new Map();
  #lastId = 0;
  #heartbeat;
  #silence;
  #ended = () => {};
  #wire;

  /** @param {(news: Wire.News) => void} receive */
  constructor(receive) {
    // This throws where a browser forbids the connection, so it comes before any timer is set.
    this.#wire = new WebSocket(new URL("v1/ws", root).href.replace(/^http/, "ws"));
    this.#heartbeat = setInterval(() => this.probe(), PING_EVERY_MS);
    this.#silence = setTimeout(() => this.close(), 2 * PATIENCE_MS);
    /** @type {Promise<void>} */
    this.closed = new Promise((resolve) => (this.#ended = resolve));
    /** @type {Promise<boolean>} Whether it came to be open at all. */
    this.opened = new Promise((resolve) => {
      this.#wire.onopen = () => {
        this.#alive();
        resolve(true);
      };
      this.closed.then(() => resolve(false));
    });
    this.#wire.onclose = () => this.close();
    this.#wire.onmessage = ({ data }) => {
      this.#alive();
      try {
        const message = JSON.parse(data);
        const asker = this.#unanswered.get(message.id);
        this.#unanswered.delete(message.id);
        if (!asker) receive(message);
        else if (message.type === "error") asker.reject(new Refusal(message));
        else asker.resolve(message);
      } catch (error) {
        console.warn(error);
        notify(t("unreadable.why"), true);
      }
    };
  }

  get isOpen() {
    return this.#wire.readyState === WebSocket.OPEN;
  }

  /**
   * @param {Wire.Fields} request
   * @returns {Promise<any>} The reply, or a `Refusal` thrown.
   */
  async ask(request) {
    if (!this.isOpen) throw new Refusal({ code: "offline" });
    const id = ++this.#lastId;
    const frame = JSON.stringify({ ...request, id });
    if (new Blob([frame]).size > MAX_FRAME_BYTES) throw new Refusal({ code: "too_long" });
    this.#wire.send(frame);
    this.#expectLife();
    return new Promise((resolve, reject) => this.#unanswered.set(id, { resolve, reject }));
  }

  /** After sleep or a change of network, a socket can look open for minutes. A ping finds out. */
  probe() {
    if (!this.isOpen) return;
    this.#wire.send('{"type":"ping"}');
    this.#expectLife();
  }

  /** Ends it at once: a dead line would never finish the closing handshake. */
  close() {
    clearInterval(this.#heartbeat);
    clearTimeout(this.#silence);
    this.#wire.onmessage = this.#wire.onclose = null;
    this.#wire.close();
    for (const { reject } of this.#unanswered.values()) reject(new Refusal({ code: "unanswered" }));
    this.#unanswered.clear();
    this.#ended();
  }

  #expectLife() {
    this.#silence ||= setTimeout(() => this.close(), PATIENCE_MS);
  }

  #alive() {
    clearTimeout(this.#silence);
    this.#silence = 0;
  }
}
