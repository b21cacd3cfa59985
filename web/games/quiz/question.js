/** @file A question on the felt: its prompt and, once it is answered, the answer beside the solution. */

import { longestWord } from "../../scene/words.js";
import { state } from "../../state.js";
import { t } from "../../text.js";
import { h, list } from "../../ui.js";

/** @typedef {[text: string, differs: boolean][]} Pieces */
/**
 * @typedef {object} View
 * @property {string} prompt
 * @property {string[]} [choices]
 * @property {string} [keys]
 * @property {string | null} given
 * @property {Wire.Verdict | null} verdict
 * @property {string | null} solution
 * @property {{ given: Pieces, solution: Pieces }} [difference]
 */

/** @param {Scene.Position<View>} position */
export function question({ view, you }) {
  const { prompt, choices = [], verdict, solution } = view;
  // Two choices differ in more than their spelling.
  const difference = choices.length ? undefined : view.difference;
  const given = verdict ? verdict !== "right" && view.given : you && heldAnswer(view);
  return [
    h(
      "p.prompt",
      { dir: "auto", vars: { letters: [...prompt].length, longest: longestWord(prompt) } },
      prompt,
    ),
    !you &&
      list(
        "ol.offered.pair.tight",
        choices.map((text) => h("bdi", text)),
      ),
    h(
      "dl.marking",
      given && line("given", t("quiz.given"), difference?.given ?? [[given, false]]),
      solution && line("solution", t("quiz.solution"), difference?.solution ?? [[solution, false]]),
    ),
  ];
}

/**
 * The player's answer, while it waits to be marked.
 * @param {View} view
 */
export function heldAnswer({ choices }) {
  const held = /** @type {{ text?: string, index?: number } | undefined} */ (state.room?.held);
  return held?.text ?? choices?.[held?.index ?? -1];
}

/**
 * @param {string} name
 * @param {string} label
 * @param {Pieces} pieces
 */
function line(name, label, pieces) {
  const text = pieces.map(([piece, differs]) => (differs ? h("mark", piece) : piece));
  const longest = longestWord(pieces.map(([piece]) => piece).join(""));
  return [h("dt", label), h(`dd.${name}`, { dir: "auto", vars: { longest } }, text)];
}
