/** @file One round on the projector, live or played back: who plays, the game as large as there is room for, and what has happened. */

import { drawingOf, feltOf } from "../../scene/drawing.js";
import { plaques } from "../../screens/players.js";
import { h } from "../../ui.js";
import { fitted } from "./fit.js";

/**
 * @param {object} round
 * @param {string} round.title
 * @param {string} round.kind
 * @param {Scene.Position} round.position
 * @param {import("../../screens/players.js").Plaque[]} round.players
 * @param {string} round.caption
 * @param {boolean} round.ended
 * @param {string} classes
 */
export function board({ title, kind, position, players, caption, ended }, classes) {
  const { draw, showsPlayers } = drawingOf(kind);
  const drawn = draw(position);
  return h(
    `section.felt.on-show${classes}`,
    { ...feltOf(kind), key: position.round },
    h("h2", title),
    !showsPlayers && plaques(players),
    // A script's console has no size of its own, and takes what there is.
    kind === "script" ? h("div.live-table", drawn) : fitted("game", h("div.game.centred-stack", drawn)),
    h("p.happened", { is: { golden: ended, long: caption.length > 48 } }, h("span", caption)),
  );
}
