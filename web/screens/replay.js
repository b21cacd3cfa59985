/** @file A finished round, move by move. */

import { pathBeforeReplay } from "../net/lists.js";
import { drawingOf } from "../scene/drawing.js";
import { figures, lastMove, worded } from "../scene/words.js";
import { state, update } from "../state.js";
import { lookUp, outcome, roundNames, t } from "../text.js";
import { h, iconButton } from "../ui.js";
import { say } from "./announcer.js";
import { captioned } from "./play.js";
import { plaques } from "./players.js";
import { headed } from "./records.js";
import { titleOfGame } from "./scripts.js";

/** @typedef {NonNullable<typeof state.replay>} Replay */

const STEP_MS = 1400;

let nextStep = 0;

/**
 * A stored round at its `step`.
 * @param {Replay} round
 */
export function moment(round) {
  const { step, result, scenes, views } = round;
  const drawing = drawingOf(round.kind);
  const names = roundNames(round);
  const scene = scenes?.[step];
  if (!scene) throw new TypeError("The replay has no scene.");
  const position = { scene, view: views[step], round: result, names };
  const ended = step === views.length - 1;
  const together = drawing.together?.(round.setup ?? {});
  const verdict = ended
    ? worded(scene.headline, position) || outcome(names, { ...round, together }).join(" ")
    : "";
  const made = round.moves?.[step - 1];
  const note = made?.stand_in
    ? (lookUp(`${round.kind}.lapse`) ?? t("move.stood_in", { name: names[made.seat - 1] ?? "" }))
    : "";
  const row = names.map((name, index) => ({
    name,
    holder: /** @type {"bot" | "human"} */ (round.bots.includes(index + 1) ? "bot" : "human"),
    won: ended && round.winners.includes(index + 1) && !round.uncounted?.includes(index + 1),
  }));
  /** @type {(caption: string, note: string) => Page.Child} */
  const table = (caption, note) => [
    plaques(row),
    h("div.felt", { key: result }, drawing.draw(position), captioned(caption, note)),
  ];
  return { table, position, ended, verdict, caption: lastMove(position), note };
}

/**
 * @param {number} wanted
 * @param {boolean} playing Whether it goes on from there by itself.
 */
function show(wanted, playing = false) {
  clearTimeout(nextStep);
  if (!state.replay) return;
  const last = state.replay.views.length - 1;
  const step = Math.max(0, Math.min(wanted, last));
  const replay = { ...state.replay, step, playing: playing && step < last };
  update({ replay });
  const { caption, note, verdict } = moment(replay);
  say([caption, note, verdict].filter(Boolean).join(" "));
  if (replay.playing) nextStep = setTimeout(() => state.replay === replay && show(step + 1, true), STEP_MS);
}

/**
 * @param {Replay} round
 * @returns {Page.Screen}
 */
export function replay(round) {
  const { kind, step, playing, views } = round;
  const { table, position, ended, verdict, caption, note } = moment(round);
  const title = `${t("replay")}: ${titleOfGame(round)}`;
  const playOrPause = () => (playing ? show(step) : show(ended ? 0 : step + 1, true));
  const stage = h(
    "div.stage",
    headed(title, pathBeforeReplay()),
    table(caption, note),
    h(
      "div.panel.ending",
      h(
        "div.row.wrapping.centred",
        { "data-repeats": true },
        iconButton("first", t("replay.first"), () => show(0)),
        iconButton("back", t("replay.previous"), () => show(step - 1)),
        iconButton(playing ? "pause" : "play", t(playing ? "replay.pause" : "replay.play"), playOrPause, {
          is: { primary: true },
        }),
        iconButton("next", t("replay.next"), () => show(step + 1)),
        iconButton("last", t("replay.last"), () => show(Infinity)),
      ),
      h("p.key-line", t("replay.step", { step, last: views.length - 1 }), verdict && ` · ${verdict}`),
      ended && figures(position),
    ),
  );
  /** @param {string} key */
  const press = (key) => {
    if (key === "ArrowLeft" || key === "ArrowRight") show(key === "ArrowLeft" ? step - 1 : step + 1);
  };
  return { name: "replay", title, body: [stage, moveList(round)], kind, press };
}

/** @param {Replay} round */
function moveList(round) {
  const names = roundNames(round);
  /** @param {HTMLElement} mark Only the list scrolls to it, so that the board stays in sight. */
  const mounted = (mark) => mark.closest("ol")?.scrollTo(0, mark.offsetTop - 100);
  const items = round.scenes?.slice(1).map(({ told, parts }, index) => {
    const current = index + 1 === round.step;
    const props = {
      is: { golden: current },
      "aria-current": current ? "step" : null,
      onclick: () => show(index + 1),
    };
    return h(
      "li",
      h(
        "button",
        props,
        h("b", { key: current, mounted: current ? mounted : undefined }, `${index + 1}. `),
        worded({ list: told, by: " " }, { names }),
        // A script tells no moves, but its newest line says what has happened.
        parts.map(
          (/** @type {Scene.Part} */ part) => part.part === "console" && part.lines.filter(Boolean).pop(),
        ),
      ),
    );
  });
  return h("section.panel.moves", { "data-repeats": true }, h("h2", t("replay.moves")), h("ol", items));
}
