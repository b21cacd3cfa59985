/** @file One pupil's term on a page that can be printed, such as for a parents' evening. */

import { request } from "../../net/connection.js";
import { go, route } from "../../route.js";
import { dateText, dotted, t } from "../../text.js";
import { button, h, icon, link, table } from "../../ui.js";
import { chart } from "../chart.js";
import { fetched } from "../kept.js";
import { groupPath, memberOf, scoreWriter, titleOf } from "../state.js";
import { percent, progressStamp, shareInAll, wordCounts } from "./term.js";

const progress = fetched(
  () => /** @type {Promise<Wire.Progress>} */ (request("progress", { member: Number(route.subject) })),
  () => `${route.group} ${route.subject}`,
);

/** @param {Page.Group} group */
export async function fetchPupil(group) {
  if (memberOf(Number(route.subject))) await progress.refresh(progressStamp(group));
  else go(groupPath("results"), true);
}

/** @param {Page.Group} group */
export function pupilPage(group) {
  const { members: [pupil] = [], contests = [] } = progress.value() ?? {};
  if (!pupil) return null;
  const words = pupil.words ?? [];
  const missed = words.filter(({ last }) => last !== "right");
  const lines = contests.map((each) => line(pupil, each));
  return [
    h(
      "div.spread.not-printed",
      link(".button", groupPath("results"), [icon("back"), t("back")]),
      button(".primary", t("lead.pupil.print"), () => print()),
    ),
    h(
      "section.panel.pupil",
      { "aria-label": pupil.name },
      h("h2", pupil.name),
      h("p", dotted(titleOf(group), dateText(Date.now()), shareInAll(pupil.contests))),
      pupil.contests.length > 0 && chart(pupil.contests),
      lines.some(Boolean) &&
        table("", [t("lead.pupil.date"), t("leaderboard.points"), t("lead.pupil.result")], lines),
      words.length > 0 &&
        h("p", t("lead.pupil.known", { known: words.length - missed.length, count: words.length })),
      missed.length > 0 && [h("h3", t("lead.pupil.missed")), wordCounts(missed)],
    ),
  ];
}

/**
 * Nothing for a quiz before the pupil's time.
 * @param {Wire.MemberProgress} pupil
 * @param {Wire.Quiz} held
 */
function line({ contests, absent }, { contest, title, started_at }) {
  const own = contests.find((each) => each.contest === contest);
  if (!own && !absent.includes(contest)) return null;
  return h(
    "tr",
    h("th", { scope: "row" }, dotted(dateText(started_at), title)),
    h("td", own ? t("lead.pupil.score", { score: scoreWriter([own])(own.score), asked: own.asked }) : "–"),
    h("td", own ? percent(own.score / own.asked) : t("lead.pupil.absent")),
  );
}
