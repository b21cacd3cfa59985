/** @file Plays a contest's stored rounds back at a human pace, each from its start to its end. */

import { sleep } from "../../loading.js";
import { request } from "../../net/connection.js";
import { Refusal } from "../../net/refusal.js";
import { moment } from "../../screens/replay.js";
import { update } from "../../state.js";
import { dotted, t } from "../../text.js";
import { h, upTo } from "../../ui.js";
import { meetingsOf } from "../club/asking.js";
import { board } from "./board.js";
import { bestFirst } from "./live.js";

/** A long round is played faster, so that it takes about this long. */
const ROUND_MS = 25_000;
const SLOWEST_STEP_MS = 1100;
const FASTEST_STEP_MS = 400;
const RESULT_MS = 3000;

/** @typedef {NonNullable<typeof import("../../state.js").state.replay> & { stage: number }} Round */

const fresh = () => ({ round: /** @type {Round | null} */ (null), playing: false, shown: new Set() });

let player = fresh();

export const isPlaying = () => player.playing;

/** What is drawn next begins with a round of its own. */
export function stopPlayback() {
  player.playing = false;
  player = { ...fresh(), shown: player.shown };
}

/**
 * The newest round that has not been shown, up to the contest's stage.
 * @param {Page.Contest} contest
 */
export function recentRound(contest) {
  if (!player.playing) {
    const all = bestFirst(stored(contest), contest).sort((a, b) => b.stage - a.stage);
    if (all.length && all.every(({ result }) => player.shown.has(result))) player.shown.clear();
    play(all.find(({ result }) => !player.shown.has(result)));
  }
  return drawn(contest, t("projector.playback"));
}

/**
 * The end of the final or, where there is none, of the winner's best win: that against the best-placed opponent.
 * Nothing if the winner has only drawn.
 * @param {Page.Contest} contest
 */
export function decidingRound(contest) {
  const [winner, ...others] = contest.standings.map(({ member }) => member);
  const own = stored(contest)
    .filter(({ members }) => members.includes(winner ?? 0))
    .reverse();
  const won = own.filter(({ members, scores }) => {
    const score = scores[members.indexOf(winner ?? 0)] ?? 0;
    return scores.filter((each) => each >= score).length === 1;
  });
  const bestWins = others.flatMap((other) => won.filter(({ members }) => members.includes(other)));
  const meeting = contest.bracket ? own[0] : bestWins[0];
  if (!player.playing) play(meeting);
  return meeting && drawn(contest, t("projector.deciding"));
}

/** @param {Page.Contest} contest */
const stored = (contest) =>
  meetingsOf(contest)?.filter(({ result, stage }) => result && stage <= contest.stage) ?? [];

/** @param {Wire.Meeting} [meeting] */
async function play(meeting) {
  if (!meeting?.result) return;
  const { result, stage } = meeting;
  const own = player;
  own.playing = true;
  own.shown.add(result);
  try {
    const replay = await request("replay", { result });
    const pace = Math.max(FASTEST_STEP_MS, Math.min(SLOWEST_STEP_MS, ROUND_MS / replay.views.length));
    for (let step = 0; step < replay.views.length && own.playing; step++) {
      own.round = { ...replay, result, stage, step, playing: true };
      update();
      await sleep(pace);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  await sleep(RESULT_MS);
  own.playing = false;
  update();
}

/**
 * @param {Page.Contest} contest
 * @param {string} heading
 */
function drawn({ programs, stages }, heading) {
  const { round } = player;
  if (!round) return h("div.felt.roomy.playback", h("p", !player.playing && t("projector.no_round")));
  // Programs sit in people's seats.
  const bots = programs ? upTo(round.names.length) : round.bots;
  const { position, verdict, caption, ended } = moment({ ...round, bots });
  const title = dotted(heading, stages > 1 && t("club.stage", { stage: round.stage }));
  const { players } = position;
  return board(
    { title, kind: round.kind, position, players, caption: verdict || caption, ended },
    ".playback",
  );
}
