/** @file The quiz's picture. All else is loaded with the first question, since every page loads this file. */

import { whenNeeded } from "../loading.js";
import { each, h } from "../ui.js";

const round = whenNeeded(() => import("./quiz/round.js"));

/** @type {Partial<Scene.Drawing>} */
const drawing = {
  emblem: () => h("span.flash-cards.centred", each("b", ["?", "Aä"])),
  draw: (position) => round()?.question(position),
  lastingControls: (position, room, exit) => round()?.answering(position, room, exit),
};

export default drawing;
