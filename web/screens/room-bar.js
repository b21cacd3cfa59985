/** @file The strip that says which room this is and on what terms, with the ways in and out. */

import { leave } from "../net/seating.js";
import { route } from "../route.js";
import { state } from "../state.js";
import { dotted, lookUp, t } from "../text.js";
import { askFirst, button, h, icon, link, openDialog } from "../ui.js";
import { withCode } from "./frame.js";
import { invitation } from "./invitation.js";
import { hasFreeSeat } from "./join.js";
import { roster } from "./players.js";
import { termsOf } from "./rules.js";
import { scriptOf, titleOfGame } from "./scripts.js";

/** @param {Wire.Clock} clock */
function clockTerms({ seconds, increment }) {
  const time = seconds % 60 ? `${seconds} s` : `${seconds / 60} min`;
  return increment ? t("clock.terms", { time, increment }) : time;
}

/** @param {Wire.Snapshot} room */
export function roomBar(room) {
  const terms = [
    room.round > 0 && t("round", { round: room.round }),
    ...termsOf(room.setup),
    room.turn_seconds && t("room.clock", { count: room.turn_seconds }),
    room.clock && clockTerms(room.clock),
    room.fast && t("room.fast"),
    room.private && t("room.private"),
    room.spectators > 0 && t("count.spectators", { count: room.spectators }),
  ];
  // A game for one leaves nobody waiting.
  const game = scriptOf(room.setup) ?? state.info?.games.find(({ kind }) => kind === room.kind);
  const shared = game?.max_seats !== 1;
  const warning = lookUp(`leave.${room.kind}`) ?? t("leave.bot");
  /** @type {typeof state.dialog} */
  const players = () => [
    t("room", { code: room.code }),
    state.room && roster(state.room),
    invitation(room.code),
  ];
  return h(
    "section.panel.room-bar",
    withCode(h("h2", titleOfGame(room)), room.code),
    h("p.hint", dotted(...terms)),
    h(
      "div.row.wrapping.sharing",
      !room.you && hasFreeSeat(room) && link(".button.small.primary", `r/${room.code}`, t("join.sit")),
      Boolean(room.game) && button(".small", [icon("people"), t("players")], () => openDialog(players)),
      button(
        ".small",
        route.back === "board" ? [icon("back"), t("board")] : [icon("leave"), t("leave")],
        shared && room.you && room.status === "playing" ? () => askFirst("leave", leave, { warning }) : leave,
      ),
    ),
  );
}
