/** @file Where an invitation leads: who is in the room, and the choice to sit down, carry on or watch. */

import { tearUp } from "../net/tickets.js";
import { carryOn, join, ownName, rename } from "../net/visit.js";
import { route } from "../route.js";
import { state, update } from "../state.js";
import { t } from "../text.js";
import { VERBATIM, button, field, form, iconButton, link } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { heading } from "./frame.js";
import { roster } from "./players.js";
import { emblem } from "./rules.js";

/** @import { Snapshot } from "../wire.js" */

export function nameField() {
  return field(t("name"), {
    ...VERBATIM,
    name: "player",
    value: ownName(),
    autocapitalize: "words",
    placeholder: t("name.optional"),
    oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) => rename(target.value),
  });
}

/**
 * Closed tabs' games.
 * @param {import("../net/tickets.js").Ticket[]} tickets
 */
export function offers(tickets) {
  const rows = tickets.map((ticket) =>
    h(
      "li.panel",
      { key: ticket.token },
      emblem(ticket.kind),
      h("p", null, h("b", null, t(`game.${ticket.kind}`)), " ", h("span.code", null, ticket.room)),
      button(".primary", t("offer.carry_on", { name: ticket.name }), () => carryOn(ticket)),
      iconButton("close", t("offer.forget", { code: ticket.room }), () => {
        tearUp(ticket.token);
        update({ offers: state.offers.filter(({ token }) => token !== ticket.token) });
      }),
    ),
  );
  return rows.length > 0 && h("ul.offers", { "aria-label": t("offer.title") }, rows);
}

/** @param {Snapshot} room */
export function hasFreeSeat(room) {
  return room.status !== "playing" && room.seats.includes(null);
}

/**
 * @param {Snapshot | null} room Null if it has no space for another spectator.
 * @returns {import("./frame.js").Screen}
 */
export function door(room) {
  const code = route.room;
  const title = room ? t(`game.${room.kind}`) : t("room", { code });
  const open = !room || hasFreeSeat(room);
  const body = [
    offers(state.offers.filter((ticket) => ticket.room === code)),
    form(
      ".panel",
      () => join(code),
      room && emblem(room.kind),
      h("div.titled", null, heading(title), room && h("span.code", null, code)),
      open
        ? [nameField(), h("button.button.primary", null, t("door.sit"))]
        : h("p", null, t(room.status === "playing" ? "door.playing" : "door.full")),
      room
        ? [link(open ? ".button" : ".button.primary", `r/${code}#watch`, t("watch")), roster(room)]
        : h("p.hint", null, t("error.room_full.spectators")),
    ),
  ];
  return { name: "door", title, body, kind: room?.kind };
}
