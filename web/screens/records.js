/** @file The leaderboard and the list of past rounds. */

import { chosenKind, fetchRounds, kinds } from "../net/lists.js";
import { attempt } from "../net/refusal.js";
import { returning } from "../route.js";
import { state } from "../state.js";
import { dateText, dotted, gameName, language, lookUp, outcome, roundNames, t } from "../text.js";
import { button, h, icon, link, rankBadge, table } from "../ui.js";
import { heading } from "./frame.js";
import { emblem } from "./rules.js";

/**
 * A heading with a way back.
 * @param {string} title
 * @param {string} path
 */
export function headed(title, path) {
  return h(
    "div.headed.beside",
    link(".button.round", path, icon("back"), { "aria-label": t("back") }),
    heading(title),
  );
}

/**
 * @param {string} page
 * @param {(string | undefined)[]} choices The games on its tabs. Undefined stands for all, and the first is the default.
 * @param {(kind: string) => Page.Child} content
 * @returns {Page.Screen}
 */
function byGame(page, choices, content) {
  const chosen = chosenKind() ?? choices[0];
  const links = choices.map((kind) =>
    link(".button.small", kind ? `#${page}=${kind}` : `#${page}`, kind ? gameName(kind) : t("rounds.all"), {
      "aria-current": kind === chosen ? "page" : null,
    }),
  );
  const body = [headed(t(page), ""), h("nav.tabs.wrapping.sharing", links), content(chosen ?? "")];
  return { name: "records.medium", title: t(page), body };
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
  return table(".standings", headings, lines, gameName(kind));
}

export function leaderboard() {
  return byGame("leaderboard", kinds(), (kind) => [
    h("div.panel", standings(kind)),
    h("p.hint", t("leaderboard.counted")),
  ]);
}

export function rounds() {
  const { rows, more } = state.rounds ?? {};
  return byGame("rounds", [undefined, ...kinds()], () => [
    rows?.length ? h("ul.rounds.stack", rows.map(round)) : h("p.aside", rows && t("rounds.none")),
    more && button("", t("rounds.older"), () => attempt(() => fetchRounds(true))),
  ]);
}

/** @param {Wire.ResultRow} row */
function round(row) {
  const names = roundNames(row);
  const own = lookUp(`${row.kind}.${row.winners.length ? "won" : "lost"}`, { name: names[0] ?? "" });
  const [winners, losers] = own ? [own] : outcome(names, row);
  const facts = dotted(gameName(row.kind), dateText(row.ended_at, "short"));
  const words = h("p.noted", h("span", h("b", winners), " ", losers), h("small", facts));
  return h(
    "li",
    { key: row.result },
    link(".panel.beside", returning(`#replay=${row.result}`), [emblem(row.kind), words, icon("play")]),
  );
}
