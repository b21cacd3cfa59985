/** @file The podium as the whole room sees it, with confetti. */

import { listed, t } from "../../text.js";
import { h, icon, upTo } from "../../ui.js";
import { podium } from "../club/lists.js";
import { nameOf } from "../state.js";
import { fitted } from "./fit.js";

const CONFETTI = 36;

/** With more level at the top, nobody leads. */
const MOST_LEADING = 2;

/**
 * @param {Wire.Ranked[]} rows
 * @param {Page.Child} [above]
 * @param {Page.Child} [below]
 */
export function ceremony(rows, above, below) {
  const won = rows.some(({ rank, score }) => rank && score > 0);
  // Steps of the golden ratio scatter them evenly, and alike at each redraw.
  const confetti = upTo(CONFETTI).map((piece) =>
    h(`i.seat-${(piece % 8) + 1}`, { vars: { across: (piece * 0.618) % 1, late: piece / CONFETTI } }),
  );
  return h(
    "div.felt.ceremony",
    { is: { won } },
    won && h("div.confetti", confetti),
    above,
    fitted("podium", podium(rows)),
    below,
  );
}

/**
 * @param {Wire.Ranked[]} overall
 * @param {string} scope
 */
export function overallLead(overall, scope) {
  const names = overall.filter(({ rank }) => rank === 1).map(({ member }) => nameOf(member));
  if (!names.length || names.length > MOST_LEADING) return null;
  const text = t(`club.${scope}.leads`, { names: listed(names), count: names.length });
  return h("p.overall-lead.beside.centred.golden", icon("crown"), text);
}
