/** @file What a member sees when not at a table: their rank, whom they meet next, and when. */

import { heading } from "../screens/frame.js";
import { listed, t } from "../text.js";
import { askFirst, button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { leave } from "./entering.js";
import { section } from "../ui/lists.js";
import { podium, standings, tableList } from "./lists.js";
import {
  datedName,
  hasNoResult,
  isRace,
  nameOf,
  people,
  progress,
  running,
  scoreWriter,
  titleOf,
  waitingFor,
} from "./state.js";

/** @import { Contest, Group } from "./wire.js" */

/**
 * @param {Group} group
 * @returns {import("../section.js").Screen}
 */
export function betweenTables(group) {
  const { contest, overall } = group;
  const name = nameOf(group.you);
  const over = contest?.status === "finished";
  const ranked = contest && !hasNoResult(contest);
  const online = people(group).filter((member) => member.online).length;
  const live = running(group);
  const warning = t(live && !isRace(live) ? "group.leave.forfeits" : "group.leave.come_back");
  const body = [
    h(
      "div.felt.status",
      h("p", titleOf(group), contest && ` · ${datedName(contest)} · ${progress(contest)}`),
      heading(t("group.hello", { name })),
      contest && ownRank(group, contest),
      contest && !over ? outlook(group, contest) : h("p", t(over ? "group.stay" : "group.wait")),
      !contest && h("p.hint", t("group.online", { count: online })),
      wrongName(group),
    ),
    over && ranked && section(t("contest.podium"), podium(contest.standings)),
    ranked && section(t("contest.standings"), standings(contest.standings, contest)),
    contest?.status === "running" && !isRace(contest) && section(t("contest.tables"), tableList(contest)),
    over && contest.number > 1 && overall.length > 0 && section(t("contest.overall"), standings(overall)),
    h(
      "p.other-ways",
      button(".small", t("group.leave"), () => askFirst("group.leave", () => leave(false), { warning })),
    ),
  ];
  return { name: "group-member", scene: contest?.status, title: titleOf(group), body };
}

/**
 * The way back from a tap on someone else's name.
 * @param {Group} group
 */
export function wrongName(group) {
  const values = { name: nameOf(group.you) };
  const undo = () => askFirst("group.undo", () => leave(true), values);
  return !group.leader && button(".small", t("group.undo", values), undo);
}

/**
 * @param {Group} group
 * @param {Contest} contest
 */
export function ownRank(group, { standings: all }) {
  const own = all.find(({ member }) => member === group.you);
  if (!own?.rank || !own.played) return null;
  const field = all.filter(({ rank }) => rank !== null).length;
  return h(
    "p.own-rank",
    h("b", t("group.rank", { rank: own.rank, field })),
    h("span", t("group.score", { score: scoreWriter(all)(own.score) })),
  );
}

/**
 * What comes next for the member, and when.
 * @param {Group} group
 * @param {Contest} contest
 */
function outlook(group, contest) {
  const next = contest.next.find((members) => members.some((id) => id === group.you));
  const names = listed(next?.filter((id) => id !== group.you).map(nameOf) ?? []);
  const entered = contest.standings.some(({ member }) => member === group.you);
  const count = contest.tables.filter(({ finished }) => !finished).length;
  const settled = contest.format === "league";
  return [
    names && h("p.next", t(settled ? "group.next" : "group.next.likely", { names })),
    !entered && !names && h("p", t(settled ? "group.too_late" : "group.next_stage")),
    h(
      "p",
      { role: "timer" },
      waitingFor(group) || t(isRace(contest) ? "group.still_racing" : "group.still_playing", { count }),
    ),
  ];
}
