/** @file Plays on Colyseus, through its own SDK. */

import { join } from "node:path";
import { HOST, PILE, SeenPiles } from "../game.js";

// Without Node's own WebSocket the SDK uses `ws`, as the other adapters do.
Reflect.deleteProperty(globalThis, "WebSocket");
const { Client } = await import("@colyseus/sdk");

/** @type {import("../game.js").Adapter} */
export const colyseus = {
  command: () => [process.execPath, join(import.meta.dirname, "../servers/colyseus.js")],

  async openRoom(port) {
    const client = new Client(`http://${HOST}:${port}`);
    const seen = new SeenPiles();

    /**
     * @param {number} seat
     * @param {import("@colyseus/sdk").Room} room
     */
    function sit(seat, room) {
      room.reconnection.enabled = false;
      room.onStateChange((state) => seen.saw(seat, state.pile));
      return room;
    }

    const first = sit(0, await client.create("coins"));
    const players = [first, sit(1, await client.joinById(first.roomId))];
    await seen.bothSee(PILE);

    /** @type {(type: string, count: number | undefined, pile: number) => Promise<void>} */
    const play = (type, count, pile) => {
      players[first.state.turn].send(type, count);
      return seen.bothSee(pile);
    };

    return {
      move: (pile) => play("take", 1, pile),
      rematch: () => play("rematch", undefined, PILE),
      close: () => players.forEach((room) => room.leave()),
    };
  },
};
