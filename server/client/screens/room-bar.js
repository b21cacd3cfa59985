/** @file The strip that says which room this is and on what terms, with the ways in and out. */

import { games } from "../games/games.js";
import { leave } from "../net/visit.js";
import { state } from "../state.js";
import { t } from "../text.js";
import { button, closeDialog, link, openDialog } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/pictures.js";
import { hasFreeSeat } from "./door.js";
import { invitation } from "./invitation.js";
import { roster } from "./players.js";

/** @param {import("../wire.js").Snapshot} room */
export function roomBar(room) {
  const terms = [
    room.round > 0 && t("round", { round: room.round }),
    ...games[room.kind].terms(room.setup),
    room.turn_seconds && t("room.clock", { count: room.turn_seconds }),
    room.private && t("room.private"),
    room.spectators > 0 && t("count.spectators", { count: room.spectators }),
  ];
  return h(
    "section.panel.room-bar",
    null,
    h("div.titled", null, h("h2", null, t(`game.${room.kind}`)), h("span.code", null, room.code)),
    h("p.hint", null, terms.filter(Boolean).join(" · ")),
    h(
      "div.row",
      null,
      !room.you && hasFreeSeat(room) && link(".button.small.primary", `r/${room.code}`, t("door.sit")),
      room.game && button(".small", [icon("people"), t("players")], () => showPlayers(room.code)),
      button(
        ".small",
        [icon("leave"), t("leave")],
        room.you && room.status === "playing" ? askToLeave : leave,
      ),
    ),
  );
}

/** @param {string} code */
function showPlayers(code) {
  openDialog(
    () => t("room", { code }),
    () => [state.room && roster(state.room), invitation(code)],
  );
}

function askToLeave() {
  openDialog(
    () => t("leave.title"),
    () => [
      h("p", null, t("leave.warning")),
      h("div.pair", null, button(".primary", t("leave.stay"), closeDialog), button("", t("leave"), leave)),
    ],
  );
}
