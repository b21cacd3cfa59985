/** @file The latest contest's results. */

import { listed, t } from "../../text.js";
import { link } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { section } from "../../ui/lists.js";
import { podium, standings } from "../lists.js";
import { contestName, groupPath, hasNoResult, isRace, nameOf, progress } from "../state.js";
import { startTime } from "./contests.js";
import { forfeits } from "./forfeits.js";
import { hardestWords, raceGrid } from "./race.js";
import { absent, downloads } from "./report.js";

/** @param {import("../wire.js").Contest} contest */
export function results(contest) {
  const facts = [progress(contest), startTime(contest)].filter(Boolean).join(" · ");
  return [
    h(
      "section.panel",
      h(
        "div.steering",
        h("div", h("h2", contestName(contest)), h("p", facts)),
        link(".button.primary", groupPath("new"), t("lead.new")),
      ),
      podium(contest.standings),
      absent().length > 0 && h("p.hint", t("lead.absent", { names: listed(absent().map(nameOf)) })),
      downloads(contest),
    ),
    !hasNoResult(contest) && [
      isRace(contest) ? [hardestWords(contest), raceGrid(contest)] : forfeits(),
      section(t("contest.standings"), standings(contest.standings, contest)),
    ],
  ];
}
