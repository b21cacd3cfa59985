/** @file Chess. Every page loads this file, so the pieces and the board come only when they are shown. */

import { whenNeeded } from "../loading.js";
import { h } from "../ui.js";

const pieces = whenNeeded(() => import("./chess/pieces.js"));
const round = whenNeeded(() => import("./chess/round.js"));

/** @type {Partial<Scene.Drawing>} */
const drawing = {
  clock: "10+5",
  showsPlayers: true,
  emblem: () =>
    h(
      "span.chessmen",
      [..."nK"].map((letter) => pieces()?.piece(letter)),
    ),
  draw: (position) => round()?.draw(position),
  controls: () => null,
  side: (position) => round()?.side(position),
  moveList: (position, list) => round()?.scoreSheet(position, list),
  press: (key, position) => round()?.press(key, position),
  // To hear every piece after each move would take too long. The board has that as its description.
  summary: () => "",
};

export default drawing;
