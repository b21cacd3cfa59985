/** @file A finished round, move by move. */

import { loadStyle } from "../loading.js";
import { pathBeforeReplay } from "../net/lists.js";
import { Refusal } from "../net/refusal.js";
import { drawingOf } from "../scene/drawing.js";
import { figures, lastMove, worded } from "../scene/words.js";
import { state, update } from "../state.js";
import { loadTexts, lookUp, outcome, roundNames, t } from "../text.js";
import { button, h, iconButton } from "../ui.js";
import { download } from "../ui/download.js";
import { say } from "./announcer.js";
import { captioned } from "./play.js";
import { plaques } from "./players.js";
import { headed } from "./records.js";
import { reviewOf, reviewPanel } from "./review.js";
import { titleOfGame } from "./scripts.js";

/** @typedef {NonNullable<typeof state.replay>} Replay */

export const ready = Promise.all([loadStyle("style/replay.css"), loadTexts("replay")]);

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
  const instead = round.better ? reviewOf(round)?.review?.mistake : null;
  const scene = instead?.scene ?? scenes?.[step];
  if (!scene) throw new TypeError("The replay has no scene.");
  const ended = step === views.length - 1 && !instead;
  const together = drawing.together?.(round.setup ?? {});
  const verdict = ended
    ? worded(scene.headline, { names }) || outcome(names, { ...round, together }).join(" ")
    : "";
  const made = round.moves?.[step - 1];
  const standIn =
    made?.stand_in &&
    (lookUp(`${round.kind}.lapse`) ?? t("move.stood_in", { name: names[made.seat - 1] ?? "" }));
  const note = instead ? t(instead.certain ? "review.instead" : "review.instead.probably") : standIn || "";
  const row = names.map((name, index) => ({
    name,
    holder: /** @type {"bot" | "human"} */ (round.bots.includes(index + 1) ? "bot" : "human"),
    won: ended && round.winners.includes(index + 1) && !round.uncounted?.includes(index + 1),
  }));
  const view = instead?.view ?? views[step];
  const position = { scene, view, round: result, names, players: row, better: instead?.better };
  /** @type {(caption: string, note: string) => Page.Child} */
  const table = (caption, note) => [
    !drawing.showsPlayers && plaques(row),
    h("div.felt", { key: result }, drawing.draw(position), captioned(caption, note)),
  ];
  return { table, position, ended, verdict, caption: lastMove(position), note };
}

/**
 * @param {number} wanted
 * @param {boolean} playing Whether it goes on from there by itself.
 * @param {boolean} better Whether the review's move is shown in the place of this one.
 */
function show(wanted, playing = false, better = false) {
  clearTimeout(nextStep);
  if (!state.replay) return;
  const last = state.replay.views.length - 1;
  const step = Math.max(0, Math.min(wanted, last));
  const replay = { ...state.replay, step, better, playing: playing && step < last };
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
      forfeits(round, position.names),
    ),
  );
  /** @param {string} key */
  const press = (key) => {
    if (key === "ArrowLeft" || key === "ArrowRight") show(key === "ArrowLeft" ? step - 1 : step + 1);
  };
  return { name: "replay", title, body: [stage, moveList(round, position)], kind, press };
}

/**
 * Who has forfeited and why. It stands at every step, since the moves alone do not explain the result.
 * @param {Replay} round
 * @param {string[]} names
 */
function forfeits({ forfeits = [], refused = [] }, names) {
  return forfeits.map(({ seat, cause }) => {
    const name = names[seat - 1] ?? "";
    const { action, refusal } = refused.find((each) => each.seat === seat) ?? {};
    return h(
      "p",
      h("b", lookUp(`replay.forfeit.${cause}`, { name }) ?? t("lapse.forfeit.other", { name })),
      action && [` ${t("replay.refused")} `, h("code", JSON.stringify(action))],
      refusal && ` ${new Refusal(/** @type {{ code: string }} */ (refusal)).sentence}`,
    );
  });
}

/**
 * @param {Replay} round
 * @param {Scene.Position} position
 */
function moveList(round, position) {
  const { kind, views, step, pgn } = round;
  const marked = reviewOf(round)?.review?.mistake?.turn;
  const own = drawingOf(kind).moveList;
  const list = { last: views[views.length - 1], step, marked, show };
  return h(
    "section.panel.moves",
    { "data-repeats": true },
    reviewPanel(round, position.names, (wanted, better) => show(wanted, false, better)),
    h("h2", t("replay.moves")),
    own ? own(position, list) : sentences(round, position.names, marked),
    pgn && button(".small", t("replay.pgn"), () => download(position.names, "pgn", pgn)),
  );
}

/** @type {(round: Replay, names: string[], marked?: number) => Page.Child} */
function sentences(round, names, marked) {
  /** @param {HTMLElement} mark Only the list scrolls to it, so that the board stays in sight. */
  const mounted = (mark) => mark.closest("ol")?.scrollTo(0, mark.offsetTop - 100);
  const items = round.scenes?.slice(1).map(({ told, parts }, index) => {
    const current = index + 1 === round.step;
    const props = {
      is: { golden: current, mistake: index === marked },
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
        index === marked && ` ${t("review.mark")}`,
        // A script tells no moves, but its newest line says what has happened.
        parts.map(
          (/** @type {Scene.Part} */ part) => part.part === "console" && part.lines.filter(Boolean).pop(),
        ),
      ),
    );
  });
  return h("ol", items);
}
