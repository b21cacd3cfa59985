/** @file The coin game on Colyseus, with its default transport, presence and driver. */

import { Room, defineRoom, defineServer } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { HOST, PILE } from "../game.js";

const NOBODY = -1;

const CoinState = schema({ pile: t.uint8(), turn: t.uint8(), winner: t.int8() }, "CoinState");

class CoinRoom extends Room {
  maxClients = 2;
  // Moves are patched at once, so the tick has no work. It is slowed rather than
  // disabled, because `null` replaces it with a 60 Hz clock timer in every room.
  patchRate = 1000;
  state = new CoinState({ pile: PILE, turn: 0, winner: NOBODY });
  /** @type {string[]} */
  seats = [];

  onCreate() {
    this.onMessage("take", (client, count) => {
      const { state } = this;
      if (!this.hasTurn(client)) return client.send("refused", "not your turn");
      if (![1, 2, 3].includes(count) || count > state.pile) return client.send("refused", "bad count");
      state.pile -= count;
      if (state.pile === 0) state.winner = state.turn;
      this.endTurn();
    });
    this.onMessage("rematch", (client) => {
      if (!this.hasTurn(client)) return client.send("refused", "not your turn");
      if (this.state.pile > 0) return client.send("refused", "game not over");
      this.state.pile = PILE;
      this.state.winner = NOBODY;
      this.endTurn();
    });
  }

  /** @param {import('@colyseus/core').Client} client */
  onJoin(client) {
    this.seats.push(client.sessionId);
  }

  /** @param {import('@colyseus/core').Client} client */
  hasTurn(client) {
    return client.sessionId === this.seats[this.state.turn];
  }

  endTurn() {
    this.state.turn = 1 - this.state.turn;
    this.broadcastPatch();
  }
}

const server = defineServer({
  rooms: { coins: defineRoom(CoinRoom) },
  transport: new WebSocketTransport(),
  greet: false,
});
await server.listen(Number(process.env.PORT), HOST);
