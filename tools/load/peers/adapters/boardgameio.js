/**
 * @file Plays on boardgame.io, through its lobby API and socket.io events. Its own client applies a move before
 * the server confirms it, which would hide the round trip.
 */

import { join } from "node:path";
import { io } from "socket.io-client";
import { HOST, PILE, SeenPiles } from "../game.js";

/** @typedef {{G: {pile: number}, ctx: {currentPlayer: string}, _stateID: number}} State */

/** @type {import("../game.js").Adapter} */
export const boardgameio = {
  command: () => [process.execPath, join(import.meta.dirname, "../servers/boardgameio.cjs")],

  async openRoom(port) {
    const origin = `http://${HOST}:${port}`;
    const { matchID } = await post(`${origin}/games/coins/create`, { numPlayers: 2 });
    const seen = new SeenPiles();
    /** @type {{socket: ReturnType<typeof io>, playerID: string, credentials: string}[]} */
    const players = [];
    /** @type {State} */
    let state;

    for (const seat of [0, 1]) {
      const playerID = String(seat);
      const joining = { playerID, playerName: `player ${seat}` };
      const { playerCredentials: credentials } = await post(`${origin}/games/coins/${matchID}/join`, joining);
      const socket = io(`${origin}/coins`, {
        transports: ["websocket"],
        forceNew: true,
        reconnection: false,
      });
      /** @param {State} next */
      const see = (next) => {
        state = next;
        seen.saw(seat, next.G.pile);
      };
      socket.on("sync", (_, sync) => see(sync.state));
      socket.on("update", (_, next) => see(next));
      socket.emit("sync", matchID, playerID, credentials, 2);
      players.push({ socket, playerID, credentials });
    }
    await seen.bothSee(PILE);

    /** @type {(type: string, args: number[], pile: number) => Promise<void>} */
    const play = (type, args, pile) => {
      const { socket, playerID, credentials } = players[Number(state.ctx.currentPlayer)];
      const action = { type: "MAKE_MOVE", payload: { type, args, playerID, credentials } };
      socket.emit("update", action, state._stateID, matchID, playerID);
      return seen.bothSee(pile);
    };

    return {
      move: (pile) => play("take", [1], pile),
      rematch: () => play("rematch", [], PILE),
      close: () => players.forEach(({ socket }) => socket.close()),
    };
  },
};

/**
 * @param {string} url
 * @param {object} body
 */
async function post(url, body) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return /** @type {Promise<Record<string, string>>} */ (response.json());
}
