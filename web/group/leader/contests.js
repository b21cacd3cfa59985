/** @file The tab for results: every contest with its files, and the sum of all. */

import { request, send } from "../../net/connection.js";
import { update } from "../../state.js";
import { t } from "../../text.js";
import { askFirst, iconButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { section } from "../../ui/lists.js";
import { standings } from "../lists.js";
import { contestName, locale } from "../state.js";
import { perGroup } from "./per-group.js";
import { downloads } from "./report.js";

/** @import { ContestRow } from "../wire.js" */

const known = perGroup(() => ({ contests: /** @type {ContestRow[]} */ ([]) }));

export async function fetchContests() {
  const own = known();
  own.contests = (await request("get_contests")).contests.reverse();
  update();
}

/** @param {{ started_at: string | null }} contest */
export function startTime({ started_at }) {
  return (
    started_at && new Date(started_at).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" })
  );
}

/** @param {import("../wire.js").Group} group */
export function allResults({ contest, overall }) {
  if (!contest) return h("p.aside", t("lead.no_results"));
  return [
    section(t("lead.csv"), h("p", t("lead.csv.why")), h("ul.lines", known().contests.map(line))),
    overall.length > 0 &&
      section(t("contest.overall"), h("p.hint", t("lead.overall.why")), standings(overall)),
  ];
}

/** @param {ContestRow} contest */
function line(contest) {
  const { number, title, finished } = contest;
  const name = contestName(contest);
  const facts = [
    t("lead.contest_number", { number }),
    title && contestName({ ...contest, title: null }),
    startTime(contest),
  ];
  const erase = async () => {
    const own = known();
    if (await send("delete_contest", { contest: number }))
      own.contests = own.contests.filter((other) => other.number !== number);
    update();
  };
  const ask = () => askFirst("lead.delete_contest", erase, { name, number });
  return h(
    "li",
    { key: number },
    h("p", h("b", name), h("small", facts.filter(Boolean).join(" · "))),
    finished && iconButton("close", t("lead.delete_contest", { name, number }), ask),
    downloads(contest),
  );
}
