/** @file Reads the round under way out of a snapshot, for the screen and for screen readers alike. */

import { gameOf } from "../games/lookup.js";
import { move } from "../net/room.js";
import { state } from "../state.js";
import { isDraw, lookUp, outcome, playerName, seatName, t } from "../text.js";

/** @import { Fields, Snapshot } from "../wire.js" */

/**
 * Null for a game that only a newer Parlor knows.
 * @param {Snapshot} room
 */
export function roundOf(room) {
  const game = gameOf(room.kind);
  if (!game) return null;
  const finished = room.status === "finished";
  const names =
    room.names?.map((name, index) => playerName(name, index + 1, room.seats[index]?.bot)) ??
    room.seats.map((_, index) => seatName(room, index + 1));
  const you = room.you ?? null;
  const forfeited = room.forfeits?.some(({ seat }) => seat === you);
  const yourTurn = !finished && you !== null && you === room.to_move && !room.paused && !forfeited;
  const position = {
    view: room.game,
    round: `${room.code} ${room.round}`,
    live: true,
    names,
    you,
    yourTurn,
    paused: room.paused,
    stoodIn: Boolean(you && state.lapses[you]),
    // A server of revision 1 lists no moves, and is left to refuse them.
    allows: (/** @type {Fields} */ action) =>
      yourTurn && (room.legal?.some((legal) => same(legal, action)) ?? true),
    move,
  };
  const mover = names[(room.to_move ?? 0) - 1] ?? "";
  const turn = () =>
    t(`${game.turnKey?.(room.game) ?? "turn"}.${yourTurn ? "you" : "other"}`, { name: mover });
  const words = finished
    ? ending(room, names, game.together?.(room.setup))
    : { won: false, verdict: "", headline: room.paused ? t("turn.paused") : turn() };
  return { game, position, finished, caption: game.lastMove(position), notes: notes(room, names), ...words };
}

/**
 * @param {Snapshot} room
 * @param {string[]} names
 * @param {boolean} [together]
 */
function ending(room, names, together) {
  if (room.group && !room.result) return { won: false, headline: t("outcome.dropped"), verdict: "" };
  const result = { winners: room.winners, uncounted: room.uncounted, together };
  const [winners, losers] = outcome(names, result);
  // Whoever sat down after the round's end has neither won nor lost it, and nor has one whom a bot won it for.
  if (
    !room.you ||
    state.missedRound === room.round ||
    room.uncounted?.includes(room.you) ||
    isDraw(names, result)
  )
    return { won: false, headline: winners, verdict: losers };
  const won = room.winners.includes(room.you);
  const verdict = names.length > 1 || won ? `${winners} ${losers}`.trim() : "";
  return { won, headline: t(won ? "outcome.you_win" : "outcome.you_lose"), verdict };
}

/**
 * Who has forfeited, and for whom a bot has moved. Such a note stays until that player moves again.
 * @param {Snapshot} room
 * @param {string[]} names
 */
function notes(room, names) {
  const sentences = names.map((name, index) => {
    const who = index + 1 === room.you ? "you" : "other";
    if (room.forfeits?.some(({ seat }) => seat === index + 1)) return t(`lapse.forfeit.${who}`, { name });
    const cause = state.lapses[index + 1];
    return cause && (lookUp(`lapse.${cause}.${who}`, { name }) ?? t("move.stood_in", { name }));
  });
  return sentences.filter(Boolean).join(" ");
}

/**
 * Whether two JSON values are equal, in whatever order their fields come.
 * @param {any} one
 * @param {any} other
 * @returns {boolean}
 */
function same(one, other) {
  if (!(one instanceof Object && other instanceof Object)) return one === other;
  return Object.keys({ ...one, ...other }).every((key) => same(one[key], other[key]));
}
