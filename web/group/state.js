/** @file The group that the page is in, and what follows from its snapshot. */

import { route } from "../route.js";
import { titleOfGame } from "../screens/scripts.js";
import { dateText, dotted, gameName, listed, locale, named, t } from "../text.js";

/** With more missing than this, they are counted and not named. */
const MOST_NAMED = 3;

export const here = {
  /** @type {Page.Group | null} */
  group: null,
  /** Counts the connections that have entered. */
  connection: 0,
  /** Whether the member is in another window, from which this one does not take over unasked. */
  elsewhere: false,
  /** @type {{ name: string, mark: string, cause: string } | null} The request that waits for the leader. */
  asking: null,
  /** @type {number | null} When the next stage begins, as `performance.now()` counts. */
  nextStageAt: null,
  /** When the time for the class's question is up, by the same clock. */
  questionEndsAt: 0,
};

/**
 * A snapshot with what follows from it.
 * @param {Wire.GroupSnapshot} sent
 */
export function readGroup(sent) {
  const contest = sent.contest && readContest(sent.contest);
  const open = contest && !contest.over ? contest : null;
  const people = sent.members.filter(({ bot }) => !bot);
  return {
    ...sent,
    you: sent.you ?? null,
    people,
    contest,
    /** On devices. */
    running: open?.boards ? null : open,
    /** The open contests on real boards, oldest first. */
    onBoards: (sent.other_contests ?? []).map(readContest).concat(open?.boards ? open : []),
  };
}

/** @param {Wire.Contest} sent */
export function readContest(sent) {
  return {
    ...sent,
    setup: sent.setup ?? {},
    race: sent.format === "race",
    quiz: sent.setup?.kind === "quiz",
    over: sent.status === "finished",
    /** Whether it was ended before any round was played. */
    noResult: sent.status === "finished" && !hasRounds(sent),
    /** Grows with each round that is finished, so it tells when what was fetched is out of date. */
    roundsPlayed: sent.standings.reduce((sum, { played }) => sum + played, 0),
  };
}

/** @param {Wire.Contest} contest A watcher has no standings of a race in which nobody has scored. */
function hasRounds({ standings, tables }) {
  return standings.length ? standings.some(({ rank }) => rank !== null) : tables.some(({ played }) => played);
}

/**
 * A race's table for each member. Unlike its standings, everyone is sent all of these.
 * @param {Page.Contest} contest
 */
export function racers({ tables }) {
  return tables.flatMap(({ members: [member = 0], played }) => (memberOf(member) ? { member, played } : []));
}

/** The path of the present screen, or of another page beside it. */
export function groupPath(page = "") {
  return ["g", route.group, route.below].filter(Boolean).join("/") + (page && `#${page}`);
}

export function onProjector() {
  return route.below === "board";
}

/** @param {Page.Group} group */
export function titleOf(group) {
  return group.title ?? t("groups.untitled");
}

/** @param {number | null} id */
export function memberOf(id) {
  return here.group?.members.find((member) => member.id === id);
}

/** @param {number | null} id */
export function nameOf(id) {
  return memberOf(id)?.name ?? t("group.removed_member");
}

/** Tells the latest contest from every other. */
export function latestContest() {
  return `${here.group?.code} ${here.group?.contest?.number} ${here.group?.contest?.started_at}`;
}

/**
 * Its title, or else what is played.
 * @param {Page.Contest | Wire.ContestRow} contest
 */
export function contestName(contest) {
  const format = named("contest", contest.format);
  const kind = String(("setup" in contest ? contest.setup : contest).kind ?? "");
  if (kind === "script") return contest.title ?? titleOfGame({ ...contest, kind });
  if (kind === "quiz") return contest.title ?? gameName(kind);
  return contest.title ?? (contest.format === "race" || !kind ? format : `${format}: ${gameName(kind)}`);
}

/**
 * Its name and its day.
 * @param {Page.Contest | Wire.ContestRow} contest
 */
export function datedName(contest) {
  return dotted(contestName(contest), dateText(contest.started_at));
}

/**
 * How far it has come, in a few words.
 * @param {Page.Contest} contest
 */
export function progress(contest) {
  const { status, stage, stages, question, rounds } = contest;
  if (question) return t("contest.question_of", { round: question.number, rounds });
  if (status === "finished") return t(contest.noResult ? "contest.no_result" : "contest.over");
  if (!contest.race) return t("contest.stage", { stage: stage || 1, stages });
  const all = racers(contest);
  const done = all.filter(({ played }) => played >= rounds).length;
  return t("contest.racers_done", { done, all: all.length });
}

/**
 * Why time stands still, if it does.
 * @param {Page.Group} group
 */
export function stoppage({ paused, outage }) {
  if (paused) return t("contest.paused");
  if (!outage) return "";
  const few = outage.length > 0 && outage.length <= MOST_NAMED;
  return t("contest.outage", { who: few ? listed(outage.map(nameOf)) : t("contest.outage.others") });
}

/**
 * What everyone is waiting for, if anything.
 * @param {Page.Group} group
 */
export function waitingFor(group) {
  const contest = group.running;
  if (!contest) return "";
  if (group.paused || group.outage) return stoppage(group);
  if (contest.ending) return t("contest.ending");
  if (contest.status !== "break") return "";
  if (here.nextStageAt === null) return t("contest.needs_players");
  return t("contest.next_in", { count: secondsUntil(here.nextStageAt) });
}

/** @param {number} moment As `performance.now()` counts. */
export function secondsUntil(moment) {
  return Math.max(0, Math.ceil((moment - performance.now()) / 1000));
}

/**
 * One way to write all the scores of a column: with halves as on a chess table if that will do, or else with decimals.
 * @param {{ score: number }[]} column
 * @returns {(score: number) => string}
 */
export function scoreWriter(column) {
  if (column.every(({ score }) => Number.isInteger(2 * score)))
    return (score) => (score % 1 ? `${Math.floor(score) || ""}½` : String(score));
  const digits = { minimumFractionDigits: 2, maximumFractionDigits: 2, useGrouping: false };
  return new Intl.NumberFormat(locale(), digits).format;
}
