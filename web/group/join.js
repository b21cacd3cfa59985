/** @file Where a group's link leads: tap a name or type one, and wait for the leader if need be. */

import { root } from "../route.js";
import { message } from "../screens/connecting.js";
import { heading, withCode } from "../screens/frame.js";
import { tiles } from "../screens/invitation.js";
import { notify } from "../state.js";
import { lookUp, t } from "../text.js";
import { VERBATIM, answer, button, field, form, h, link, openDialog } from "../ui.js";
import { join, startAfresh } from "./entering.js";
import { between } from "./member.js";
import { groupPath, titleOf } from "./state.js";

/** Whether anyone was away when the page first saw the names. It is not asked again, so that nothing jumps. */
let firstSight = { code: "", someAway: false };

/**
 * @param {Page.Group} group
 * @returns {Page.Screen}
 */
export function joining(group) {
  const { code, closed, locked } = group;
  const members = group.people;
  if (!closed && firstSight.code !== code)
    firstSight = { code, someAway: members.some(({ online }) => !online) };
  // In a first lesson without a list, nobody's own name is there yet, and the others' would push the field down.
  const listed =
    members.length > 0 && (firstSight.someAway || locked || members.some(({ claimed }) => !claimed));
  const buttons = members.map(({ id, name, claimed, online }) => {
    // A tap on someone who is here already is most often a slip.
    const tap = () => (online ? askWho(group, name) : join(name, claimed));
    return h("li", { key: id }, button("", name, tap, { is: { online } }));
  });
  const names = h("ul.name-list.wrapping.sharing", buttons);
  /** @param {string} typed Whoever types a name that is taken is most often its owner, on another device or browser. */
  const joinAs = (typed) => {
    const wanted = typed.trim().replace(/\s+/g, " ").toLowerCase();
    const namesake = members.find(({ name, claimed }) => claimed && name.toLowerCase() === wanted);
    // A closed group does not say who is in it, so the leader decides.
    return namesake ? askWho(group, namesake.name) : join(typed, closed);
  };
  const body = [
    h(
      "div.panel",
      withCode(heading(titleOf(group)), code),
      closed && h("p", t("group.closed")),
      listed && [h("h2", t("group.tap_name")), names],
      locked && !closed
        ? h("p", t(listed ? "group.locked.listed" : "group.locked"))
        : nameForm(t(listed ? "group.not_listed" : "name"), joinAs),
      !listed && members.length > 0 && [h("h2", t("group.been_here")), names],
    ),
    h(
      "p.other-ways.hint.wrapping.centred",
      group.onBoards.length > 0 && between()?.boardsToo(group),
      link("", `${groupPath()}/board`, t("group.as_projector")),
      link("", groupPath("lead"), t("group.as_leader")),
      h("a", { href: new URL(`kit?g=${group.code}`, root).href }, t("group.as_programmer")),
    ),
  ];
  return { name: listed ? "group-join.medium" : "group-join.narrow", title: titleOf(group), body };
}

/**
 * The field starts empty: a name from a room or from another group does not belong here.
 * @param {string} label
 * @param {(name: string) => unknown} submit
 */
export function nameForm(label, submit) {
  return form(
    ".stack.own-name",
    ({ player = "" }) => (player.trim() ? submit(player) : notify(t("group.no_name"))),
    field(label, {
      ...VERBATIM,
      name: "player",
      autocapitalize: "words",
      enterkeyhint: "go",
    }),
    h("button.button.primary", t("join")),
  );
}

/**
 * @param {Page.Group} group
 * @param {string} name
 */
function askWho({ locked }, name) {
  openDialog(() => [
    t("group.namesake.title", { name }),
    h("p", t("group.namesake.why")),
    answer(".primary", t("group.namesake.me"), () => join(name, true)),
    !locked && answer("", t("group.namesake.another", { name }), () => join(name)),
  ]);
}

/**
 * @param {Page.Group} group
 * @param {{ name: string, mark: string, cause: string }} asking
 * @returns {Page.Screen}
 */
export function waitingForLeader(group, { name, mark, cause }) {
  const title = t("group.asking.title");
  // The leader may have come, or the race ended, since the request was made.
  const current = { closed: group.closed, race: group.running !== null }[cause] ?? true;
  const body = h(
    "div.felt.roomy.status.asking",
    h("p.hint", titleOf(group)),
    heading(title),
    h("p.key-line", name),
    tiles(mark),
    h("p", t("group.asking.mark")),
    current && h("p.hint", lookUp(`group.asking.${group.closed ? "closed" : cause}`)),
    button("", t("group.asking.cancel"), startAfresh),
  );
  return { name: "narrow", title, body };
}

export function elsewhere() {
  const stay = button(".primary", t("group.elsewhere.here"), startAfresh);
  return message(t("group.elsewhere.title"), [h("p", t("group.elsewhere.why")), stay]);
}
