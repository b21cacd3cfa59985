/** @file The leaderboard and the list of past rounds. */

import { chosenKind, fetchRounds, kinds } from "../net/lobby.js";
import { attempt } from "../net/refusal.js";
import { state } from "../state.js";
import { language, outcome, roundNames, t } from "../text.js";
import { button, link } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/pictures.js";
import { heading } from "./frame.js";
import { emblem } from "./rules.js";

/** @import { Kind, ResultRow } from "../wire.js" */
/** @import { Screen } from "./frame.js" */

/**
 * A heading with a way back.
 * @param {string} title
 * @param {string} path
 */
export function headed(title, path) {
  return h(
    "div.headed",
    null,
    link(".button.round", path, icon("back"), { "aria-label": t("back") }),
    heading(title),
  );
}

/**
 * @param {string} page
 * @param {(Kind | undefined)[]} choices Undefined stands for all games.
 * @param {Kind | undefined} chosen
 */
function tabs(page, choices, chosen) {
  const links = choices.map((kind) =>
    link(".button.small", kind ? `#${page}=${kind}` : `#${page}`, t(kind ? `game.${kind}` : "rounds.all"), {
      "aria-current": kind === chosen ? "page" : null,
    }),
  );
  return h("nav.tabs", null, links);
}

/**
 * @param {Kind} kind
 * @param {number} [most]
 */
export function standings(kind, most) {
  const rows = state.standings[kind]?.slice(0, most);
  if (!rows?.length) return h("p.aside", null, rows && t("leaderboard.none"));
  /** @type {("wins" | "played" | "points")[]} */
  const columns = most ? ["wins"] : ["wins", "played"];
  if (rows.some(({ points }) => points > 0)) columns.push("points");
  return h(
    "table.standings",
    { "aria-label": t(`game.${kind}`) },
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        ["rank", "name", ...columns].map((column) => h("th", { scope: "col" }, t(`leaderboard.${column}`))),
      ),
    ),
    h(
      "tbody",
      null,
      rows.map((row, index) =>
        h(
          "tr",
          null,
          h("td", null, h("span", null, index + 1)),
          h("th", { scope: "row" }, row.name),
          columns.map((column) => h("td", null, row[column].toLocaleString(language))),
        ),
      ),
    ),
  );
}

/** @returns {Screen} */
export function leaderboard() {
  const kind = chosenKind() ?? "coins";
  const title = t("leaderboard");
  const body = [headed(title, ""), tabs("leaderboard", kinds(), kind), h("div.panel", null, standings(kind))];
  return { name: "records", title, body };
}

/** @returns {Screen} */
export function rounds() {
  const title = t("rounds");
  const body = [
    headed(title, ""),
    tabs("rounds", [undefined, ...kinds()], chosenKind()),
    state.rounds?.rows.length
      ? h("ul.rounds", null, state.rounds.rows.map(round))
      : h("p.aside", null, state.rounds && t("rounds.none")),
    state.rounds?.more && button("", t("rounds.older"), () => attempt(fetchRounds)),
  ];
  return { name: "records", title, body };
}

/** @param {ResultRow} row */
function round(row) {
  const [winners, losers] = outcome(roundNames(row), row.winners);
  const when = new Date(row.ended_at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const words = h(
    "p",
    null,
    h("b", null, winners),
    " ",
    losers,
    h("small", null, `${t(`game.${row.kind}`)} · ${when}`),
  );
  return h(
    "li",
    { key: row.result },
    link(".panel", `#replay=${row.result}`, [emblem(row.kind), words, icon("play")]),
  );
}
