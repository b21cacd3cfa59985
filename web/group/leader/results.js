/** @file Results: the latest contest's, and the tab with the term, every contest's files and the sum of all. */

import { request, send } from "../../net/connection.js";
import { refreshing } from "../../net/refusal.js";
import { dateText, dotted, listed, t } from "../../text.js";
import { askFirst, h, iconButton, link, noted, section } from "../../ui.js";
import { bracketSection, moreSheets, overallSection, overallWinner } from "../club/between.js";
import { seasonLink } from "../club/season.js";
import { contestPath } from "../club/sheets.js";
import { fetched } from "../kept.js";
import { podium, standings } from "../club/lists.js";
import { contestName, groupPath, nameOf, progress } from "../state.js";
import { hardestQuestions } from "./answers.js";
import { forfeits } from "./forfeits.js";
import { jobOf } from "./job.js";
import { currentQuestion } from "./question.js";
import { hardestWords, raceGrid } from "./race.js";
import { absent, downloads } from "./report.js";
import { overTheTerm, term } from "./term.js";

/**
 * @param {Page.Group} group
 * @param {Page.Contest} contest
 */
export function results(group, contest) {
  // The projector still shows the last solution.
  if (contest.question && !contest.noResult) return [currentQuestion(contest), raceGrid(contest)];
  const facts = dotted(progress(contest), dateText(contest.started_at, "short"));
  // A teacher wants to know what was hard, and not who is ahead.
  const competes = jobOf(group) !== "lesson";
  return [
    competes && overallWinner(group),
    h(
      "section.panel",
      h(
        "div.spread.wrapping",
        h("div", h("h2", contestName(contest)), h("p", facts)),
        link(".button.primary", groupPath("new"), t("lead.new")),
      ),
      podium(contest.standings),
      absent().length > 0 && h("p.hint", t("lead.absent", { names: listed(absent().map(nameOf)) })),
      downloads(contest),
    ),
    competes && overallSection(group),
    !contest.noResult && [
      contest.race && !contest.setup.script
        ? [contest.quiz ? hardestQuestions(contest) : hardestWords(contest), raceGrid(contest)]
        : forfeits(),
      bracketSection(contest),
      section(t("contest.standings"), standings(contest.standings, contest), moreSheets(contest)),
    ],
  ];
}

export const pastContests = fetched(() => request("get_contests"));

/** @param {Page.Group} group */
export function allResults(group) {
  const { contest, overall } = group;
  if (!contest) return h("p.aside", t("lead.no_results"));
  return [
    overTheTerm(group),
    pastContests.value()?.contests.some(({ format }) => format !== "race") && h("p", seasonLink()),
    section(
      t("lead.csv"),
      h("p", t("lead.csv.why")),
      h("ul.lines.rows", pastContests.value()?.contests.map(line).reverse()),
    ),
    overall.length > 0 &&
      section(t("contest.overall"), h("p.hint", t("lead.overall.why")), standings(overall)),
  ];
}

/** @param {Wire.ContestRow} contest */
function line(contest) {
  const { number, title, finished } = contest;
  const name = contestName(contest);
  const facts = [t("lead.contest_number", { number }), title && contestName({ ...contest, title: null })];
  const erase = async () =>
    (await send("delete_contest", { contest: number })) &&
    refreshing(Promise.all([pastContests.refresh(), term.refresh()]));
  const ask = () => askFirst("lead.delete_contest", erase, { name, number });
  return h(
    "li",
    { key: number },
    noted(
      contest.format === "race" ? name : link("", contestPath(contest), name),
      ...facts,
      dateText(contest.started_at, "short"),
    ),
    finished && iconButton("close", t("lead.delete_contest", { name, number }), ask),
    downloads(contest),
  );
}
