/** @file The leader's page: its heading, its tabs, and which of them is open. */

import { loadStyle } from "../../loading.js";
import { refreshing } from "../../net/refusal.js";
import { route } from "../../route.js";
import { heading } from "../../screens/frame.js";
import { state } from "../../state.js";
import { loadTexts, t } from "../../text.js";
import { h, icon, link } from "../../ui.js";
import { ready as chartReady } from "../chart.js";
import { ready as clubReady } from "../club/ready.js";
import { season } from "../club/season.js";
import { namedContest } from "../club/sheets.js";
import { shelfScripts } from "../shelf.js";
import { groupPath, here, titleOf } from "../state.js";
import { ownTable } from "../tables.js";
import { stopped } from "./follow.js";
import { jobOf } from "./job.js";
import { guideLink, newTab } from "./links.js";
import { members } from "./members.js";
import { followScriptLink } from "./new-contest.js";
import { playTab } from "./play-tab.js";
import { fetchPupil, pupilPage } from "./pupil.js";
import { fetchRows } from "./report.js";
import { requests } from "./requests.js";
import { allResults, pastContests, results } from "./results.js";
import { askingForLead, leadCode } from "./second-device.js";
import { settings } from "./settings.js";
import { fetchGroups, start } from "./start.js";
import { studio } from "./studio.js";
import { progressStamp, term } from "./term.js";
import { fetchNetwork } from "./trouble.js";
import { words } from "./words.js";

export const ready = Promise.all([
  loadTexts("leader"),
  loadStyle("group/leader/leader.css"),
  loadStyle("group/leader/steps.css"),
  chartReady,
  clubReady,
]);

// The page's own refresh came before this part was loaded, and the next is two seconds away.
ready.then(() => refreshing(refresh()));

/** @type {Record<string, (group: Page.Group) => Page.Child>} By their names in the URL. */
const TABS = { contest: playTab, members, words, studio, results: allResults, settings };

/** @type {typeof TABS} */
const BELOW_RESULTS = { pupil: pupilPage, season };

/** @returns {Page.Screen} */
export function screen() {
  const { group } = here;
  if (!group) return start();
  if (!group.leader) return askingForLead(group);
  const below = BELOW_RESULTS[route.page];
  const open = below ? "results" : (Object.keys(TABS).find((tab) => tab === route.page) ?? "contest");
  const named = namedContest(group);
  const body = [
    h(
      "header.beside",
      h("div.beside.wrapping", heading(titleOf(group)), h("span.code", group.code)),
      h(
        "nav.lead-tools.beside",
        { "aria-label": t("lead.tools") },
        newTab(`g/${group.code}/board${named?.boards ? location.hash : ""}`, [
          icon("screen"),
          h("span", t("lead.projector")),
        ]),
        guideLink(jobOf(group)),
        link(".button.small", groupPath("settings"), [icon("gear"), h("span", t("lead.tab.settings"))], {
          "aria-current": open === "settings" ? "page" : null,
        }),
      ),
    ),
    tabs(group, open),
    requests(group),
    stopped(group),
    ownTable() &&
      h("p.alert.golden.spread", t("lead.own_game"), link(".button", groupPath(), t("lead.to_own_game"))),
    h(`div.tab.stack.loose.tab-${open}`, { key: open }, (below ?? TABS[open])?.(group)),
  ];
  const scene = `${route.page} ${route.subject} ${(named ?? group.contest)?.boards && (named ?? group.contest)?.stage} ${group.contest?.number} ${Boolean(group.running)}`;
  // She may be looking at another tab, such as the projector's.
  const title = (group.waiting?.length ? `(${group.waiting.length}) ` : "") + titleOf(group);
  return { name: "group-lead", scene, title, body };
}

export async function refresh() {
  const { group } = here;
  if (!route.group) return fetchGroups();
  if (!group || state.connection === "reconnecting") return;
  if (!group.leader) return leadCode.refresh(here.connection);
  await followScriptLink();
  if (route.page === "words") return;
  if (route.page === "pupil") return fetchPupil(group);
  if (route.page === "results")
    return Promise.all([pastContests.refresh(), term.refresh(progressStamp(group))]);
  await Promise.all([fetchNetwork(), fetchRows(group)]);
}

/**
 * @param {Page.Group} group
 * @param {string} open
 */
function tabs(group, open) {
  /** @type {Record<string, number>} */
  const counts = { members: group.people.length, words: group.lists?.length ?? 0 };
  const job = jobOf(group);
  const needed = {
    contest: true,
    members: true,
    words: job === "lesson" || counts.words || open === "words",
    studio: job === "programming" || shelfScripts()?.length || open === "studio",
    results: group.contest || open === "results",
  };
  const names = Object.entries(needed).flatMap(([tab, isNeeded]) => (isNeeded ? tab : []));
  const links = names.map((tab) =>
    link("", groupPath(tab), [t(`lead.tab.${tab}`), Boolean(counts[tab]) && h("span.pill", counts[tab])], {
      key: tab,
      "aria-current": tab === open ? "page" : null,
    }),
  );
  return h("nav.lead-tabs.rows.wrapping", links);
}
