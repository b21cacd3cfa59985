/** @file A contest on devices as a member follows it between their tables. */

import { loadStyle, whenNeeded } from "../../loading.js";
import { send } from "../../net/connection.js";
import { listed, loadTexts, t } from "../../text.js";
import { button, h, icon, link, section } from "../../ui.js";
import { podium, standings, tableList } from "./lists.js";
import { contestName, groupPath, nameOf, waitingFor } from "../state.js";

export const ready = Promise.all([loadTexts("club"), loadStyle("group/club/club.css")]);

const brackets = whenNeeded(() => import("./bracket.js"));
const pairing = whenNeeded(() => import("./pairing.js"));

const MOST_WINNERS_NAMED = 4;

/**
 * What comes next for the member, and when.
 * @param {Page.Group} group
 * @param {Page.Contest} contest
 */
export function outlook(group, contest) {
  const { you } = group;
  const next = contest.next.find((members) => members.some((id) => id === you));
  const names = listed(next?.filter((id) => id !== you).map(nameOf) ?? []);
  const entered = contest.standings.some(({ member }) => member === you);
  const count = contest.tables.filter(({ finished }) => !finished).length;
  const settled = contest.format === "league" || Boolean(contest.bracket);
  const own = contest.bracket?.flat().filter(({ members }) => members.includes(you));
  const last = own?.[own.length - 1];
  const late = contest.bracket ? "club.too_late" : settled ? "group.too_late" : "group.next_stage";
  return [
    idleNotice(group),
    names && h("p.key-line", t(settled ? "group.next" : "group.next.likely", { names })),
    last?.winner && last.winner !== you && h("p", t("club.knocked_out")),
    !entered && !names && h("p", t(late)),
    h(
      "p",
      { role: "timer" },
      waitingFor(group) || t(contest.race ? "group.still_racing" : "group.still_playing", { count }),
    ),
  ];
}

/** @param {Page.Group} group */
export function idleNotice({ running, you }) {
  return (
    running?.idle?.some((member) => member === you) &&
    h(
      "div.alert.golden.spread.wrapping",
      { role: "alert" },
      h("p", t("club.idle.you")),
      button("", t("club.idle.here"), () => send("ready")),
    )
  );
}

/** @param {Page.Group} group Their places in the contests on real boards, unless one on devices is under way. */
export function boardsToo({ onBoards, running, you }) {
  return onBoards.map((contest) => [
    you && !running && pairing()?.ownBoard(contest, you),
    link(".button.small", groupPath(`contest=${contest.number}`), contestName(contest)),
  ]);
}

/**
 * @param {Page.Group} group
 * @param {Page.Contest} contest
 */
export function scores(group, contest) {
  const { over, race, noResult } = contest;
  return [
    over && !noResult && section(t("contest.podium"), podium(contest.standings)),
    !contest.quiz && overallSection(group),
    bracketSection(contest),
    !noResult &&
      contest.standings.length > 0 &&
      section(t("contest.standings"), standings(contest.standings, contest), moreSheets(contest)),
    contest.status === "running" && !race && section(t("contest.tables"), tableList(contest)),
    contest.quiz && overallSection(group),
  ];
}

/**
 * The sum of the day's contests, or else of all, whenever that says more than the last one's result.
 * @param {Page.Group} group
 */
export function total({ contest, overall, of_the_day }) {
  if (!contest?.over || contest.number < 2) return { rows: [], scope: "overall" };
  return of_the_day ? { rows: of_the_day, scope: "day" } : { rows: overall, scope: "overall" };
}

/** @param {Page.Group} group */
export function overallWinner(group) {
  // A class's quiz is about what one knows, and less about who knows more.
  if (group.contest?.quiz && group.word_count) return null;
  const { rows: all, scope } = total(group);
  const best = all.filter(({ rank }) => rank === 1).map(({ member }) => nameOf(member));
  const rank = all.find(({ member }) => member === group.you)?.rank;
  const shown = best.length > MOST_WINNERS_NAMED ? best.slice(0, MOST_WINNERS_NAMED - 1) : best;
  const more = shown !== best && t("contest.and_more", { count: best.length - shown.length });
  return (
    best.length > 0 &&
    h(
      "p.overall-winner.alert.centred-stack.gapless",
      h("span.beside.tight", icon("crown"), t(`club.${scope}.best`, { count: best.length })),
      h("b.key-line", more ? `${shown.join(", ")} ${more}` : listed(shown)),
      rank && h("span", t(`club.${scope}.own`, { rank })),
    )
  );
}

/** @param {Page.Group} group */
export function overallSection(group) {
  const { rows, scope } = total(group);
  return rows.length > 0 && section(t(`contest.${scope}`), standings(rows));
}

/** @param {Page.Contest} contest */
export function bracketSection({ bracket: levels }) {
  const drawn = levels && brackets();
  return drawn && section(t("club.bracket"), drawn.scrolling(t("club.bracket"), drawn.bracket(levels)));
}

/** @param {Page.Contest} contest */
export function moreSheets({ race, number }) {
  return (
    !race &&
    h(
      "p.wrapping.sharing",
      link(".button.small", groupPath(`contest=${number}`), t("club.sheets")),
      link(".button.small", groupPath("season"), t("club.season")),
    )
  );
}
