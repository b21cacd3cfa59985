/** @file The home screen: a name, games to carry on with, groups, each game, and the open rooms. */

import { join, quick } from "../net/seating.js";
import { root } from "../route.js";
import { drawingOf } from "../scene/drawing.js";
import { notify, state } from "../state.js";
import { gameName, t } from "../text.js";
import { button, codeForm, h, icon, iconButton, link } from "../ui.js";
import { heading } from "./frame.js";
import { nameField } from "./join.js";
import { showNewRoom } from "./new-room.js";
import { roomList } from "./room-list.js";
import { emblem, showRules } from "./rules.js";
import { groupRows, savedGames } from "./saved.js";
import { offeredScripts } from "./scripts.js";

/** @returns {Page.Screen} */
export function home() {
  const enter = (/** @type {string} */ code) => (code ? join(code) : notify(t("home.no_code")));
  const body = [
    h("div.welcome", heading(t("home.title")), h("p", t("home.subtitle"))),
    h("div.panel.desk", nameField(), codeForm(t("home.code"), t("join"), enter)),
    savedGames(state.spareSeats),
    groupsOnHome(),
    h(
      "div.boxes.stack.loose",
      [...(state.info?.games ?? []), ...offeredScripts()].map(box),
      state.info?.scripts && studioBox(),
    ),
    h("section", h("h2.ruled", t("rooms.title")), roomList()),
    h(
      "nav.links.wrapping.sharing",
      link(".button", "#leaderboard", [icon("crown"), t("leaderboard")]),
      link(".button", "#rounds", [icon("clock"), t("rounds")]),
      link(".button", "board", [icon("screen"), t("board")]),
    ),
  ];
  return { name: "home", title: "", body };
}

/** @param {Page.Game} game */
function box(game) {
  const { kind, min_seats: min, max_seats: max, script } = game;
  const [id, title] = [`box-${script ?? kind}`, game.title ?? gameName(kind)];
  return h(
    "section.panel.box",
    { "aria-labelledby": id },
    emblem(kind, game),
    h(
      "div.blurb.stack.tight",
      h("h2", { id }, title),
      h("p", game.about?.split("\n")[0] ?? drawingOf(kind).tagline?.() ?? t(`tagline.${kind}`)),
      h(
        "small.beside.tight",
        icon("people"),
        max === 1 ? t("home.alone") : t("home.players", { range: min === max ? min : `${min}–${max}` }),
      ),
    ),
    iconButton("rules", t("rules.of", { game: title }), () => showRules(kind, script ? { script } : {})),
    h(
      "div.ways.pair",
      button(".primary", t(max > 1 ? "home.new_room" : "new.play"), () => showNewRoom(game, false)),
      max > 1 && [
        !script && button("", t("home.quick"), () => quick(kind)),
        button("", t("home.bots"), () => showNewRoom(game, true)),
      ],
    ),
  );
}

function studioBox() {
  return h(
    "div.panel.box",
    emblem("script"),
    h("div.blurb.stack.tight", h("h2", t("home.studio")), h("p", t("home.studio.why"))),
    h("div.ways.pair", h("a.button.primary", { href: new URL("studio", root).href }, t("home.studio.link"))),
  );
}

function groupsOnHome() {
  const offer = h(
    "li.panel.wrapping",
    h("div.emblem", icon("people")),
    h("p", h("b", t("groups.offer")), h("br"), t("groups.offer.why")),
    link(".button.primary", "g", t("groups.start")),
  );
  return h("ul.saved.rows.groups", { "aria-label": t("groups") }, groupRows(), offer);
}
