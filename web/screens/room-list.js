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
  if (!state.rooms?.length) return h("p.aside", null, state.rooms && t("rooms.none"));
  return h(
    "ul.rooms",
    null,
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
      ? h("li.free", null, pawn(seat, "free"), h("span", null, t("seat.free")))
      : h(
          "li",
          null,
          pawn(seat, bot ? "bot" : "human"),
          h("span", null, playerName(room.names[place], seat, bot)),
        );
  });
  const watch = `r/${code}#watch`;
  return h(
    "li.panel",
    { key: code, ...feltOf(kind) },
    h(
      "div.titled",
      null,
      h("h3", null, gameName(kind)),
      joinable ? h("span.code", null, code) : link(".code", returning(watch), code),
      h(
        "span.tag",
        { is: { waiting: status === "waiting", playing: status === "playing" } },
        named("status", status),
      ),
    ),
    h("ul.sitters", null, seats),
    joinable &&
      h(
        "div.row",
        null,
        ["waiting", "finished"].includes(status) &&
          room.taken < room.seats &&
          button(".small.primary", t("join"), () => join(code), { "aria-label": `${t("join")}: ${code}` }),
        link(".button.small", watch, t("watch"), { "aria-label": `${t("watch")}: ${code}` }),
      ),
  );
}
