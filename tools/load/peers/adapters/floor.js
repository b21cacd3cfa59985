/** @file Plays on the floor, a relay with no rules that pads each frame and sends it to both players. */

import { randomUUID } from "node:crypto";
import { once } from "node:events";
import WebSocket from "ws";
import { HOST, PILE, SeenPiles } from "../game.js";

/** About the length of a move on Parlor. */
const FRAME_IN = 70;

/**
 * @param {string} program
 * @returns {import("../game.js").Adapter}
 */
export const floor = (program) => ({
  command: (port) => [program, `${HOST}:${port}`],

  async openRoom(port) {
    const url = `ws://${HOST}:${port}/${randomUUID()}`;
    const seen = new SeenPiles();
    /** @type {WebSocket[]} */
    const players = [];
    let turn = 0;

    for (const seat of [0, 1]) {
      const socket = new WebSocket(url, { perMessageDeflate: false });
      socket.on("message", (frame) => seen.saw(seat, JSON.parse(String(frame)).pile));
      await once(socket, "open");
      players.push(socket);
    }

    /** @param {number} pile */
    function move(pile) {
      players[turn].send(JSON.stringify({ pile }).padEnd(FRAME_IN));
      turn = 1 - turn;
      return seen.bothSee(pile);
    }

    // Stands in for the opening state that a real server sends.
    await move(PILE);
    return { move, rematch: () => move(PILE), close: () => players.forEach((socket) => socket.terminate()) };
  },
});
