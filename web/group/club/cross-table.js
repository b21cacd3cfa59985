/** @file The cross-table: a column for each opponent in a league of two seats, and otherwise for each stage. */

import { t } from "../../text.js";
import { h, table, upTo } from "../../ui.js";
import { tiebreakName } from "./lists.js";
import { here, nameOf, scoreWriter } from "../state.js";
import { meetingsOf } from "./asking.js";

/** @typedef {{ meeting: Wire.Meeting, score: number, opponents: number[], seat: number }} Game One side of a meeting. */
/** @typedef {{ heading: Page.Child, cell: (member: number, games: Game[]) => Page.Child }} Column */

/** The server sends no more meetings than a league of this size has. */
const LARGEST_LEAGUE = 63;

/** @param {Page.Contest} contest */
export const isByOpponent = ({ format, seats }) => format === "league" && seats === 2;

/** @param {Page.Contest} contest */
export const hasCrossTable = (contest) =>
  !contest.race && !contest.bracket && !(isByOpponent(contest) && contest.standings.length > LARGEST_LEAGUE);

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((all, each) => all + each, 0);

/**
 * @param {Page.Contest} contest
 * @param {Wire.ContestStanding[]} rows
 * @param {Wire.ContestStanding[]} opponents Those who get a column in a league.
 */
export function crossTable(contest, rows = contest.standings, opponents = contest.standings) {
  const { standings } = contest;
  /** @type {Map<number, Game[]>} */
  const games = new Map(standings.map(({ member }) => [member, []]));
  for (const meeting of meetingsOf(contest) ?? [])
    meeting.members.forEach((member, seat) => {
      const others = meeting.members.filter((other) => other !== member);
      games.get(member)?.push({ meeting, seat, score: meeting.scores[seat] ?? 0, opponents: others });
    });
  const all = [...games.values()].flat();
  const numbers = new Map(standings.map(({ member }, index) => [member, index + 1]));
  const columns = isByOpponent(contest)
    ? opponentColumns(opponents, numbers, all)
    : stageColumns(contest, numbers, all);
  const tiebreak = !isByOpponent(contest) && tiebreakName(contest);
  const scoreText = scoreWriter(standings);
  const tiebreakText = scoreWriter(standings.map((row) => ({ score: row.tiebreak })));
  const lines = rows.map((row) =>
    h(
      "tr",
      { is: { own: row.member === here.group?.you } },
      h("th", { scope: "row" }, h("span", numbers.get(row.member)), nameOf(row.member)),
      columns.map(({ cell }) => cell(row.member, games.get(row.member) ?? [])),
      h("td.score", scoreText(row.score)),
      tiebreak && h("td.tiebreak", tiebreakText(row.tiebreak)),
    ),
  );
  const headings = [t("leaderboard.name"), ...columns.map((each) => each.heading), t("leaderboard.points")];
  const drawn = table(isByOpponent(contest) ? ".cross" : ".cross.by-stage", [...headings, tiebreak], lines);
  return { ...drawn, props: { ...drawn.props, vars: { columns: columns.length } } };
}

/** @param {Game} game */
const isOpen = ({ meeting }) => meeting.members.length > 1 && !meeting.entered && !meeting.result;

/** @param {Game[]} games */
function outcome(games) {
  const own = sum(games.map(({ score }) => score));
  const others = sum(
    games.map((game) => (sum(game.meeting.scores) - game.score) / (game.opponents.length || 1)),
  );
  return own > others ? "won" : own < others || !own ? "lost" : "level";
}

/**
 * @param {Wire.ContestStanding[]} opponents
 * @param {Map<number, number>} numbers
 * @param {Game[]} all
 * @returns {Column[]}
 */
function opponentColumns(opponents, numbers, all) {
  const text = scoreWriter(all);
  /** @param {Game[]} games */
  const cell = (games, self = false) => {
    const over = games.filter((game) => !isOpen(game));
    if (!over.length) return h("td", { is: { self } });
    return h(`td.${outcome(over)}`, text(sum(over.map(({ score }) => score))));
  };
  /** @param {Game} game A bye, or against someone who has no row. */
  const isOther = (game) => !numbers.has(game.opponents[0] ?? 0);
  /** @type {Column[]} */
  const columns = opponents.map(({ member: opponent }) => ({
    heading: numbers.get(opponent),
    cell: (member, games) =>
      cell(
        games.filter((game) => game.opponents[0] === opponent),
        member === opponent,
      ),
  }));
  if (all.some(isOther)) columns.push({ heading: "+", cell: (_, games) => cell(games.filter(isOther)) });
  return columns;
}

/**
 * @param {Page.Contest} contest
 * @param {Map<number, number>} numbers
 * @param {Game[]} all
 * @returns {Column[]}
 */
function stageColumns({ stage: last, rounds, seats }, numbers, all) {
  const text = scoreWriter(all);
  /** @param {Game} game */
  const entry = (game) => {
    const { meeting, score, seat } = game;
    if (!game.opponents.length) return `+${text(score)}`;
    const colour = rounds === 1 && seats === 2 ? t(seat ? "club.black.letter" : "club.white.letter") : ":";
    const forfeit = meeting.entered && !/\d/.test(meeting.entered) && (score ? "+" : "−");
    const against = game.opponents.map((id) => numbers.get(id) ?? "?").join(",");
    return against + colour + (isOpen(game) ? "" : forfeit || text(score));
  };
  return upTo(last).map((stage) => ({
    heading: stage,
    cell(_, games) {
      const game = games.find(({ meeting }) => meeting.stage === stage);
      return h(game && !isOpen(game) ? `td.${outcome([game])}` : "td", game ? entry(game) : "·");
    },
  }));
}

/** @param {Page.Contest} contest How to read it. */
export function crossLegend(contest) {
  const hasColours = contest.rounds === 1 && contest.seats === 2;
  return t(`club.cross.${isByOpponent(contest) ? "opponents" : hasColours ? "colours" : "stages"}`);
}
