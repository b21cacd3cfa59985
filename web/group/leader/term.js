/** @file The class over the term: each pupil's quizzes and absences, and the words that it knows worst. */

import { request } from "../../net/connection.js";
import { attempt } from "../../net/refusal.js";
import { dateText, language, locale, t } from "../../text.js";
import { button, buttons, h, link, noted, section } from "../../ui.js";
import { chart } from "../chart.js";
import { fetched, perGroup } from "../kept.js";
import { groupPath } from "../state.js";
import { hardWord } from "./answers.js";
import { download } from "./links.js";
import { askWords } from "./new-contest.js";
import { csvFields } from "./report.js";

const MOST_WEAK_WORDS = 10;
/** Practice changes the figures, and no snapshot tells of it. */
const FRESH_MS = 30_000;

export const term = fetched(() => /** @type {Promise<Wire.Progress>} */ (request("progress")));

const own = perGroup(() => ({ unfolded: false }));

/**
 * While this stays the same, the progress need not be fetched again.
 * @param {Page.Group} group
 */
export function progressStamp({ contest, people }) {
  const scores = contest?.over && contest.standings.map(({ score }) => score);
  const names = people.map(({ name }) => name);
  return [contest?.number, scores, names, Math.floor(performance.now() / FRESH_MS)].join();
}

/** @param {Page.Group} group */
export function overTheTerm(group) {
  const progress = term.value();
  if (!progress?.contests.length) return null;
  const save = async () => {
    const { csv } = await request("progress", csvFields(new Date()));
    download([group.title ?? group.code, t("lead.term.file")], "csv", csv);
  };
  const pupils = [...progress.members]
    .sort((a, b) => a.name.localeCompare(b.name, language))
    .map((pupil) => line(pupil, progress.contests));
  return [
    weakestWords(group, progress.weakest ?? []),
    section(
      t("lead.term"),
      h("p", t("lead.term.why")),
      buttons(button(".small", t("lead.term.csv"), () => attempt(save))),
      h("ul.term.lines.rows", pupils),
    ),
  ];
}

/**
 * @param {Wire.MemberProgress} pupil
 * @param {Wire.Quiz[]} quizzes
 */
function line({ member, name, contests, absent }, quizzes) {
  const missed = quizzes.filter(({ contest }) => absent.includes(contest));
  const dates = [...new Set(missed.map(({ started_at }) => dateText(started_at)))].join("; ");
  return h(
    "li",
    { key: member },
    noted(
      link("", groupPath(`pupil=${member}`), name),
      shareInAll(contests),
      dates && t("lead.term.absent", { dates }),
    ),
    contests.length > 0 && chart(contests),
  );
}

/** @param {number} share From 0 to 1. */
export const percent = (share) => share.toLocaleString(locale(), { style: "percent" });

/** @param {Wire.Score[]} scores */
export function shareInAll(scores) {
  /** @param {"asked" | "score"} figure */
  const sum = (figure) => scores.reduce((all, each) => all + each[figure], 0);
  if (!scores.length) return t("lead.term.no_quiz");
  return t("lead.term.share", { share: percent(sum("score") / sum("asked")) });
}

/** @param {Wire.Count[]} words */
export function wordCounts(words) {
  const items = words.map(({ word, clue, right, asked }) =>
    h("li", hardWord({ word, clue }, t("lead.answers.right", { right, asked }))),
  );
  return h("ol.word-counts.tiled", items);
}

/**
 * @param {Page.Group} group
 * @param {Wire.Count[]} all
 */
function weakestWords(group, all) {
  if (!all.length) return null;
  const shown = own().unfolded ? all : all.slice(0, MOST_WEAK_WORDS);
  const weakest = all.slice(0, MOST_WEAK_WORDS);
  const ask = () => askWords(weakest, t("lead.term.weakest"));
  return section(
    t("lead.term.weakest"),
    h("p", t("lead.term.weakest.why")),
    wordCounts(shown),
    buttons(
      !group.running && button(".small", t("lead.term.weakest.ask", { count: weakest.length }), ask),
      shown.length < all.length &&
        button(".small", t("lead.show_all", { count: all.length }), () => (own().unfolded = true)),
    ),
  );
}
