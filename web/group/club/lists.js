/** @file Standings, tables and the podium, as members, the leader and the projector all show them. */

import { listed, t } from "../../text.js";
import { h, icon, link, rankBadge, table } from "../../ui.js";
import { groupPath, here, memberOf, nameOf, scoreWriter } from "../state.js";

/** More would make a step of the podium a list. */
const MOST_ON_A_STEP = 4;

/**
 * @param {(Wire.Ranked & Partial<Wire.ContestStanding>)[]} rows
 * @param {Page.Contest} [contest] None for the sum of all contests.
 */
export function standings(rows, contest) {
  const race = contest?.race && !contest.quiz;
  const tiebreak = tiebreakName(contest);
  const headings = ["leaderboard.rank", "leaderboard.name", race ? "contest.solved" : "leaderboard.points"];
  const scoreText = scoreWriter(rows);
  const tiebreakText = scoreWriter(rows.map(({ tiebreak = 0 }) => ({ score: tiebreak })));
  const lines = rows.map((row) =>
    h(
      "tr",
      { key: row.member, is: { own: row.member === here.group?.you } },
      h("td", rankBadge(row)),
      h("th", { scope: "row" }, nameOf(row.member), row.left && h("small", ` ${t("club.left")}`)),
      h("td", h("b", scoreText(row.score))),
      tiebreak && h("td.hint", tiebreakText(row.tiebreak ?? 0)),
    ),
  );
  const decides = tiebreak && !race && rows.some((row) => isDecidedByTiebreak(row, rows));
  const notes = [decides && t(`club.tiebreak.${contest?.format ?? "overall"}.why`), ...remarks(contest)];
  return [
    table(".standings.of-group", [...headings.map((key) => t(key)), tiebreak], lines),
    notes.map((note) => note && h("p.hint", note)),
  ];
}

/** @param {Page.Contest} [contest] None for the sum of all contests. A quiz and a knock-out have no tie-break. */
export function tiebreakName(contest) {
  if (contest?.quiz || contest?.bracket) return "";
  return t(contest?.race ? "leaderboard.points" : `club.tiebreak.${contest?.format ?? "overall"}`);
}

/** @type {(row: Wire.Ranked, all: Wire.Ranked[]) => boolean} */
export const isDecidedByTiebreak = ({ rank, score }, all) =>
  Boolean(rank) && all.some((other) => other.score === score && other.rank && other.rank !== rank);

/** @param {Page.Contest} [contest] Why some have no rank, or no row. */
export function remarks(contest) {
  const struck = contest?.struck ?? [];
  return [
    contest?.standings.some(({ member }) => memberOf(member)?.bot) && t("club.house_bot"),
    struck.length > 0 && t("club.struck", { names: listed(struck.map(nameOf)), count: struck.length }),
  ];
}

/** @param {Wire.Ranked[]} rows */
export function podium(rows) {
  if (rows.length && rows.every(({ rank }) => rank === null)) return h("p", t("contest.no_result.why"));
  const scored = rows.filter(({ rank, score }) => rank && score > 0);
  if (!scored.length) return h("p", t("contest.no_score"));
  const scoreText = scoreWriter(rows);
  const steps = [1, 2, 3].map((rank) => {
    const equals = scored.filter((row) => row.rank === rank);
    const shown = equals.length > MOST_ON_A_STEP ? equals.slice(0, MOST_ON_A_STEP - 1) : equals;
    return (
      equals[0] &&
      h(
        "li.centred-stack",
        { "data-medal": rank },
        rank === 1 && icon("crown"),
        shown.map(({ member }) => h("b", nameOf(member))),
        shown !== equals && h("i", t("contest.and_more", { count: equals.length - shown.length })),
        h("p.stack.gapless", h("span", rank), t("group.score", { score: scoreText(equals[0].score) })),
      )
    );
  });
  return h("ol.podium.even.tight", steps);
}

/** @param {Page.Contest} contest */
export function tableList(contest) {
  const cards = contest.tables.map((table) => tableCard(table, contest));
  return h("ul.tables.tiled", cards);
}

/**
 * A link to watch it.
 * @param {Wire.Table} table
 * @param {Page.Contest} contest
 */
export function tableCard({ room, members, finished, played }, { rounds }) {
  const mark = finished
    ? h("span", { role: "img", "aria-label": t("status.finished") }, icon("check"))
    : rounds > 1 &&
      h("span.round-count", t("contest.round_of", { round: Math.min(played + 1, rounds), rounds }));
  const own = !finished && members.some((id) => id === here.group?.you);
  const card = link(".table-card.on-felt", groupPath(own ? "" : `watch=${room}`), [seated(members), mark]);
  return h("li", { key: room, is: { finished } }, card);
}

/** @param {number[]} members */
export function seated(members) {
  const names = members.map((id) => {
    const member = memberOf(id);
    const away = member && !member.online && !member.bot;
    return h("b", { is: { away }, title: away ? t("seat.offline") : null }, nameOf(id));
  });
  return h("p.noted", names);
}
