/** @file Plays on Parlor. */

import { once } from "node:events";
import WebSocket from "ws";
import { HOST, PILE, SeenPiles } from "../game.js";

/**
 * @param {string} program
 * @param {{durable: boolean}} options
 * @returns {import("../game.js").Adapter}
 */
export const parlor = (program, { durable }) => ({
  // All load comes from one address and as fast as it can, so those two limits are lifted.
  command: (port, folder) => [
    program,
    `--listen=${HOST}:${port}`,
    "--no-announce",
    "--max-rate=0",
    "--max-per-address=0",
    durable ? `--data=${folder}` : "--memory",
  ],

  async openRoom(port) {
    const seen = new SeenPiles();
    /** @type {WebSocket[]} */
    const players = [];
    let room = { round: 0, turn: 0, to_move: 1 };
    let id = 0;
    /** @type {(socket: WebSocket, request: object) => void} */
    const send = (socket, request) => socket.send(JSON.stringify({ id: ++id, ...request }));

    for (const seat of [0, 1]) {
      const socket = new WebSocket(`ws://${HOST}:${port}/v1/ws`, { perMessageDeflate: false });
      socket.on("message", (frame) => {
        const message = JSON.parse(String(frame));
        if (message.type === "error") throw new Error(`Parlor refused: ${message.message}`);
        if (message.type !== "room") return;
        // The two sockets are not in step, so this keeps the newest snapshot.
        if (message.turn + message.round >= room.turn + room.round) room = message;
        seen.saw(seat, message.game?.pile);
      });
      await once(socket, "open");
      players.push(socket);
    }

    send(players[0], { type: "create", game: { kind: "coins", min_pile: PILE, max_pile: PILE } });
    const [seated] = await once(players[0], "message");
    send(players[1], { type: "join", room: JSON.parse(seated).room });
    await seen.bothSee(PILE);

    return {
      move(pile) {
        send(players[room.to_move - 1], {
          type: "move",
          turn: room.turn,
          action: { kind: "take", count: 1 },
        });
        return seen.bothSee(pile);
      },
      rematch() {
        for (const socket of players) send(socket, { type: "rematch" });
        return seen.bothSee(PILE);
      },
      close: () => players.forEach((socket) => socket.terminate()),
    };
  },
});
