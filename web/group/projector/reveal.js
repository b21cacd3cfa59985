/** @file Programs finish a contest in seconds, so the projector lets its stages out one by one. */

import { meetingsOf } from "../club/asking.js";
import { memberOf } from "../state.js";
import { isPlaying } from "./playback.js";

/** Many stages follow each other faster, so that all take about this long. */
const CONTEST_MS = 50_000;
const SLOWEST_STAGE_MS = 8000;
const FASTEST_STAGE_MS = 2500;

let shown = { contest: "", stage: 0, since: 0, all: false };

export function revealAll() {
  shown.all = true;
}

/**
 * The contest as far as the room has been shown it.
 * @param {Page.Contest} contest
 * @returns {Page.Contest}
 */
export function revealed(contest) {
  const { programs, race, noResult, number, started_at, over, stage, stages } = contest;
  if (!programs || race || noResult || !stage) return contest;
  const [key, now] = [`${number} ${started_at}`, performance.now()];
  if (shown.contest !== key) shown = { contest: key, stage: 1, since: now, all: false };
  const meetings = meetingsOf(contest);
  // Of a very large league, the server no longer sends the first stages.
  if ((meetings?.[0]?.stage ?? 1) > 1) revealAll();
  if (now - shown.since >= Math.max(FASTEST_STAGE_MS, Math.min(SLOWEST_STAGE_MS, CONTEST_MS / stages))) {
    // What the last stage has brought is left for the podium to tell.
    if (shown.stage < (over ? stage - 1 : stage)) shown = { ...shown, stage: shown.stage + 1, since: now };
    else if (over && !isPlaying()) revealAll();
  }
  if (shown.all) return contest;
  const earlier = shown.stage < stage && after(shown.stage, contest, meetings ?? []);
  return { ...contest, status: "running", over: false, ...earlier };
}

/** @type {(stage: number, contest: Page.Contest, meetings: Wire.Meeting[]) => Partial<Page.Contest>} */
function after(stage, { standings, bracket }, meetings) {
  /** @type {Map<number, number>} */
  const sums = new Map();
  for (const { members, scores } of meetings.filter((meeting) => meeting.stage <= stage))
    members.forEach((member, seat) => sums.set(member, (sums.get(member) ?? 0) + (scores[seat] ?? 0)));
  const isBot = (/** @type {{ member: number }} */ { member }) => Number(memberOf(member)?.bot ?? false);
  // Thirds come rounded, and their sums must still be equal. The final order must not show among equals.
  const rows = standings
    .map((row) => ({ ...row, score: Math.round(100 * (sums.get(row.member) ?? 0)) / 100 }))
    .sort((a, b) => isBot(a) - isBot(b) || b.score - a.score || a.member - b.member);
  /** @type {(match: Wire.Match, level: number) => Wire.Match} */
  const unplayed = (match, level) => ({
    ...match,
    members: level === stage ? match.members : [null, null],
    scores: [0, 0],
    winner: null,
  });
  return {
    stage,
    standings: rows.map((row) => ({
      ...row,
      rank: isBot(row) ? null : rows.findIndex(({ score }) => score === row.score) + 1,
    })),
    bracket: bracket?.map((matches, level) =>
      level < stage ? matches : matches.map((match) => unplayed(match, level)),
    ),
  };
}
