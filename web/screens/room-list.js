/** @file The list of public rooms, on the home screen and on the board. */

import { returning } from "../route.js";
import { feltOf } from "../scene/drawing.js";
import { state } from "../state.js";
import { gameName, named, playerName, t } from "../text.js";
import { h, link, pawn } from "../ui.js";

export function roomList(joinable = true) {
  if (!state.rooms?.length) return h("p.aside", state.rooms && t("rooms.none"));
  return h(
    "ul.rooms.tiled.loose",
    state.rooms.map((room) => row(room, joinable)),
  );
}

/**
 * @param {Wire.RoomRow} room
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
    "li.panel.topped",
    { key: code, ...feltOf(kind) },
    h(
      "div.spread.on-felt",
      h("h3", gameName(kind)),
      joinable ? h("span.code", code) : link(".code", returning(watch), code),
      h(
        "span.tag.pill",
        { is: { golden: status === "waiting", playing: status === "playing" } },
        named("status", status),
      ),
    ),
    h("ul.sitters.rows.wrapping.sharing", seats),
    joinable &&
      h(
        "div.row.sharing",
        ["waiting", "finished"].includes(status) &&
          room.taken < room.seats &&
          link(".button.small.primary", `r/${code}`, t("join"), { "aria-label": `${t("join")}: ${code}` }),
        link(".button.small", watch, t("watch"), { "aria-label": `${t("watch")}: ${code}` }),
      ),
  );
}
