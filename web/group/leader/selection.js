/** @file Releasing or removing many members at once. */

import { send } from "../../net/connection.js";
import { update } from "../../state.js";
import { listed, t } from "../../text.js";
import { askFirst, button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { people } from "../state.js";
import { perGroup } from "./per-group.js";

/** @import { Group, Member } from "../wire.js" */

/** More would push the dialog's buttons off a phone's screen. */
const MOST_NAMED = 30;

const selection = perGroup(() => ({ ids: /** @type {number[]} */ ([]) }));

/** @param {number[]} ids */
function select(ids) {
  selection().ids = ids;
  update();
}

/** @param {Member} member */
export function selectBox({ id }) {
  const { ids } = selection();
  const checked = ids.includes(id);
  const onchange = () => select(checked ? ids.filter((other) => other !== id) : [...ids, id]);
  return h("input", { type: "checkbox", checked, onchange });
}

/** @param {Group} group */
export function selectionButtons(group) {
  const others = people(group).filter(({ id }) => id !== group.you);
  const selected = others.filter(({ id }) => selection().ids.includes(id));
  /** @type {(key: string, members: Member[]) => import("../../ui/dom.js").Child} */
  const selects = (key, members) => button(".small", t(key), () => select(members.map(({ id }) => id)));
  const offline = others.filter(({ online }) => !online);
  const claimed = selected.filter((member) => member.claimed);
  return h(
    "div.buttons",
    selects("lead.select.offline", offline),
    selected.length ? selects("lead.select.none", []) : selects("lead.select.all", others),
    action("release", claimed),
    action("remove", selected),
  );
}

/**
 * @param {"release" | "remove"} verb
 * @param {Member[]} members
 */
function action(verb, members) {
  const count = members.length;
  const names = members.slice(0, MOST_NAMED).map(({ name }) => name);
  const more = count - names.length;
  const values = {
    count,
    names: more ? `${names.join(", ")} ${t("contest.and_more", { count: more })}` : listed(names),
  };
  const act = async () =>
    (await send(`${verb}_member`, { members: members.map(({ id }) => id) })) && select([]);
  const ask = () => count && askFirst(`lead.${verb}_many`, act, values);
  return button(".small", t(`lead.${verb}_many`, { count }), ask, { "aria-disabled": !count });
}
