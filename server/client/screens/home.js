/** @file The home screen: a name, games to carry on with, the three games, and the open rooms. */

import { join, quick } from "../net/visit.js";
import { roomCode } from "../route.js";
import { notify, state } from "../state.js";
import { t } from "../text.js";
import { VERBATIM, button, field, form, iconButton, link } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/pictures.js";
import { nameField, offers } from "./door.js";
import { heading } from "./frame.js";
import { showNewRoom } from "./new-room.js";
import { roomList } from "./rooms.js";
import { emblem, showRules } from "./rules.js";

/** @import { GameInfo, Info } from "../wire.js" */

/**
 * @param {Info} info
 * @returns {import("./frame.js").Screen}
 */
export function home(info) {
  const body = [
    h("div.welcome", null, heading(t("home.title")), h("p", null, t("home.subtitle"))),
    h("div.panel.desk", null, nameField(), codeForm()),
    offers(state.offers),
    h("div.boxes", null, info.games.map(box)),
    h("section", null, h("h2.ruled", null, t("rooms.title")), roomList()),
    h(
      "nav.links",
      null,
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
    ({ code = "" }) => (roomCode(code) ? join(roomCode(code)) : notify(t("home.no_code"))),
    field(t("home.code"), { ...VERBATIM, name: "code", autocapitalize: "characters", enterkeyhint: "go" }),
    h("button.button.primary", null, t("join")),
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
      null,
      h("h2", { id: `box-${kind}` }, t(`game.${kind}`)),
      h("p", null, t(`tagline.${kind}`)),
      h("small", null, icon("people"), t("home.players", { range: min === max ? min : `${min}–${max}` })),
    ),
    iconButton("rules", t("rules.of", { game: t(`game.${kind}`) }), () => showRules(kind)),
    h(
      "div.ways",
      null,
      button(".primary", t("home.new_room"), () => showNewRoom(game, false)),
      button("", t("home.quick"), () => quick(kind)),
      button("", t("home.bots"), () => showNewRoom(game, true)),
    ),
  );
}
