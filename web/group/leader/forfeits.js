/** @file Who has forfeited a round, why, and its replay. */

import { returning } from "../../route.js";
import { listed, named, t } from "../../text.js";
import { button, h, icon, link, section } from "../../ui.js";
import { perGroup } from "../kept.js";
import { groupPath, nameOf } from "../state.js";
import { rows } from "./report.js";

/** A broken bot forfeits hundreds of rounds, which must not bury the others'. */
const SHOWN_AT_FIRST = 2;

/** The member whose forfeits are all shown. */
const unfolded = perGroup(() => ({ member: 0 }));

export function forfeits() {
  /** @type {Map<number, Wire.Row[]>} */
  const byMember = new Map();
  for (const row of rows().filter(({ forfeit, name }) => forfeit && name !== null))
    byMember.set(row.member, [row, ...(byMember.get(row.member) ?? [])]);
  const items = [...byMember].map(([member, lost]) => {
    const shown = member === unfolded().member ? lost : lost.slice(0, SHOWN_AT_FIRST);
    const unfold = () => (unfolded().member = member);
    return h(
      "li",
      { key: member },
      h("h3", nameOf(member)),
      h("ul.lines.rows", shown.map(line)),
      shown.length < lost.length && button(".small", t("lead.show_all", { count: lost.length }), unfold),
    );
  });
  return items.length > 0 && section(t("lead.forfeits"), h("ul.stack", items));
}

/** @param {Wire.Row} row */
function line({ stage, round, opponents, cause, result }) {
  const where = t("lead.forfeits.where", { stage, round, names: listed(opponents.map(nameOf)) });
  return h(
    "li",
    h("p.noted", named("lead.cause", cause), h("small", where)),
    result && link(".button.small", returning(groupPath(`replay=${result}`)), [icon("play"), t("replay")]),
  );
}
