/** @file The list of public rooms, on the home screen and on the board. */

import { feltOf } from "../scene/drawing.js";
import { join } from "../net/seating.js";
import { returning } from "../route.js";
import { state } from "../state.js";
import { gameName, named, playerName, t } from "../text.js";
import { button, link } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { pawn } from "../ui/pictures.js";

/** @import { RoomRow } from "../wire.js" */

export function roomList(joinable = true) {
  if (!state.rooms?.length) return h("p.aside", state.rooms && t("rooms.none"));
  return h(
    "ul.rooms",
    state.rooms.map((room) => row(room, joinable)),
  );
}

/**
 * @param {RoomRow} room
 * @param {boolean} joinable Whether it has buttons. If not, its code leads to watching it.
 */
function row(room, joinable) {
  const { code, kind, status } = room;
  const seats = Array.from({ length: room.seats }, (_, index) => {
    const seat = index + 1;
    const bot = room.bots.includes(seat);
    const place = room.taken_seats.indexOf(seat);
    return place < 0
      ? h("li.free", pawn(seat, "free"), h("span", t("seat.free")))
      : h("li", pawn(seat, bot ? "bot" : "human"), h("span", playerName(room.names[place], seat, bot)));
  });
  const watch = `r/${code}#watch`;
  return h(
    "li.panel",
    { key: code, ...feltOf(kind) },
    h(
      "div.titled",
      h("h3", gameName(kind)),
      joinable ? h("span.code", code) : link(".code", returning(watch), code),
      h(
        "span.tag",
        { is: { waiting: status === "waiting", playing: status === "playing" } },
        named("status", status),
      ),
    ),
    h("ul.sitters", seats),
    joinable &&
      h(
        "div.row",
        ["waiting", "finished"].includes(status) &&
          room.taken < room.seats &&
          button(".small.primary", t("join"), () => join(code), { "aria-label": `${t("join")}: ${code}` }),
        link(".button.small", watch, t("watch"), { "aria-label": `${t("watch")}: ${code}` }),
      ),
  );
}
