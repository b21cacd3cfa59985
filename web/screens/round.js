/** @file Reads the round under way out of a snapshot, for the screen and for screen readers alike. */

import { drawingOf } from "../scene/drawing.js";
import { lastMove, worded } from "../scene/words.js";
import { state } from "../state.js";
import { isDraw, listed, lookUp, outcome, playerName, seatName, t } from "../text.js";
import { titleOfGame } from "./scripts.js";

const MOST_NAMED = 3;

/** @param {Wire.Snapshot} room It must not be waiting. */
export function roundOf(room) {
  const { you, scene } = room;
  if (!scene) throw new TypeError("The snapshot has no scene.");
  const drawing = drawingOf(room.kind);
  const finished = room.status === "finished";
  const names =
    room.names?.map((name, index) => playerName(name, index + 1, room.seats[index]?.bot)) ??
    room.seats.map((_, index) => seatName(room, index + 1));
  const forfeited = room.forfeits?.some(({ seat }) => seat === you);
  const hosted = Boolean(you && state.hosted && room.group && !room.practice);
  const yourTurn =
    !finished && !hosted && room.waiting_for.includes(you ?? 0) && !room.paused && !forfeited && !room.held;
  const position = {
    scene,
    view: room.game,
    round: `${room.code} ${room.round}`,
    live: true,
    room,
    names,
    you,
    yourTurn,
  };
  const name = names[(room.to_move ?? 0) - 1] ?? "";
  const turn = room.paused ? "turn.paused" : `${scene.turn ?? "turn"}.${yourTurn ? "you" : "other"}`;
  const meanwhile = () => {
    if (room.held) return t("turn.held");
    if (hosted && !room.paused) return t("turn.hosted");
    return room.kind === "script" && !yourTurn && !room.paused ? awaited(room, names) : t(turn, { name });
  };
  const words = finished
    ? ending(room, names, drawing.together?.(room.setup))
    : { won: false, verdict: "", headline: meanwhile() };
  return {
    drawing,
    position,
    finished,
    hosted,
    caption: lastMove(position),
    notes: notes(room, names),
    ...words,
  };
}

/**
 * Whether a round was decided between two, on a board or a pile that both could see. The server has the last word.
 * @type {(round: { kind: string, winners: number[] }, seats: unknown[], scene?: Scene.Scene | null) => boolean}
 */
export function mayBeReviewed({ kind, winners }, seats, scene) {
  const parts = scene?.parts ?? [];
  const open = kind !== "script" && parts.some(({ part }) => part === "grid" || part === "tokens");
  return open && seats.length === 2 && winners.length === 1;
}

/**
 * A script may wait for many seats, or for none while it shows something.
 * @param {Wire.Snapshot} room
 * @param {string[]} names
 */
function awaited(room, names) {
  const missing = names.filter((_, index) => room.waiting_for.includes(index + 1));
  if (!missing.length) return titleOfGame(room);
  if (missing.length > MOST_NAMED) return t("turn.awaited.many", { count: missing.length });
  return t("turn.awaited", { names: listed(missing) });
}

/**
 * @param {Wire.Snapshot} room
 * @param {string[]} names
 * @param {boolean} [together]
 */
function ending(room, names, together) {
  if (room.group && !room.result) return { won: false, headline: t("outcome.dropped"), verdict: "" };
  if (room.scene?.headline) {
    const headline = worded(room.scene.headline, { names });
    return { won: room.winners.includes(room.you ?? 0), headline, verdict: "" };
  }
  const result = { ...room, together };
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
  const place = names.length > 4 && room.places?.[room.you - 1];
  if (place && !won) return { won, headline: t("outcome.place", { place }), verdict };
  return { won, headline: t(won ? "outcome.you_win" : "outcome.you_lose"), verdict };
}

/**
 * Who has forfeited, and for whom a bot has moved. Such a note stays until that player moves again.
 * @param {Wire.Snapshot} room
 * @param {string[]} names
 */
function notes(room, names) {
  const own = lookUp(`${room.kind}.lapse`);
  // In a race no bot stands in, and the round ends without a move.
  const unplayed = room.result && !room.recent?.length;
  if (own) return unplayed || Object.values(state.lapses).some(Boolean) ? own : "";
  const sentences = names.map((name, index) => {
    const who = index + 1 === room.you ? "you" : "other";
    const forfeit = room.forfeits?.find(({ seat }) => seat === index + 1);
    if (forfeit?.cause === "left" || (room.group && room.seats[index]?.left))
      return t(room.group ? "lapse.gone.group" : "lapse.gone", { name });
    if (forfeit)
      return (
        lookUp(`lapse.${room.kind}.${forfeit.cause}.${who}`, { name }) ?? t(`lapse.forfeit.${who}`, { name })
      );
    const cause = state.lapses[index + 1];
    return cause && (lookUp(`lapse.${cause}.${who}`, { name }) ?? t("move.stood_in", { name }));
  });
  return sentences.filter(Boolean).join(" ");
}
