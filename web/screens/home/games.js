/** @file The games as pictures, and the sheet that a tap on one opens. */

import { quick } from "../../net/seating.js";
import { root } from "../../route.js";
import { drawingOf } from "../../scene/drawing.js";
import { state } from "../../state.js";
import { gameName, t } from "../../text.js";
import { button, folded, form, h, icon, openDialog } from "../../ui.js";
import { nameField } from "../join.js";
import { showNewRoom } from "../new-room.js";
import { emblem, rulesOf } from "../rules.js";
import { offeredScripts } from "../scripts.js";

/** @param {Page.Game} game */
const titleOf = (game) => game.title ?? gameName(game.kind);

export function games() {
  const tiles = [...(state.info?.games ?? []), ...offeredScripts()].map((game) => {
    const props = { type: "button", "aria-haspopup": "dialog", onclick: () => openDialog(() => sheet(game)) };
    return h("li.panel.tile", emblem(game.kind, game), h("button.opens", props, titleOf(game)));
  });
  const studio = h("a.opens", { href: new URL("studio", root).href }, t("home.studio.link"));
  return h("ul.games.tiled", tiles, state.info?.scripts && h("li.panel.tile", emblem("script"), studio));
}

/**
 * @param {Page.Game} game
 * @returns {[string, ...Page.Child[]]}
 */
function sheet(game) {
  const { kind, min_seats: min, max_seats: max, script } = game;
  const players =
    max === 1 ? t("home.alone") : t("home.players", { range: min === max ? min : `${min}–${max}` });
  const openRoom = () => showNewRoom(game, false);
  const ways = [
    way(".primary", "home.new_room", () => {}, { type: "submit" }),
    way("", "home.bots", () => showNewRoom(game, true)),
    !script && way("", "home.quick", () => quick(kind)),
  ];
  return [
    titleOf(game),
    h(
      "div.about-game.beside.loose",
      emblem(kind, game),
      h(
        "div.stack.tight",
        h("p", game.about?.split("\n")[0] ?? drawingOf(kind).tagline?.() ?? t(`tagline.${kind}`)),
        h("small.beside.tight", icon("people"), players),
      ),
    ),
    form(".ways.stack", openRoom, nameField(), max > 1 ? ways : h("button.button.primary", t("new.play"))),
    folded(t("rules"), rulesOf(kind, script ? { script } : {})),
  ];
}

/** @type {(classes: string, key: string, start: () => unknown, props?: Page.Props) => Page.Child} */
function way(classes, key, start, props) {
  const why = h("small", { id: key, "aria-hidden": true }, t(`${key}.why`));
  return button(classes, [t(key), why], start, { "aria-describedby": key, ...props });
}
