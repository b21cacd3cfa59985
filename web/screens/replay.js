/** @file A finished round, move by move. */

import { gameOf } from "../games/lookup.js";
import { pathBeforeReplay } from "../net/lists.js";
import { route } from "../route.js";
import { state, update } from "../state.js";
import { gameName, outcome, roundNames, t } from "../text.js";
import { iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { say } from "./announcer.js";
import { unknownGame } from "./connecting.js";
import { captioned, figures } from "./play.js";
import { plaques } from "./players.js";
import { headed } from "./records.js";

/** @typedef {NonNullable<typeof state.replay>} Replay */

const STEP_MS = 1400;

let nextStep = 0;

/**
 * A stored round at its `step`.
 * @param {Replay} round
 */
export function moment(round) {
  const game = gameOf(round.kind);
  const names = roundNames(round);
  const view = round.views[round.step];
  const position = {
    view,
    round: route.subject,
    live: false,
    names,
    you: null,
    yourTurn: false,
    stoodIn: false,
    allows: () => false,
    move: async () => false,
  };
  const ended = round.step === round.views.length - 1;
  const together = game?.together?.(round.setup ?? {});
  const verdict = ended
    ? outcome(names, { ...round, together })
        .join(" ")
        .trim()
    : "";
  const made = round.moves?.[round.step - 1];
  const note = made?.stand_in ? t("move.stood_in", { name: names[made.seat - 1] ?? "" }) : "";
  return { game, position, ended, verdict, caption: game?.lastMove(position) ?? "", note };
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
 * @returns {import("../section.js").Screen}
 */
export function replay(round) {
  const { kind, step, playing, views } = round;
  const { game, position, ended, verdict, caption, note } = moment(round);
  if (!game) return unknownGame();
  const title = `${t("replay")}: ${gameName(kind)}`;
  const row = position.names.map((name, index) => ({
    name,
    holder: /** @type {"bot" | "human"} */ (round.bots.includes(index + 1) ? "bot" : "human"),
    won: ended && round.winners.includes(index + 1) && !round.uncounted?.includes(index + 1),
  }));
  const playOrPause = () => (playing ? show(step) : show(ended ? 0 : step + 1, true));
  const body = h(
    "div.stage",
    null,
    headed(title, pathBeforeReplay()),
    plaques(row),
    h("div.felt", null, game.draw(position), captioned(caption, note)),
    h(
      "div.panel.ending",
      null,
      h(
        "div.row",
        { "data-repeats": true },
        iconButton("first", t("replay.first"), () => show(0)),
        iconButton("back", t("replay.previous"), () => show(step - 1)),
        iconButton(playing ? "pause" : "play", t(playing ? "replay.pause" : "replay.play"), playOrPause, {
          is: { primary: true },
        }),
        iconButton("next", t("replay.next"), () => show(step + 1)),
        iconButton("last", t("replay.last"), () => show(Infinity)),
      ),
      h("p", null, t("replay.step", { step, last: views.length - 1 }), verdict && ` · ${verdict}`),
      ended && figures(game.figures?.(position)),
    ),
  );
  /** @param {string} key */
  const press = (key) => {
    if (key === "ArrowLeft" || key === "ArrowRight") show(key === "ArrowLeft" ? step - 1 : step + 1);
  };
  return { name: "replay", title, body, kind, press };
}
