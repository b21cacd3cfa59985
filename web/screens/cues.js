/** @file Says when a player gets a sound: as their turn comes, and as their round ends. */

import { signal } from "../ui/sound.js";
import { roundOf } from "./round.js";

/** @type {Wire.Snapshot | null} */
let heard = null;
let before = { code: "", playing: false, yourTurn: false };

/** @param {Wire.Snapshot | null} room */
export function cue(room) {
  if (room === heard) return;
  heard = room;
  const round = room?.you && room.game ? roundOf(room) : null;
  const now = {
    code: room?.code ?? "",
    playing: Boolean(round && !round.finished && !round.hosted),
    yourTurn: Boolean(round?.position.yourTurn),
  };
  const sameRoom = now.code === before.code;
  // Whoever plays alone has asked for the next round, and knows that it is their turn.
  const knows = sameRoom && (before.yourTurn || (room?.seats.length === 1 && !room.together));
  if (now.yourTurn && !knows) signal("turn");
  if (round?.finished && sameRoom && before.playing) signal(round.won ? "won" : "over");
  before = now;
}
