/** @file The coin game on boardgame.io, with its default in-memory storage. */

const { INVALID_MOVE } = require("boardgame.io/core");
const { Origins, Server, SocketIO } = require("boardgame.io/server");

const PILE = 30;

/**
 * The framework checks credentials and whose turn it is. There is no `endIf`, because a match that has ended
 * cannot host a rematch.
 * @type {import('boardgame.io').Game<{pile: number, winner: string | null}>}
 */
const coins = {
  name: "coins",
  minPlayers: 2,
  maxPlayers: 2,
  disableUndo: true,
  setup: () => ({ pile: PILE, winner: null }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    take({ G, playerID }, count) {
      if (![1, 2, 3].includes(count) || count > G.pile) return INVALID_MOVE;
      G.pile -= count;
      if (G.pile === 0) G.winner = playerID;
    },
    rematch({ G }) {
      if (G.pile > 0) return INVALID_MOVE;
      G.pile = PILE;
      G.winner = null;
    },
  },
};

const server = Server({
  games: [coins],
  origins: [Origins.LOCALHOST],
  // @ts-expect-error: its types ask for every option, though each has a default.
  transport: new SocketIO({ socketOpts: { transports: ["websocket"] } }),
});

// `run` has no host option, but hands `port` to net.Server.listen as it is.
// @ts-expect-error: its types allow only a number.
server.run({ port: { host: "127.0.0.1", port: Number(process.env.PORT) } });
