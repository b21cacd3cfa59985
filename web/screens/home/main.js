/** @file The home screen: the box for a code, what there is to go back to, the jobs, the games and the open rooms. */

import { loadStyle } from "../../loading.js";
import { request } from "../../net/connection.js";
import { oneAtATime, refusedAs } from "../../net/refusal.js";
import { go } from "../../route.js";
import { notify, state } from "../../state.js";
import { t } from "../../text.js";
import { codeForm, h, icon, link } from "../../ui.js";
import { heading } from "../frame.js";
import { roomList } from "../room-list.js";
import { groupRows, savedGames } from "../saved.js";
import { games } from "./games.js";
import { guides, jobs } from "./jobs.js";

export const ready = loadStyle("screens/home/home.css");

/** @returns {Page.Screen} */
export function home() {
  const [seats, groups] = [savedGames(state.spareSeats), groupRows()];
  const body = [
    h(
      "div.felt.entrance",
      h("div.stack.tight", heading(t("home.title")), h("p", t("home.subtitle"))),
      codeForm(t("home.code"), t("join"), follow),
    ),
    (seats || groups.length > 0) &&
      titled(
        t("home.saved"),
        seats,
        groups.length > 0 && h("ul.saved.rows.groups", { "aria-label": t("groups") }, groups),
      ),
    titled(t("groups.start"), jobs()),
    titled(t("home.games"), games()),
    Boolean(state.rooms?.length) && titled(t("rooms.title"), roomList()),
    h(
      "nav.foot.stack.tight",
      h(
        "p.wrapping.centred",
        link("", "#leaderboard", [icon("crown"), t("leaderboard")]),
        link("", "#rounds", [icon("clock"), t("rounds")]),
        link("", "board", [icon("screen"), t("board")]),
      ),
      guides(),
    ),
  ];
  return { name: "home", title: "", body };
}

/** @type {(title: string, ...content: Page.Child[]) => Page.Child} */
const titled = (title, ...content) => h("section.stack", h("h2", title), content);

/**
 * A code leads where its link does. It is tried first, so that a mistyped one stays in the box.
 * @param {string} code A room's or a group's.
 */
function follow(code) {
  if (!code) return notify(t("home.no_code"));
  return oneAtATime(async () => {
    try {
      await request("watch", { room: code });
    } catch (error) {
      if (refusedAs(error, "is_a_group")) return go(`g/${code}`);
      if (!refusedAs(error, "room_full")) throw error;
    }
    go(`r/${code}`);
  });
}
