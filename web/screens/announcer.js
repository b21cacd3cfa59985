/** @file Tells screen readers what happens in a room: who comes and goes, each move, and whose turn it is. */

import { seatName, t } from "../text.js";
import { roundOf } from "./round.js";

const KEPT = 6;

/** @type {Wire.Snapshot | null} */
let heard = null;

/** @param {Wire.Snapshot | null} room */
export function announce(room) {
  const before = heard?.code === room?.code ? heard : null;
  heard = room;
  if (!room || room === before) return;
  const sentences = before ? comingsAndGoings(before, room) : [];
  const watched = /** @type {const} */ (["turn", "round", "status", "paused"]);
  const moved =
    watched.some((field) => room[field] !== before?.[field]) ||
    !room.held !== !before?.held ||
    // A script's question can come in the same turn as the pause before it.
    !room.waiting_for.length !== !before?.waiting_for.length;
  if (room.game && moved) {
    const { drawing, position, caption, notes, headline, verdict } = roundOf(room);
    sentences.push(caption, notes, drawing.summary(position), headline, verdict);
  }
  say(sentences.filter(Boolean).join(" "));
}

/** @param {string} text */
export function say(text) {
  const log = document.getElementById("announcer");
  if (!log || !text) return;
  log.appendChild(document.createElement("p")).textContent = text;
  if (log.children.length > KEPT) log.firstElementChild?.remove();
}

/**
 * @param {Wire.Snapshot} before
 * @param {Wire.Snapshot} now
 */
function comingsAndGoings(before, now) {
  // When a round starts early the seats close up, and nobody has come or gone.
  if (before.seats.length !== now.seats.length) return [];
  return now.seats.map((player, index) => {
    const was = before.seats[index];
    const name = seatName(player ? now : before, index + 1);
    if (!was) return player ? t("announce.came", { name }) : "";
    if (!player || player.left) return was.left ? "" : t("announce.went", { name });
    if (player.online !== was.online)
      return t(player.online ? "announce.back" : "announce.offline", { name });
    return player.rematch && !was.rematch && !player.bot ? `${name} ${t("seat.rematch")}.` : "";
  });
}
