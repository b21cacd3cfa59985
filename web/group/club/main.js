/** @file A club's pages for members and for whoever has the code: one's own board, the sheets and the season. */

import { route } from "../../route.js";
import { connecting } from "../../screens/connecting.js";
import { heading } from "../../screens/frame.js";
import { browserStorage } from "../../storage.js";
import { t } from "../../text.js";
import { h, link } from "../../ui.js";
import { ownRank, waysOut, wrongName } from "../member.js";
import { groupPath, memberOf, nameOf, titleOf } from "../state.js";
import { memberChoice } from "./member-choice.js";
import { ownBoard } from "./pairing.js";
import { season, seasonLink } from "./season.js";
import { namedContest, otherContests, sheets } from "./sheets.js";

export { ready } from "./ready.js";

/**
 * @param {Page.Group} group
 * @returns {Page.Screen}
 */
export function screen(group) {
  const title = titleOf(group);
  const back = link(".button.small", groupPath(), t("back"));
  if (route.page === "season")
    return {
      name: "group-club.medium",
      scene: `season ${route.subject}`,
      title,
      body: [h("div.spread.not-printed", heading(title), back), season()],
    };
  const named = namedContest(group);
  const contest = named ?? group.onBoards[group.onBoards.length - 1] ?? group.contest;
  if (named === undefined || !contest) return connecting();
  const body = [
    contest.boards
      ? h("div.felt.roomy.status.not-printed", group.you ? greeting(group, group.you) : finder(group))
      : h("div.spread.not-printed", heading(title), back),
    contest.boards && otherContests(group, contest),
    sheets(group, contest),
    h("p.wrapping.centred.not-printed", seasonLink()),
    group.you && h("div.not-printed", waysOut(group)),
  ];
  return { name: "group-club", title, body };
}

/**
 * @param {Page.Group} group
 * @param {number} you
 */
function greeting(group, you) {
  return [
    h("p.hint", titleOf(group)),
    heading(t("group.hello", { name: nameOf(you) })),
    group.onBoards.map((contest) => ownBoard(contest, you)),
    group.contest?.boards && ownRank(group),
    wrongName(group),
  ];
}

/** @param {Page.Group} group Looking for a name claims nothing. The browser remembers it for next week. */
function finder(group) {
  const key = `sought:${group.code}`;
  const sought = memberOf(Number(browserStorage.get(key)))?.id;
  const everyone = group.people.map(({ id }) => id);
  return [
    heading(titleOf(group)),
    group.onBoards.length > 0 &&
      memberChoice(t("club.find"), everyone, sought, {
        onchange: ({ target }) => browserStorage.set(key, target.value || null),
      }),
    sought && group.onBoards.map((contest) => ownBoard(contest, sought)),
    link(".button.small", groupPath("join"), t("club.join")),
  ];
}
