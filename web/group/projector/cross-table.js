/** @file A league's cross-table: what each member has scored against each other. */

import { t } from "../../text.js";
import { h, table } from "../../ui.js";
import { nameOf, scoreWriter } from "../state.js";
import { meetings } from "./meetings.js";

/**
 * @param {Wire.ContestStanding[]} rows
 * @param {Wire.ContestStanding[]} columns
 * @param {Wire.ContestStanding[]} field Everyone, best first. A column has the number of its member's row.
 */
export function crossTable(rows, columns, field) {
  /** @type {Map<string, number>} */
  const scored = new Map();
  for (const { members, scores } of meetings())
    members.forEach((member, seat) => {
      const pair = `${member} ${members[1 - seat]}`;
      scored.set(pair, (scored.get(pair) ?? 0) + (scores[seat] ?? 0));
    });
  const cellText = scoreWriter([...scored.values()].map((score) => ({ score })));
  const scoreText = scoreWriter(field);

  /** @type {(member: number, opponent: number) => Page.Child} */
  const cell = (member, opponent) => {
    const own = scored.get(`${member} ${opponent}`);
    if (own === undefined) return h("td", { is: { self: member === opponent } });
    const lead = own - (scored.get(`${opponent} ${member}`) ?? 0);
    return h(`td.${lead > 0 ? "won" : lead < 0 ? "lost" : "level"}`, cellText(own));
  };
  const lines = rows.map((row) =>
    h(
      "tr",
      h("th", { scope: "row" }, h("span", field.indexOf(row) + 1), nameOf(row.member)),
      columns.map(({ member }) => cell(row.member, member)),
      h("td.score", scoreText(row.score)),
    ),
  );
  const numbers = columns.map((column) => field.indexOf(column) + 1);
  return table(".cross", [t("leaderboard.name"), ...numbers, t("leaderboard.points")], lines);
}
