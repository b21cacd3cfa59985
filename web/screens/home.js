/** @file The home screen: a name, games to carry on with, groups, each game, and the open rooms. */

import { drawingOf } from "../scene/drawing.js";
import { groupsOnHome } from "../group/home.js";
import { join, quick } from "../net/seating.js";
import { codeIn } from "../route.js";
import { notify, state } from "../state.js";
import { gameName, t } from "../text.js";
import { VERBATIM, button, field, form, iconButton, link } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/pictures.js";
import { nameField } from "./join.js";
import { heading } from "./frame.js";
import { showNewRoom } from "./new-room.js";
import { roomList } from "./room-list.js";
import { emblem, showRules } from "./rules.js";
import { savedGames } from "./saved-games.js";

/** @import { GameInfo } from "../wire.js" */

/** @returns {import("../section.js").Screen} */
export function home() {
  const body = [
    h("div.welcome", heading(t("home.title")), h("p", t("home.subtitle"))),
    h("div.panel.desk", nameField(), codeForm()),
    savedGames(state.spareSeats),
    groupsOnHome(),
    h("div.boxes", state.info?.games.map(box)),
    h("section", h("h2.ruled", t("rooms.title")), roomList()),
    h(
      "nav.links",
      link(".button", "#leaderboard", [icon("crown"), t("leaderboard")]),
      link(".button", "#rounds", [icon("clock"), t("rounds")]),
      link(".button", "board", [icon("screen"), t("board")]),
    ),
  ];
  return { name: "home", title: "", body };
}

function codeForm() {
  return form(
    ".row.by-code",
    ({ code = "" }) => (codeIn(code) ? join(codeIn(code)) : notify(t("home.no_code"))),
    field(t("home.code"), { ...VERBATIM, name: "code", autocapitalize: "characters", enterkeyhint: "go" }),
    h("button.button.primary", t("join")),
  );
}

/** @param {GameInfo} game */
function box(game) {
  const { kind, min_seats: min, max_seats: max } = game;
  return h(
    "section.panel.box",
    { "aria-labelledby": `box-${kind}` },
    emblem(kind),
    h(
      "div.blurb",
      h("h2", { id: `box-${kind}` }, gameName(kind)),
      h("p", drawingOf(kind).tagline?.() ?? t(`tagline.${kind}`)),
      h("small", icon("people"), t("home.players", { range: min === max ? min : `${min}–${max}` })),
    ),
    iconButton("rules", t("rules.of", { game: gameName(kind) }), () => showRules(kind)),
    h(
      "div.ways",
      button(".primary", t("home.new_room"), () => showNewRoom(game, false)),
      button("", t("home.quick"), () => quick(kind)),
      button("", t("home.bots"), () => showNewRoom(game, true)),
    ),
  );
}
