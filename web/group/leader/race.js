/** @file A race as its leader sees it: a grid of members by words, and after a game of guessing the hardest words. */

import { returning } from "../../route.js";
import { dotted, language, t } from "../../text.js";
import { button, buttons, h, link, section, table } from "../../ui.js";
import { groupPath, here, memberOf, nameOf, scoreWriter } from "../state.js";
import { showAnswer } from "./answers.js";
import { startContest } from "./new-contest.js";
import { entryOf, rows } from "./report.js";

const MOST_HARD_WORDS = 10;
/** Columns for words that nobody has had yet. */
const MOST_EMPTY_COLUMNS = 40;

const MARKS = { right: ["won", "✓"], almost: ["level", "½"], wrong: ["lost", "✗"] };

/** @param {Page.Contest} contest */
export function raceGrid(contest) {
  // A leader who is still racing is told no words, and gets each member's in the order of play.
  const hidden = rows().some(({ word }) => !word);
  /** @param {Wire.Row} row */
  const columnOf = (row) => (hidden ? String(row.round) : entryOf(row));
  const played = new Map(rows().map((row) => [`${row.member} ${columnOf(row)}`, row]));
  const known = [...new Set(rows().map(columnOf))].sort(
    new Intl.Collator(language, { numeric: true }).compare,
  );
  const empty = Math.min(Math.max(contest.rounds - known.length, 0), MOST_EMPTY_COLUMNS);
  const scoreText = scoreWriter(contest.standings);
  const columns = Array.from({ length: known.length + empty }, (_, index) => known[index]);

  /** @param {Wire.ContestStanding} racer */
  const line = ({ member, score }) => {
    const own = contest.tables.find(({ members, finished }) => members[0] === member && !finished);
    const watchable = own && contest.status !== "finished" && member !== here.group?.you;
    const name = watchable ? link("", groupPath(`watch=${own.room}`), nameOf(member)) : nameOf(member);
    return h(
      "tr",
      { key: member },
      h("th", { scope: "row", is: { away: !memberOf(member)?.online } }, name),
      h("td", scoreText(score)),
      columns.map((column) => cell(contest, played.get(`${member} ${column}`))),
    );
  };
  const headings = [t(contest.quiz ? "leaderboard.points" : "contest.solved"), ...columns].map(
    (column = "…") => h("span", { title: column }, column.split("\n")[0]),
  );
  const key = contest.quiz ? "lead.marks" : "lead.grid";
  const racers = contest.standings
    .filter(({ member }) => memberOf(member))
    .sort((a, b) => a.member - b.member);
  return section(
    t(key),
    h(
      "div.scrolls",
      { tabindex: 0, role: "group", "aria-label": t(key) },
      table(".race-grid", [t("leaderboard.name"), ...headings], racers.map(line)),
    ),
    h("p.hint", t(`${key}.legend`), " ", hidden && t("lead.grid.hidden")),
  );
}

/**
 * @param {Page.Contest} contest
 * @param {Wire.Row | undefined} row
 */
function cell(contest, row) {
  if (!row) return h("td");
  if (row.verdict) {
    const [colour, mark] = MARKS[row.verdict];
    const label = dotted(t(`lead.verdict.${row.verdict}`), row.given);
    const props = { title: label, "aria-label": label, onclick: () => showAnswer(contest, row) };
    return h(`td.${colour}`, row.word ? h("button", props, mark) : mark);
  }
  const { solved, misses = 0, result } = row;
  const label = t(solved ? "lead.grid.solved" : "lead.grid.failed", { count: misses });
  const mark = solved ? misses || "✓" : "✗";
  const props = { title: label, "aria-label": label };
  return h(
    solved ? "td.won" : "td.lost",
    result ? link("", returning(groupPath(`replay=${result}`)), mark, props) : mark,
  );
}

/** @param {Page.Contest} contest */
export function hardestWords(contest) {
  /** @type {Map<string, { word: string, clue?: string | null, tries: number, failed: number, misses: number }>} */
  const byWord = new Map();
  for (const { word, clue, solved, misses = 0 } of rows()) {
    if (!word) continue;
    const sum = byWord.get(word) ?? { word, clue, tries: 0, failed: 0, misses: 0 };
    sum.tries++;
    sum.failed += Number(!solved);
    sum.misses += misses;
    byWord.set(word, sum);
  }
  const hardest = [...byWord.values()]
    .filter(({ failed, misses }) => failed + misses > 0)
    .sort((a, b) => b.failed / b.tries - a.failed / a.tries || b.misses / b.tries - a.misses / a.tries)
    .slice(0, Math.min(MOST_HARD_WORDS, Math.ceil(byWord.size / 2)));
  if (!hardest.length) return null;
  const items = hardest.map(({ word, clue, tries, failed, misses }) => {
    const mean = (misses / tries).toLocaleString(language, { maximumFractionDigits: 1 });
    return h(
      "li",
      h("p", h("b.key-line", word), " ", h("i", clue)),
      h("small", t("lead.hardest.figures", { solved: tries - failed, tries, mean })),
    );
  });
  const words = hardest.map(({ word, clue }) => ({ word, clue }));
  const { setup: game, turn_seconds, programs } = contest;
  const again = () =>
    startContest({ format: "race", game, turn_seconds, programs, words, title: t("lead.hardest") });
  return section(
    t("lead.hardest"),
    h("ol.hardest.tiled", items),
    buttons(button("", t("lead.hardest.again"), again)),
  );
}
