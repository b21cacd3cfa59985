/** @file Reads the round under way out of a snapshot, for the table and for screen readers alike. */

import { games } from "../games/games.js";
import { move } from "../net/visit.js";
import { outcome, playerName, seatName, t } from "../text.js";

/** @import { Snapshot } from "../wire.js" */

/** @param {Snapshot} room */
export function roundOf(room) {
  const game = games[room.kind];
  const finished = room.status === "finished";
  const names =
    room.names?.map((name, index) => playerName(name, index + 1, room.seats[index]?.bot)) ??
    room.seats.map((_, index) => seatName(room, index + 1));
  const you = room.you ?? null;
  const yourTurn = !finished && you !== null && you === room.to_move;
  const table = {
    view: room.game,
    round: `${room.code} ${room.round}`,
    live: true,
    names,
    you,
    yourTurn,
    move,
  };

  const last = game.lastMove(table);
  const stoodIn = room.stood_in && last?.seat && t("move.stood_in", { name: names[last.seat - 1] ?? "" });
  const caption = [last?.text, stoodIn].filter(Boolean).join(" ");

  const [winners, losers] = outcome(names, room.winners);
  // Whoever sat down after the round's end has neither won nor lost it.
  const played = you !== null && names[you - 1] === seatName(room, you);
  const won = finished && played && room.winners.includes(you);
  const turnKey = game.turnKey?.(room.game) ?? "turn";
  const headline = finished
    ? played
      ? t(won ? "outcome.you_win" : "outcome.you_lose")
      : winners
    : t(`${turnKey}.${yourTurn ? "you" : "other"}`, { name: names[(room.to_move ?? 0) - 1] ?? "" });
  const verdict = finished ? [played && winners, losers].filter(Boolean).join(" ") : "";
  return { game, table, finished, won, caption, headline, verdict };
}
