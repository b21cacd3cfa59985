/** @file The games that this browser has a seat in and that no tab has open. */

import { carryOn, giveUp } from "../net/seating.js";
import { gameName, t } from "../text.js";
import { askFirst, button, iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { savedRow } from "../ui/lists.js";
import { emblem } from "./rules.js";

/** @import { SavedSeat } from "../wire.js" */

/** @param {SavedSeat[]} seats */
export function savedGames(seats) {
  const rows = seats.map((seat) =>
    savedRow(
      emblem(seat.kind),
      { name: seat.kind && gameName(seat.kind), code: seat.room, key: seat.token },
      button(".primary", t("saved.carry_on", { name: seat.name }), () => carryOn(seat)),
      iconButton("close", t("saved.forget", { code: seat.room }), () => askToGiveUp(seat)),
    ),
  );
  return rows.length > 0 && h("ul.saved", { "aria-label": t("saved.title") }, rows);
}

/** @param {SavedSeat} seat */
function askToGiveUp(seat) {
  if (seat.status === "finished") giveUp(seat);
  else askFirst("forget", () => giveUp(seat));
}
