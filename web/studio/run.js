/** @file One run of a program. It has a connection of its own: closing that stops it, and saving goes on meanwhile. */

import { Refusal, refusedAs } from "../net/refusal.js";
import { root } from "../route.js";
import { notify, state, update } from "../state.js";
import { tabStorage } from "../storage.js";
import { markLine } from "./editor.js";

/** @type {Run | null} A page has one at a time. */
let latest = null;

/** @param {Studio.Program} program */
export const runOf = ({ id }) => (latest?.program.id === id ? latest : null);

export function forgetRun() {
  latest?.end();
  latest = null;
}

let runs = 0;

/** Unlike the page's `Socket` it waits as long as it takes, since a program may compute in silence. */
export class Run {
  number = ++runs;
  isOver = false;
  /** What ended it early, as a key in the catalogue. */
  cause = "";
  /** @type {Studio.Mistake | null} */
  mistake = null;
  /** @type {Map<number, { resolve: (reply: any) => void, reject: (refusal: Refusal) => void }>} */
  #unanswered = new Map();
  #lastId = 0;
  /** @type {WebSocket | null} */
  #wire = null;

  /** @param {Studio.Program} program */
  constructor(program) {
    forgetRun();
    markLine(null);
    this.program = program;
    latest = this;
  }

  /** @param {() => Promise<unknown>} steps What to do once it is connected. */
  async start(steps) {
    try {
      await this.#connect();
      await this.ask("info", { scenes: true });
      if (state.info?.password) await this.ask("auth", { password: tabStorage.get("password") });
      await steps();
    } catch (error) {
      this.refused(error);
      this.end();
    }
  }

  #connect() {
    const wire = (this.#wire = new WebSocket(new URL("v1/ws", root).href.replace(/^http/, "ws")));
    wire.onclose = () => this.end("studio.run.lost");
    wire.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      const asker = this.#unanswered.get(message.id);
      this.#unanswered.delete(message.id);
      if (message.type === "error") asker?.reject(new Refusal(message));
      else asker?.resolve(message);
    };
    return new Promise((resolve) => (wire.onopen = resolve));
  }

  /** @type {Studio.Ask} */
  ask = async (type, fields) => {
    if (this.isOver) throw new Refusal({ code: "unanswered" });
    const id = ++this.#lastId;
    this.#wire?.send(JSON.stringify({ ...fields, type, id }));
    return new Promise((resolve, reject) => this.#unanswered.set(id, { resolve, reject }));
  };

  /** @param {unknown} error */
  refused(error) {
    if (!(error instanceof Refusal)) throw error;
    if (!refusedAs(error, "unanswered", "not_your_turn")) notify(error.sentence);
  }

  /** @param {Studio.Mistake} mistake */
  fail(mistake) {
    this.mistake = mistake;
    markLine(mistake.line);
    this.end();
  }

  end(cause = "") {
    if (this.isOver) return;
    Object.assign(this, { isOver: true, cause });
    this.#wire?.close();
    for (const { reject } of this.#unanswered.values()) reject(new Refusal({ code: "unanswered" }));
    update();
  }
}
