/** @file What a class answered in a quiz: its hardest words, their wrong answers, and accepting one of those. */

import { send } from "../../net/connection.js";
import { refreshing } from "../../net/refusal.js";
import { t } from "../../text.js";
import { answer, button, buttons, h, noted, openDialog, section } from "../../ui.js";
import { perGroup } from "../kept.js";
import { latestContest, nameOf } from "../state.js";
import { askWords } from "./new-contest.js";
import { entryOf, refetchRows, rows } from "./report.js";

const MOST_HARD_WORDS = 10;
const MOST_ANSWERS = 3;

/** The contest whose missed words are all shown, and the answer that was accepted last, with its place. */
const own = perGroup(() => ({ unfolded: "", accepted: "", acceptedAt: "" }));

/** @param {Page.Contest} contest */
const placeIn = (contest) => `${latestContest()} ${contest.question?.number}`;

/**
 * The rows that are alike, with the largest set first.
 * @param {Wire.Row[]} some
 * @param {(row: Wire.Row) => unknown} likeness
 */
function sets(some, likeness) {
  /** @type {Map<unknown, [Wire.Row, ...Wire.Row[]]>} */
  const found = new Map();
  for (const row of some) found.get(likeness(row))?.push(row) ?? found.set(likeness(row), [row]);
  return [...found.values()].sort((a, b) => b.length - a.length);
}

/** @param {Wire.Row[]} answers */
const meanScore = (answers) => answers.reduce((sum, { score }) => sum + score, 0) / answers.length;

/** @param {Page.Contest} contest */
export function hardestQuestions(contest) {
  const known = rows().filter(({ word }) => word);
  const missed = sets(known, entryOf)
    .filter((answers) => meanScore(answers) < 1)
    .sort((a, b) => meanScore(a) - meanScore(b));
  if (!missed.length) return acceptedNote(contest) && h("p.panel", { role: "status" }, acceptedNote(contest));
  const hardest = missed.slice(0, MOST_HARD_WORDS);
  const shown = own().unfolded === latestContest() ? missed : hardest;
  const items = shown.map((answers) => {
    const [first] = answers;
    const right = answers.filter(({ verdict }) => verdict === "right").length;
    return h(
      "li.inset.stack.tight",
      { key: entryOf(first) },
      hardWord(first, t("lead.answers.right", { right, asked: answers.length })),
      wrongAnswers(contest, answers),
    );
  });
  const entries = hardest.map(([first]) => first);
  const again = () => askWords(entries, t("lead.hardest"), contest);
  const unfold = () => (own().unfolded = latestContest());
  return section(
    t("lead.hardest"),
    buttons(button("", t("lead.answers.again"), again)),
    acceptingHint(contest),
    h("ol.tiled", items),
    shown.length < missed.length &&
      buttons(button(".small", t("lead.show_all", { count: missed.length }), unfold)),
    h("b", { role: "status" }, acceptedNote(contest)),
  );
}

/**
 * @param {{ word?: string, clue?: string }} entry
 * @param {string} figures
 */
export function hardWord({ word, clue }, figures) {
  return h("p.noted", h("span", h("b.key-line", word), " ", h("i", h("bdi", clue))), h("small", figures));
}

/**
 * @param {Page.Contest} contest It goes together.
 * @param {number} number The question's.
 */
export function wrongAnswersTo(contest, number) {
  const answers = rows().filter(({ round }) => round === number);
  const list = wrongAnswers(contest, answers);
  return [list && [acceptingHint(contest), list], h("b", { role: "status" }, acceptedNote(contest))];
}

/**
 * The commonest ones.
 * @param {Page.Contest} contest
 * @param {Wire.Row[]} answers To one question.
 */
function wrongAnswers(contest, answers) {
  const wrong = answers.filter(({ given, verdict }) => given && verdict !== "right");
  const commonest = sets(wrong, ({ given }) => (contest.setup.exact ? given : given?.toLowerCase()));
  const items = commonest.slice(0, MOST_ANSWERS).map(({ 0: row, length }) =>
    h(
      "li",
      { key: row.given },
      h("small", `${length}×`),
      h("p.noted", h("b", row.given)),
      canAccept(contest, row) &&
        button(".small", t("lead.answers.accept"), () => accept(contest, row), {
          "aria-label": `${t("lead.answers.accept")}: ${row.given}`,
        }),
    ),
  );
  return items.length > 0 && h("ul.wrong-answers.lines.rows", items);
}

/**
 * One pupil's answer to one question.
 * @param {Page.Contest} contest
 * @param {Wire.Row} row
 */
export function showAnswer(contest, row) {
  openDialog(() => [
    nameOf(row.member),
    hardWord(row, ""),
    h("div.inset", noted(row.given ?? t("lead.answers.none"), t(`lead.verdict.${row.verdict}`))),
    canAccept(contest, row) && [
      h("p.hint", t("lead.answers.why")),
      answer("", t("lead.answers.accept"), () => accept(contest, row)),
    ],
  ]);
}

/**
 * A wrong choice is another entry's word, so only what was typed can be accepted.
 * @param {Page.Contest} contest
 * @param {Wire.Row} row
 */
function canAccept(contest, { given, verdict }) {
  return contest.setup.answer === "typed" && Boolean(given) && verdict !== "right";
}

/**
 * @param {Page.Contest} contest
 * @param {Wire.Row} row
 */
async function accept(contest, { word, clue, given }) {
  if (!(await send("accept_answer", { contest: contest.number, word, clue, text: given }))) return;
  Object.assign(own(), { accepted: given, acceptedAt: placeIn(contest) });
  await refreshing(refetchRows());
}

/** @param {Page.Contest} contest */
function acceptedNote(contest) {
  return own().acceptedAt === placeIn(contest) && t("lead.answers.accepted", { text: own().accepted });
}

/** @param {Page.Contest} contest */
function acceptingHint(contest) {
  return contest.setup.answer === "typed" && h("p.hint", t("lead.answers.why"));
}
