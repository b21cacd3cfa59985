/** @file The projector's page: how to get here, every public room, and who leads. */

import { kinds } from "../net/lists.js";
import { publicLink } from "../route.js";
import { feltOf } from "../scene/drawing.js";
import { state } from "../state.js";
import { gameName, t } from "../text.js";
import { h } from "../ui.js";
import { heading } from "./frame.js";
import { address, qrCode } from "./invitation.js";
import { standings } from "./records.js";
import { roomList } from "./room-list.js";

const LEADERS = 5;
/** As many as fit beside each other. */
const GAMES = 4;

/** @returns {Page.Screen} */
export function projector() {
  /** @param {string} kind */
  const played = (kind) => state.standings[kind]?.reduce((sum, row) => sum + row.played, 0) ?? 0;
  const mostPlayed = kinds()
    .sort((a, b) => played(b) - played(a))
    .slice(0, GAMES);
  const body = [
    h(
      "div.felt.roomy",
      heading(t("board.title")),
      qrCode(publicLink("")),
      address(),
      h("p", t(state.info?.password ? "board.how_with_password" : "board.how")),
    ),
    h(
      "section",
      { is: { crowded: (state.rooms?.length ?? 0) > 9 } },
      h("h2.ruled", t("rooms.title")),
      roomList(false),
    ),
    h(
      "section.leaders.wrapping",
      h("h2.ruled", t("board.leaderboard")),
      kinds()
        .filter((kind) => mostPlayed.includes(kind))
        .map((kind) =>
          h("div.panel.topped", feltOf(kind), h("h3.on-felt", gameName(kind)), standings(kind, LEADERS)),
        ),
    ),
  ];
  return { name: "projector", title: t("board"), body };
}
