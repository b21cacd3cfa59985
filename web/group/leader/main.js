/** @file The leader's page: its heading, its tabs, and which of them is open. */

import { loadStyle } from "../../loading.js";
import { refreshing } from "../../net/refusal.js";
import { route } from "../../route.js";
import { heading } from "../../screens/frame.js";
import { state } from "../../state.js";
import { loadTexts, t } from "../../text.js";
import { link } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { groupPath, here, people, running, titleOf } from "../state.js";
import { ownTable } from "../tables.js";
import { fetchGroups } from "./all-groups.js";
import { allResults, fetchContests } from "./contests.js";
import { following, stopped } from "./follow.js";
import { wayIn } from "./invite.js";
import { guideLink, newTab } from "./links.js";
import { members } from "./members.js";
import { newContest } from "./new-contest.js";
import { fetchRows } from "./report.js";
import { requests } from "./requests.js";
import { results } from "./results.js";
import { askForLead, askingForLead } from "./second-device.js";
import { settings } from "./settings.js";
import { start } from "./start.js";
import { fetchNetwork } from "./trouble.js";
import { fetchWords, words } from "./words.js";

/** @import { Child } from "../../ui/dom.js" */
/** @import { Group } from "../wire.js" */

export const ready = Promise.all([loadTexts("leader"), loadStyle("group/leader/leader.css")]);

// The page's own refresh came before this part was loaded, and the next is two seconds away.
ready.then(() => refreshing(refresh()));

/** @type {Record<string, (group: Group) => Child>} By their names in the URL. */
const TABS = { contest, members, words, results: allResults, settings };

/** @returns {import("../../section.js").Screen} */
export function screen() {
  const { group } = here;
  if (!group) return start();
  if (!group.leader) return askingForLead(group);
  const open = Object.keys(TABS).find((tab) => tab === route.page) ?? "contest";
  const body = [
    h(
      "header",
      heading(titleOf(group)),
      h("span.code", group.code),
      h("div", newTab(`g/${group.code}/board`, [icon("screen"), t("lead.projector")]), guideLink()),
    ),
    tabs(group, open),
    requests(group),
    stopped(group),
    ownTable() && h("p.alert", t("lead.own_game"), link(".button", groupPath(), t("lead.to_own_game"))),
    h(`div.tab.tab-${open}`, { key: open }, TABS[open]?.(group)),
  ];
  const scene = `${route.page} ${group.contest?.number} ${Boolean(running(group))}`;
  // She may be looking at another tab, such as the projector's.
  const title = (group.waiting?.length ? `(${group.waiting.length}) ` : "") + titleOf(group);
  return { name: "group-lead", scene, title, body };
}

export async function refresh() {
  const { group } = here;
  if (!route.group) return fetchGroups();
  if (!group || state.connection === "reconnecting") return;
  if (!group.leader) return askForLead();
  if (route.page === "words") return fetchWords();
  if (route.page === "results") return fetchContests();
  await Promise.all([fetchNetwork(), fetchRows(group)]);
}

/**
 * @param {Group} group
 * @param {string} open
 */
function tabs(group, open) {
  /** @type {Record<string, number>} */
  const counts = { members: people(group).length, words: group.word_count };
  const links = Object.keys(TABS).map((tab) =>
    link("", groupPath(tab), [t(`lead.tab.${tab}`), Boolean(counts[tab]) && h("span", counts[tab])], {
      "aria-current": tab === open ? "page" : null,
    }),
  );
  return h("nav.lead-tabs", links);
}

/** @param {Group} group */
function contest(group) {
  const latest = group.contest;
  const live = running(group);
  const choosing = !live && (!latest || route.page === "new");
  const content = live ? following(group, live) : latest && !choosing ? results(latest) : newContest(group);
  // On a phone they are one below the other, and the code comes first until the games have begun.
  const parts = [
    h("div.stack.aside-column", { key: "in" }, wayIn(group)),
    h("div.stack", { key: "play" }, content),
  ];
  return latest ? parts.reverse() : parts;
}
