/** @file Where a group's link leads: tap a name on the leader's list, or type one. */

import { ownName } from "../net/identity.js";
import { root } from "../route.js";
import { heading, withCode } from "../screens/frame.js";
import { notify } from "../state.js";
import { t } from "../text.js";
import { VERBATIM, button, closeDialog, field, form, link, openDialog } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { join, startAfresh } from "./entering.js";
import { groupPath, people, titleOf } from "./state.js";

/** @import { Screen } from "../section.js" */
/** @import { Group } from "./wire.js" */

/**
 * @param {Group} group
 * @returns {Screen}
 */
export function joining(group) {
  const members = people(group);
  const listed = members.some(({ claimed }) => !claimed);
  // Names that are taken keep their places, so that nothing moves under a finger.
  const names = members.map(({ id, name, claimed }) =>
    h(
      "li",
      { key: id },
      button("", name, () => claimed || join(name), { "aria-disabled": claimed }),
    ),
  );
  const body = [
    h(
      "div.panel",
      null,
      withCode(heading(titleOf(group)), group.code),
      listed && [h("h2", null, t("group.tap_name")), h("ul.name-list", null, names)],
      group.locked
        ? h("p", null, t(listed ? "group.locked.listed" : "group.locked"))
        : nameForm(t(listed ? "group.not_listed" : "name"), (name) => joinAs(group, name), !listed),
    ),
    h(
      "p.other-ways",
      null,
      link("", `${groupPath()}/board`, t("group.as_projector")),
      link("", groupPath("lead"), t("group.as_leader")),
      h("a", { href: new URL(`kit?g=${group.code}`, root).href }, t("group.as_programmer")),
    ),
  ];
  return { name: listed ? "group-join" : "group-join.narrow", title: titleOf(group), body };
}

/**
 * @param {string} label
 * @param {(name: string) => unknown} submit
 * @param {boolean} suggest Whether to start with the name that was last used in this browser.
 */
export function nameForm(label, submit, suggest = true) {
  return form(
    ".stack.own-name",
    ({ player = "" }) => (player.trim() ? submit(player) : notify(t("group.no_name"))),
    field(label, {
      ...VERBATIM,
      name: "player",
      value: suggest ? ownName() : "",
      autocapitalize: "words",
      enterkeyhint: "go",
    }),
    h("button.button.primary", null, t("join")),
  );
}

/**
 * Whoever types a name that is taken is most often its owner, on another device or in another browser.
 * @param {Group} group
 * @param {string} typed
 */
function joinAs(group, typed) {
  const wanted = typed.trim().replace(/\s+/g, " ").toLowerCase();
  const namesake = people(group).find(({ name, claimed }) => claimed && name.toLowerCase() === wanted);
  if (!namesake) return join(typed);
  const { name } = namesake;
  const another = () => {
    closeDialog();
    join(typed);
  };
  openDialog(
    () => t("group.namesake.title", { name }),
    () => [
      h("p", null, t("group.namesake.why")),
      button(".primary", t("group.namesake.me"), closeDialog),
      button("", t("group.namesake.another", { name }), another),
    ],
  );
}

/** @returns {Screen} */
export function elsewhere() {
  const title = t("group.elsewhere.title");
  const body = h(
    "div.panel",
    null,
    heading(title),
    h("p", null, t("group.elsewhere.why")),
    button(".primary", t("group.elsewhere.here"), startAfresh),
  );
  return { name: "narrow", title, body };
}
