/** @file The leaderboard and the list of past rounds. */

import { chosenKind, fetchRounds, kinds } from "../net/lists.js";
import { attempt } from "../net/refusal.js";
import { returning } from "../route.js";
import { state } from "../state.js";
import { gameName, language, outcome, roundNames, t } from "../text.js";
import { button, link } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { rankBadge, table } from "../ui/lists.js";
import { icon } from "../ui/pictures.js";
import { heading } from "./frame.js";
import { emblem } from "./rules.js";

/** @import { ResultRow } from "../wire.js" */
/** @import { Screen } from "../section.js" */

/**
 * A heading with a way back.
 * @param {string} title
 * @param {string} path
 */
export function headed(title, path) {
  return h(
    "div.headed",
    link(".button.round", path, icon("back"), { "aria-label": t("back") }),
    heading(title),
  );
}

/**
 * @param {string} page
 * @param {(string | undefined)[]} choices Undefined stands for all games.
 * @param {string | undefined} chosen
 */
function tabs(page, choices, chosen) {
  const links = choices.map((kind) =>
    link(".button.small", kind ? `#${page}=${kind}` : `#${page}`, kind ? gameName(kind) : t("rounds.all"), {
      "aria-current": kind === chosen ? "page" : null,
    }),
  );
  return h("nav.tabs", links);
}

/**
 * @param {string} kind
 * @param {number} [most]
 */
export function standings(kind, most) {
  const rows = state.standings[kind]?.slice(0, most);
  if (!rows?.length) return h("p.aside", rows && t("leaderboard.none"));
  /** @type {("wins" | "played" | "points")[]} */
  const columns = most ? ["wins"] : ["wins", "played"];
  if (rows.some(({ points }) => points > 0)) columns.push("points");
  const lines = rows.map((row) => {
    // Equals share a rank.
    const rank = 1 + rows.findIndex(({ wins, points }) => row.wins === wins && row.points === points);
    const figures = columns.map((column) => h("td", row[column].toLocaleString(language)));
    return h(
      "tr",
      h("td", rankBadge({ rank, score: row.wins })),
      h("th", { scope: "row" }, row.name),
      figures,
    );
  });
  const headings = ["rank", "name", ...columns].map((column) => t(`leaderboard.${column}`));
  return table(".standings", headings, lines);
}

/** @returns {Screen} */
export function leaderboard() {
  const kind = chosenKind() ?? kinds()[0] ?? "";
  const title = t("leaderboard");
  const body = [
    headed(title, ""),
    tabs("leaderboard", kinds(), kind),
    h("div.panel", standings(kind)),
    h("p.hint", t("leaderboard.counted")),
  ];
  return { name: "records", title, body };
}

/** @returns {Screen} */
export function rounds() {
  const title = t("rounds");
  const body = [
    headed(title, ""),
    tabs("rounds", [undefined, ...kinds()], chosenKind()),
    state.rounds?.rows.length
      ? h("ul.rounds", state.rounds.rows.map(round))
      : h("p.aside", state.rounds && t("rounds.none")),
    state.rounds?.more && button("", t("rounds.older"), () => attempt(() => fetchRounds(true))),
  ];
  return { name: "records", title, body };
}

/** @param {ResultRow} row */
function round(row) {
  const [winners, losers] = outcome(roundNames(row), row);
  const when = new Date(row.ended_at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const words = h("p", h("b", winners), " ", losers, h("small", `${gameName(row.kind)} · ${when}`));
  return h(
    "li",
    { key: row.result },
    link(".panel", returning(`#replay=${row.result}`), [emblem(row.kind), words, icon("play")]),
  );
}
