/** @file A contest under way, as its leader follows and steers it. */

import { send } from "../../net/connection.js";
import { listed, t } from "../../text.js";
import { button, closeDialog, openDialog } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { section } from "../../ui/lists.js";
import { standings, tableList } from "../lists.js";
import { contestName, here, isRace, memberOf, nameOf, progress, waitingFor } from "../state.js";
import { forfeits } from "./forfeits.js";
import { workshop } from "./new-contest.js";
import { raceGrid } from "./race.js";

/** @import { Contest, Group } from "../wire.js" */

/**
 * @param {Group} group
 * @param {Contest} contest
 */
export function following(group, contest) {
  return [
    h(
      "section.panel.steering",
      h(
        "div",
        h("h2", contestName(contest)),
        h(
          "p",
          { role: "timer" },
          [progress(contest), !group.outage && waitingFor(group)].filter(Boolean).join(" · "),
        ),
      ),
      h("div.buttons", !group.paused && pauseButton(group), button("", t("lead.end"), askToEnd)),
    ),
    isRace(contest)
      ? [!group.outage && missingRacers(contest), raceGrid(contest)]
      : [
          !contest.programs &&
            section(t("contest.tables"), tableList(contest), h("p.hint", t("lead.watch_hint"))),
          forfeits(),
          section(t("contest.standings"), standings(contest.standings, contest)),
        ],
    contest.programs && section(t("lead.kit"), workshop(group)),
  ];
}

/**
 * Why no time passes, if none does.
 * @param {Group} group
 */
export function stopped(group) {
  const { paused, outage } = group;
  return [
    paused && h("p.alert", t("lead.is_paused"), pauseButton(group)),
    outage &&
      h(
        "div.alert",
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

/** @param {Contest} contest */
function missingRacers({ tables, programs }) {
  const racing = tables.filter(({ finished }) => !finished).flatMap(({ members }) => members);
  const missing = racing.filter((id) => memberOf(id)?.online === false);
  return !programs && missing.length > 0 && h("p.panel", t("lead.missing", namesOf(missing)));
}

/** @param {Group} group */
function pauseButton({ paused }) {
  const label = [icon(paused ? "play" : "pause"), t(paused ? "lead.resume" : "lead.pause")];
  return button("", label, () => send("set_group", { paused: !paused }));
}

function askToEnd() {
  /** @param {boolean} now */
  const end = (now) => {
    closeDialog();
    send("end_contest", { now });
  };
  openDialog(
    () => t("lead.end.title"),
    () => [
      h("p", t("lead.end.why"), " ", here.group?.paused && t("lead.end.paused")),
      button(".primary", t("lead.end.gently"), () => end(false)),
      button("", t("lead.end.now"), () => end(true)),
      button("", t("lead.end.no"), closeDialog),
    ],
  );
}
