/** @file A finished round, move by move. */

import { games } from "../games/games.js";
import { route } from "../route.js";
import { state, update } from "../state.js";
import { outcome, roundNames, t } from "../text.js";
import { iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { say } from "./announcer.js";
import { plaques } from "./players.js";
import { headed } from "./records.js";

/** @typedef {NonNullable<typeof state.replay>} Replay */

const STEP_MS = 1400;

let nextStep = 0;

/** @param {Replay} round */
function moment(round) {
  const game = games[round.kind];
  const names = roundNames(round);
  const view = round.views[round.step];
  const table = {
    view,
    round: route.subject,
    live: false,
    names,
    you: null,
    yourTurn: false,
    move: async () => false,
  };
  const ended = round.step === round.views.length - 1;
  const verdict = ended ? outcome(names, round.winners).join(" ") : "";
  return { game, table, ended, verdict, caption: game.lastMove(table)?.text ?? "" };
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
  const { caption, verdict } = moment(replay);
  say(`${caption} ${verdict}`.trim());
  if (replay.playing) nextStep = setTimeout(() => state.replay === replay && show(step + 1, true), STEP_MS);
}

/**
 * @param {Replay} round
 * @returns {import("./frame.js").Screen}
 */
export function replay(round) {
  const { kind, step, playing, views } = round;
  const { game, table, ended, verdict, caption } = moment(round);
  const title = `${t("replay")}: ${t(`game.${kind}`)}`;
  const back = route.room ? `r/${route.room}${state.room?.you ? "" : "#watch"}` : "#rounds";
  const row = table.names.map((name, index) => ({
    name,
    holder: /** @type {"bot" | "human"} */ (round.bots.includes(index + 1) ? "bot" : "human"),
    won: ended && round.winners.includes(index + 1),
  }));
  const playOrPause = () => (playing ? show(step) : show(ended ? 0 : step + 1, true));
  const body = h(
    "div.stage",
    null,
    headed(title, back),
    plaques(row),
    h("div.felt", null, game.felt(table), h("p.caption", null, caption)),
    h(
      "div.panel.ending",
      null,
      h(
        "div.row",
        null,
        iconButton("first", t("replay.first"), () => show(0)),
        iconButton("back", t("replay.previous"), () => show(step - 1)),
        iconButton(playing ? "pause" : "play", t(playing ? "replay.pause" : "replay.play"), playOrPause, {
          is: { primary: true },
        }),
        iconButton("next", t("replay.next"), () => show(step + 1)),
        iconButton("last", t("replay.last"), () => show(Infinity)),
      ),
      h("p", null, t("replay.step", { step, last: views.length - 1 }), verdict && ` · ${verdict}`),
      ended &&
        game.figures &&
        h(
          "ul.figures",
          null,
          game.figures(table.view).map((figure) => h("li", null, figure)),
        ),
    ),
  );
  /** @param {string} key */
  const press = (key) => {
    if (key === "ArrowLeft" || key === "ArrowRight") show(key === "ArrowLeft" ? step - 1 : step + 1);
  };
  return { name: "replay", title, body, kind, press };
}
