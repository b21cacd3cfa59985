/** @file A contest's sheets: its pairings, standings and cross-table. The one that is on show is what is printed. */

import { route } from "../../route.js";
import { dateText, dotted, t } from "../../text.js";
import { button, h, iconButton, link } from "../../ui.js";
import { perGroup } from "../kept.js";
import { podium, standings } from "./lists.js";
import { contestName, groupPath, progress, titleOf } from "../state.js";
import { contestOf } from "./asking.js";
import { bracket, scrolling } from "./bracket.js";
import { crossLegend, crossTable, hasCrossTable } from "./cross-table.js";
import { byBoard, byName, byeText, pairingOf } from "./pairing.js";

/** @import { Pairing } from "./pairing.js" */

const choices = perGroup(() => ({ subject: "", sheet: "", stage: 0 }));

/**
 * Which sheet and which stage are on show. Each new stage begins with its own pairings.
 * @param {Page.Contest} contest
 */
export function shown({ number, stage, over, boards }) {
  const subject = `${number} ${boards && stage} ${over}`;
  const sheet = boards && !over ? "club.pairings" : "contest.standings";
  return choices().subject === subject ? choices() : Object.assign(choices(), { subject, sheet, stage });
}

/** @param {Page.Group} group The one that the URL names, as in `#contest=3`. */
export function namedContest(group) {
  return route.page === "contest" && route.subject ? contestOf(group, Number(route.subject)) : null;
}

/** @param {{ number: number }} contest */
export const contestPath = ({ number }) => groupPath(`contest=${number}`);

/**
 * Links to the open contests and the latest, if there is another than this.
 * @param {Page.Group} group
 * @param {Page.Contest | null} current
 */
export function otherContests({ onBoards, contest: latest }, current) {
  const all = latest && !onBoards.includes(latest) ? [...onBoards, latest] : onBoards;
  const links = all.map((contest) =>
    link(
      ".button.small",
      contest.boards ? contestPath(contest) : groupPath("contest"),
      contestName(contest),
      {
        "aria-current": contest.number === current?.number ? "page" : null,
      },
    ),
  );
  return (
    all.some(({ number }) => number !== current?.number) &&
    h("div.wrapping.not-printed", { role: "group", "aria-label": t("club.contests") }, links)
  );
}

/**
 * @param {Page.Group} group
 * @param {Page.Contest} contest
 * @param {(pairing: Pairing) => Page.Child} [entry] The leader's way to show the boards on a screen.
 */
export function sheets(group, contest, entry) {
  const chosen = shown(contest);
  const levels = contest.bracket;
  /** @param {(pairing: Pairing) => Page.Child} draw */
  const ofStage = (draw) => () => {
    const pairing = pairingOf(contest, chosen.stage);
    return contest.stage ? [stageChoice(contest), draw(pairing)] : h("p", t("club.own.unpaired"));
  };
  /** @param {Pairing} pairing */
  const boards = (pairing) => [
    entry?.(pairing),
    h("div", { is: { "only-printed": entry } }, byBoard(pairing)),
    byeText(pairing) && h("p", byeText(pairing)),
  ];
  /** @type {Record<string, false | undefined | (() => Page.Child)>} By their keys in the catalogue. */
  const all = {
    "club.pairings": contest.boards && ofStage(boards),
    "club.by_name": contest.boards && ofStage(byName),
    "contest.standings": () => [
      contest.over && h("div.not-printed", podium(contest.standings)),
      standings(contest.standings, contest),
    ],
    "contest.cross_table":
      hasCrossTable(contest) &&
      (() => [scrolling(t("contest.cross_table"), crossTable(contest)), h("p.hint", crossLegend(contest))]),
    "club.bracket": levels && (() => scrolling(t("club.bracket"), bracket(levels))),
  };
  const tabs = Object.keys(all).map(
    (name) =>
      all[name] &&
      button(".small", t(name), () => (chosen.sheet = name), { "aria-pressed": name === chosen.sheet }),
  );
  const stage = chosen.sheet.startsWith("club.") && chosen.sheet !== "club.bracket" && chosen.stage;
  const when = stage ? t("contest.stage", { stage, stages: contest.stages }) : progress(contest);
  return h(
    "section.panel.sheets",
    { "aria-label": contestName(contest) },
    h(
      "div.spread.not-printed",
      h("div", h("h2", contestName(contest)), h("p", progress(contest))),
      button(".small", t("club.print"), () => print()),
    ),
    h(
      "div.only-printed",
      h("h2", `${contestName(contest)}: ${t(chosen.sheet)}`),
      h("p", dotted(titleOf(group), when, t("club.printed", { date: dateText(Date.now()) }))),
    ),
    h("div.sheet-tabs.wrapping.sharing.tight.not-printed", tabs),
    h("div.stack", { key: chosen.sheet }, (all[chosen.sheet] || undefined)?.()),
  );
}

/** @param {Page.Contest} contest */
function stageChoice(contest) {
  const chosen = shown(contest);
  /** @type {(picture: "back" | "next", stage: number) => Page.Child} */
  const step = (picture, stage) => {
    const exists = stage >= 1 && stage <= contest.stage;
    return iconButton(picture, t(`club.stage.${picture}`), () => exists && (chosen.stage = stage), {
      "aria-disabled": !exists,
      "data-repeats": true,
    });
  };
  return (
    contest.stage > 1 &&
    h(
      "div.spread.not-printed",
      step("back", chosen.stage - 1),
      h(
        "b.pill",
        { role: "status", is: { golden: chosen.stage < contest.stage } },
        t("club.stage", { stage: chosen.stage }),
      ),
      step("next", chosen.stage + 1),
    )
  );
}
