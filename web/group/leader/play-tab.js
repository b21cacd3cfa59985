/** @file The leader's first tab: the steps to a contest, the one that is under way, or the results of the last. */

import { route } from "../../route.js";
import { t } from "../../text.js";
import { h, link } from "../../ui.js";
import { namedContest, otherContests, sheets } from "../club/sheets.js";
import { perGroup } from "../kept.js";
import { datedName, groupPath } from "../state.js";
import { besideBoards, onBoards } from "./boards.js";
import { following } from "./follow.js";
import { codeFelt, whoIsIn } from "./invite.js";
import { results } from "./results.js";
import { steps } from "./steps.js";

/** Longer than a lesson or an evening, and shorter than the time until the next. */
const FRESH_MS = 12 * 3600 * 1000;

/** The contest that this page has seen under way. However long it took, its results are news. */
const followed = perGroup(() => ({ number: 0 }));

/** @param {Page.Group} group Whether its latest contest belongs to an earlier meeting. */
function isFromLastTime({ contest, onBoards }) {
  if (!contest?.over || contest.boards || onBoards.length || contest.number === followed().number)
    return false;
  return Date.now() - Date.parse(contest.started_at ?? "") > FRESH_MS;
}

/** @param {Page.Group} group */
export function playTab(group) {
  const { contest: latest, running: live } = group;
  if (live) followed().number = live.number;
  const named = namedContest(group);
  if (named === undefined) return null;
  const isOld = isFromLastTime(group);
  const current = named ?? latest;
  if (!current || (!live && route.page === "new") || (isOld && !named && route.page !== "last"))
    return [
      steps(group),
      latest &&
        isOld &&
        h(
          "p.centred",
          link(".button.small.quiet", groupPath("last"), t("lead.last_time", { name: datedName(latest) })),
        ),
    ];
  const others = otherContests(group, current);
  if (named && !named.boards) return [others, sheets(group, named)];
  const content = current.boards
    ? onBoards(group, current)
    : live
      ? following(group, live)
      : results(group, current);
  const aside = current.boards ? besideBoards(group) : [codeFelt(group), whoIsIn(group)];
  return h(
    "div.columns-of-two",
    h("div.stack.loose", others, content),
    h("div.stack.loose.aside-column.not-printed", aside),
  );
}
