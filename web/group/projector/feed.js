/** @file Watches one table as any spectator does. A connection can watch only one, so each has its own. */

import { sleep } from "../../loading.js";
import { refreshing } from "../../net/refusal.js";
import { Socket } from "../../net/socket.js";
import { state, update } from "../../state.js";
import { tabStorage } from "../../storage.js";

/** A watcher gives way when its address has too many connections, and must not push back in at once. */
const RETRY_MS = 5000;

export class Feed {
  /** @type {(Wire.Snapshot & { arrivedAt: number }) | null} */
  room = null;
  /** @type {Socket | null} */
  #socket = null;
  #wanted = true;

  /**
   * @param {string} group
   * @param {string} code The table's.
   */
  constructor(group, code) {
    this.code = code;
    this.#follow(group);
  }

  close() {
    this.#wanted = false;
    this.#socket?.close();
  }

  /** @param {string} group */
  async #follow(group) {
    while (this.#wanted) {
      const socket = (this.#socket = new Socket((news) => {
        if (news.type !== "room") return;
        this.room = { ...news, arrivedAt: Date.now() };
        update();
      }));
      await refreshing(this.#watch(socket, group));
      socket.close();
      // A board that stands still must not pass for a live one.
      this.room = null;
      await sleep(RETRY_MS);
    }
  }

  /** @type {(socket: Socket, group: string) => Promise<void>} Until the connection ends. */
  async #watch(socket, group) {
    await socket.opened;
    await socket.ask({ type: "info", scenes: true });
    if (state.info?.password) await socket.ask({ type: "auth", password: tabStorage.get("password") });
    await socket.ask({ type: "watch_group", group });
    await socket.ask({ type: "watch", room: this.code });
    await socket.closed;
  }
}
