/** @file What a member sees when not at a table: their rank, whom they meet next, and when. */

import { whenNeeded } from "../loading.js";
import { heading } from "../screens/frame.js";
import { reviewButton } from "../screens/play.js";
import { state } from "../state.js";
import { t } from "../text.js";
import { askFirst, button, h, link } from "../ui.js";
import { leave } from "./entering.js";
import { classGames } from "./shelf.js";
import { datedName, groupPath, nameOf, progress, racers, scoreWriter, titleOf } from "./state.js";

/** All that is shown only once there is a contest. */
export const between = whenNeeded(() => import("./club/between.js"));

/**
 * @param {Page.Group} group
 * @returns {Page.Screen}
 */
export function betweenTables(group) {
  const { contest } = group;
  const name = nameOf(group.you);
  const over = contest?.over;
  const learns = (group.word_count > 0 || contest?.quiz) && !group.running?.race;
  const online = group.people.filter((member) => member.online).length;
  const body = [
    h(
      "div.felt.roomy.status",
      h("p.hint", titleOf(group), contest && ` · ${datedName(contest)} · ${progress(contest)}`),
      heading(t("group.hello", { name })),
      contest && between()?.boardsToo(group),
      ownRank(group),
      contest && between()?.overallWinner(group),
      contest && !over ? between()?.outlook(group, contest) : h("p", t(over ? "group.stay" : "group.wait")),
      !contest && h("p.hint", t("group.online", { count: online })),
      state.room?.you && reviewButton(state.room),
      wrongName(group),
    ),
    learns &&
      h(
        "div.even",
        link(".button", groupPath("progress"), t("learning")),
        link(".button", groupPath("practice"), t("practice")),
      ),
    contest && between()?.scores(group, contest),
    (!group.running || group.running.programs) && classGames(group),
    waysOut(group),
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

/** @param {Page.Group} group */
export function waysOut({ running }) {
  const warning = t(running && !running.race ? "group.leave.forfeits" : "group.leave.come_back");
  return h(
    "p.other-ways.hint.wrapping.centred",
    button(".small", t("group.leave"), () => askFirst("group.leave", () => leave(false), { warning })),
  );
}
