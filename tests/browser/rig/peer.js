/** @file A player without a page, who speaks the protocol directly: quick company for the one under test. */

import { once } from "node:events";

import WebSocket from "ws";

export class Peer {
  /** The newest snapshot. */
  room = null;
  #lastId = 0;
  #askers = new Map();

  /** @param {number} port */
  constructor(port, host = "127.0.0.1") {
    this.socket = new WebSocket(`ws://${host}:${port}/v1/ws`).on("error", () => {});
    this.opened = once(this.socket, "open");
    this.socket.on("message", (frame) => {
      const message = JSON.parse(frame);
      if (message.type === "room") this.room = message;
      this.#askers.get(message.id)?.(message);
    });
  }

  /**
   * @param {string} type
   * @param {object} [fields]
   */
  async ask(type, fields) {
    await this.opened;
    const id = ++this.#lastId;
    this.socket.send(JSON.stringify({ type, id, ...fields }));
    const reply = await new Promise((resolve) => this.#askers.set(id, resolve));
    if (reply.type === "error") throw new Error(`${type}: ${reply.message}`);
    return reply;
  }

  /** @param {(room: object) => unknown} condition */
  async until(condition) {
    while (!(this.room && condition(this.room))) await once(this.socket, "message");
  }

  /**
   * Waits for its turn, and moves.
   * @param {object | ((view: object) => object)} action
   */
  async move(action) {
    await this.until((room) => room.status === "playing" && room.to_move === room.you);
    const { turn, game } = this.room;
    await this.ask("move", { turn, action: typeof action === "function" ? action(game) : action });
  }
}
