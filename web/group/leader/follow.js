/** @file A contest under way, as its leader follows and steers it. */

import { send } from "../../net/connection.js";
import { reviewButton } from "../../screens/play.js";
import { state } from "../../state.js";
import { dotted, listed, t } from "../../text.js";
import { answer, button, buttons, folded, h, icon, openDialog, section } from "../../ui.js";
import { bracketSection, moreSheets, outlook } from "../club/between.js";
import { standings, tableList } from "../club/lists.js";
import { ownRank } from "../member.js";
import { contestName, here, memberOf, nameOf, progress, waitingFor } from "../state.js";
import { ownTable } from "../tables.js";
import { forfeits } from "./forfeits.js";
import { currentQuestion } from "./question.js";
import { raceGrid } from "./race.js";
import { workshop } from "./studio.js";

/**
 * @param {Page.Group} group
 * @param {Page.Contest} contest
 */
export function following(group, contest) {
  const waits = group.you !== null && !contest.race && !ownTable();
  const status = dotted(!contest.question && progress(contest), !group.outage && !waits && waitingFor(group));
  return [
    waits &&
      h(
        "div.felt.roomy.status",
        ownRank(group),
        outlook(group, contest),
        state.room?.you && reviewButton(state.room),
      ),
    h(
      "section.panel.spread.wrapping",
      h("div", h("h2", contestName(contest)), h("p", { role: "timer" }, status)),
      buttons(!group.paused && pauseButton(group), button("", t("lead.end"), askToEnd)),
    ),
    currentQuestion(contest),
    contest.race && !contest.setup.script
      ? [!group.outage && !contest.question && missingRacers(contest), raceGrid(contest)]
      : [
          contest.idle && h("p.panel", t("lead.idle", namesOf(contest.idle))),
          bracketSection(contest),
          !contest.programs &&
            section(t("contest.tables"), tableList(contest), h("p.hint", t("lead.watch_hint"))),
          forfeits(),
          section(t("contest.standings"), standings(contest.standings, contest), moreSheets(contest)),
        ],
    contest.programs && h("div.panel", folded(t("lead.kit"), workshop(group))),
  ];
}

/**
 * Why no time passes, if none does.
 * @param {Page.Group} group
 */
export function stopped(group) {
  const { paused, outage } = group;
  return [
    paused && h("p.alert.golden.spread", t("lead.is_paused"), pauseButton(group)),
    outage &&
      h(
        "div.alert.golden.spread",
        { role: "alert" },
        h("p", t("lead.outage"), " ", h("small", t("lead.outage.missing", namesOf(outage)))),
        button("", t("lead.outage.go_on"), () => send("go_on")),
      ),
  ];
}

/** @param {number[]} members */
function namesOf(members) {
  return { count: members.length, names: listed(members.map(nameOf)) };
}

/** @param {Page.Contest} contest */
function missingRacers({ tables, programs }) {
  const racing = tables.filter(({ finished }) => !finished).flatMap(({ members }) => members);
  const missing = racing.filter((id) => memberOf(id)?.online === false);
  return !programs && missing.length > 0 && h("p.panel", t("lead.missing", namesOf(missing)));
}

/** @param {Page.Group} group */
function pauseButton({ paused }) {
  const label = [icon(paused ? "play" : "pause"), t(paused ? "lead.resume" : "lead.pause")];
  return button("", label, () => send("set_group", { paused: !paused }));
}

function askToEnd() {
  openDialog(() => [
    t("lead.end.title"),
    h("p", t("lead.end.why"), " ", here.group?.paused && t("lead.end.paused")),
    answer(".primary", t("lead.end.gently"), () => send("end_contest", { now: false })),
    answer("", t("lead.end.now"), () => send("end_contest", { now: true })),
    answer("", t("lead.end.no")),
  ]);
}
