/** @file What a member sees when not at a table: their rank, whom they meet next, and when. */

import { heading } from "../screens/frame.js";
import { listed, t } from "../text.js";
import { askFirst, button, h, link, section } from "../ui.js";
import { leave } from "./entering.js";
import { podium, standings, tableList } from "./lists.js";
import { classGames } from "./shelf.js";
import { datedName, groupPath, nameOf, progress, racers, scoreWriter, titleOf, waitingFor } from "./state.js";

/**
 * @param {Page.Group} group
 * @returns {Page.Screen}
 */
export function betweenTables(group) {
  const { contest, overall } = group;
  const name = nameOf(group.you);
  const over = contest?.over;
  const ranked = contest && !contest.noResult;
  // In a race the member's own standing is sent too, which without a score is no place on the podium.
  const best = contest?.standings.filter(({ score }) => score > 0 || !contest.race) ?? [];
  const learns = (group.word_count > 0 || contest?.quiz) && !group.running?.race;
  const online = group.people.filter((member) => member.online).length;
  const warning = t(group.running && !group.running.race ? "group.leave.forfeits" : "group.leave.come_back");
  const body = [
    h(
      "div.felt.roomy.status",
      h("p.hint", titleOf(group), contest && ` · ${datedName(contest)} · ${progress(contest)}`),
      heading(t("group.hello", { name })),
      ownRank(group),
      contest && !over ? outlook(group, contest) : h("p", t(over ? "group.stay" : "group.wait")),
      !contest && h("p.hint", t("group.online", { count: online })),
      wrongName(group),
    ),
    learns &&
      h(
        "div.even",
        link(".button", groupPath("progress"), t("learning")),
        link(".button", groupPath("practice"), t("practice")),
      ),
    over && ranked && section(t("contest.podium"), podium(best)),
    ranked &&
      contest.standings.length > 0 &&
      section(t("contest.standings"), standings(contest.standings, contest)),
    contest?.status === "running" && !contest.race && section(t("contest.tables"), tableList(contest)),
    over && contest.number > 1 && overall.length > 0 && section(t("contest.overall"), standings(overall)),
    (!group.running || group.running.programs) && classGames(group),
    h(
      "p.other-ways.hint.wrapping.centred",
      button(".small", t("group.leave"), () => askFirst("group.leave", () => leave(false), { warning })),
    ),
  ];
  return { name: "group-member.medium", scene: contest?.status, title: titleOf(group), body };
}

/**
 * The way back from a tap on someone else's name.
 * @param {Page.Group} group
 */
export function wrongName(group) {
  const values = { name: nameOf(group.you) };
  const undo = () => askFirst("group.undo", () => leave(true), values);
  return !group.leader && button(".small", t("group.undo", values), undo);
}

/** @param {Page.Group} group */
export function ownRank(group) {
  const { contest } = group;
  const all = contest?.standings ?? [];
  const own = all.find(({ member }) => member === group.you);
  if (!own?.rank || !own.played) return null;
  const field = (contest?.race ? racers(contest) : all.filter(({ rank }) => rank !== null)).length;
  const rank = t("group.rank", { rank: own.rank, field });
  const score = scoreWriter(all)(own.score);
  // A quiz is about what one knows, and less about who knows more.
  const [first, second] = contest?.quiz
    ? [t("group.score_of", { score, asked: own.played }), rank]
    : [rank, t("group.score", { score })];
  return h("p.own-rank.stack.gapless", h("b.key-line", first), h("span", second));
}

/**
 * What comes next for the member, and when.
 * @param {Page.Group} group
 * @param {Page.Contest} contest
 */
function outlook(group, contest) {
  const next = contest.next.find((members) => members.some((id) => id === group.you));
  const names = listed(next?.filter((id) => id !== group.you).map(nameOf) ?? []);
  const entered = contest.standings.some(({ member }) => member === group.you);
  const count = contest.tables.filter(({ finished }) => !finished).length;
  const settled = contest.format === "league";
  return [
    names && h("p.key-line", t(settled ? "group.next" : "group.next.likely", { names })),
    !entered && !names && h("p", t(settled ? "group.too_late" : "group.next_stage")),
    h(
      "p",
      { role: "timer" },
      waitingFor(group) || t(contest.race ? "group.still_racing" : "group.still_playing", { count }),
    ),
  ];
}
