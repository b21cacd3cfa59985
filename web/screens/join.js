/** @file Where an invitation leads: who is in the room, and the choice to sit down, carry on or watch. */

import { ownName, rename } from "../net/identity.js";
import { join } from "../net/seating.js";
import { route } from "../route.js";
import { state } from "../state.js";
import { t } from "../text.js";
import { VERBATIM, field, form, h, link } from "../ui.js";
import { heading, withCode } from "./frame.js";
import { roster } from "./players.js";
import { emblem } from "./rules.js";
import { savedGames } from "./saved.js";
import { titleOfGame } from "./scripts.js";

export function nameField() {
  return field(t("name"), {
    ...VERBATIM,
    name: "player",
    value: ownName(),
    autocapitalize: "words",
    placeholder: t("name.optional"),
    oninput: ({ target }) => rename(target.value),
  });
}

/** @param {Wire.Snapshot} room */
export function hasFreeSeat(room) {
  return ["waiting", "finished"].includes(room.status) && room.seats.includes(null);
}

/**
 * @param {Wire.Snapshot | null} room Null if it has no space for another spectator.
 * @returns {Page.Screen}
 */
export function joining(room) {
  const code = route.room;
  const title = room ? titleOfGame(room) : t("room", { code });
  const open = !room || hasFreeSeat(room);
  const body = [
    savedGames(state.spareSeats.filter((seat) => seat.room === code)),
    form(
      ".panel",
      () => join(code),
      room && emblem(room.kind, room.setup),
      withCode(heading(title), room && code),
      open
        ? [nameField(), h("button.button.primary", t("join.sit"))]
        : h("p", t(room.status === "playing" ? "join.playing" : "join.full")),
      room
        ? [link(open ? ".button" : ".button.primary", `r/${code}#watch`, t("watch")), roster(room)]
        : h("p.hint", t("error.room_full.spectators")),
    ),
  ];
  return { name: "narrow", title, body, kind: room?.kind };
}
