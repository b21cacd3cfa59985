/** @file A game that a Python script decides: its board and console, and the way to answer. Fetched when one is shown. */

import { loadStyle } from "../loading.js";
import { worded } from "../scene/words.js";
import { h } from "../ui.js";
import { question } from "./script/question.js";
import { board } from "./script/board.js";

export const ready = loadStyle("games/script.css");

/** A line with gaps or strokes in it belongs to a picture or a table, which wrapping would tear apart. */
const DRAWN = /\S {3,}\S|[-=_*#~+]{4}|[|\\\u2500-\u259f]|^[^\p{L}\p{N}]*$/u;

/** @type {Scene.Draw<"console">} */
function consoleOf({ lines, earlier }, position) {
  // A line keeps its element, so that only new ones are eased in and read out.
  const shown = lines.map((line, index) =>
    h("p", { key: earlier + index, is: { drawn: DRAWN.test(line) } }, line),
  );
  const props = { key: "console", role: "log", tabindex: 0, "aria-label": position.view.title };
  return h("div.console", props, h("div", shown));
}

/** @type {Partial<Scene.Drawing>} */
const drawing = {
  draw(position) {
    const { parts } = position.scene;
    return h(
      "div.script",
      { is: { choosing: parts.some((part) => part.part === "buttons" && part.buttons.length > 0) } },
      parts.map((part) => part.part === "grid" && board(part, position)),
      parts.map((part) => part.part === "console" && consoleOf(part, position)),
    );
  },
  controls: question,
  summary: (position) => worded(position.scene.prompt, position),
};

export default drawing;
