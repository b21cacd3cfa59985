/** @file The games that this browser has a seat in and that no tab has open. */

import { carryOn, giveUp } from "../net/seating.js";
import { gameName, t } from "../text.js";
import { askFirst, button, iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { emblem } from "./rules.js";

/** @import { SavedSeat } from "../wire.js" */

/** @param {SavedSeat[]} seats */
export function savedGames(seats) {
  const rows = seats.map((seat) =>
    h(
      "li.panel",
      { key: seat.token },
      emblem(seat.kind),
      h("p", null, h("b", null, seat.kind && gameName(seat.kind)), " ", h("span.code", null, seat.room)),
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
