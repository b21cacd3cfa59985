/** @file Who has forfeited a round, why, and its replay. */

import { returning } from "../../route.js";
import { update } from "../../state.js";
import { listed, named, t } from "../../text.js";
import { button, link } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { section } from "../../ui/lists.js";
import { groupPath, nameOf } from "../state.js";
import { perGroup } from "./per-group.js";
import { rows } from "./report.js";

/** @import { Row } from "../wire.js" */

/** A broken bot forfeits hundreds of rounds, which must not bury the others'. */
const SHOWN_AT_FIRST = 2;

/** The member whose forfeits are all shown. */
const unfolded = perGroup(() => ({ member: 0 }));

export function forfeits() {
  /** @type {Map<number, Row[]>} */
  const byMember = new Map();
  for (const row of rows().filter(({ forfeit, name }) => forfeit && name !== null))
    byMember.set(row.member, [row, ...(byMember.get(row.member) ?? [])]);
  const items = [...byMember].map(([member, lost]) => {
    const shown = member === unfolded().member ? lost : lost.slice(0, SHOWN_AT_FIRST);
    const unfold = () => {
      unfolded().member = member;
      update();
    };
    return h(
      "li",
      { key: member },
      h("h3", nameOf(member)),
      h("ul", shown.map(line)),
      shown.length < lost.length && button(".small", t("lead.forfeits.all", { count: lost.length }), unfold),
    );
  });
  return items.length > 0 && section(t("lead.forfeits"), h("ul.forfeits", items));
}

/** @param {Row} row */
function line({ stage, round, opponents, cause, result }) {
  const where = t("lead.forfeits.where", { stage, round, names: listed(opponents.map(nameOf)) });
  return h(
    "li",
    h("p", named("lead.cause", cause), h("small", where)),
    result && link(".button.small", returning(groupPath(`replay=${result}`)), [icon("play"), t("replay")]),
  );
}
