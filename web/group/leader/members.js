/** @file The leader's list of members: rename, release and remove, one or many at once. */

import { send } from "../../net/connection.js";
import { oneLine } from "../../net/identity.js";
import { listed, t } from "../../text.js";
import { VERBATIM, askFirst, button, buttons, closeDialog, field, form, h, openDialog } from "../../ui.js";
import { join, leave } from "../entering.js";
import { nameForm } from "../join.js";
import { perGroup } from "../kept.js";
import { here, memberOf, nameOf } from "../state.js";
import { showClassList } from "./class-list.js";
import { jobOf } from "./job.js";
import { groupSwitch } from "./settings.js";

/** More would push the dialog's buttons off a phone's screen. */
const MOST_NAMED = 30;

const selection = perGroup(() => ({ ids: /** @type {number[]} */ ([]) }));

const select = (/** @type {number[]} */ ids) => (selection().ids = ids);

/** @param {Page.Group} group */
export function members(group) {
  const rows = group.people.map((member) =>
    h(
      "li",
      { key: member.id, is: { away: !member.online } },
      h(
        "label.tick.beside",
        member.id !== group.you && selectBox(member),
        h("span.noted", h("b", member.name), " ", h("small", presence(member))),
      ),
      button(".small", t("lead.change"), () => showMember(member.id), {
        "aria-label": `${t("lead.change")}: ${member.name}`,
      }),
    ),
  );
  return h(
    "section.panel",
    buttons(
      classListButton(group, ".primary"),
      group.you === null && button("", t("lead.play_too"), playToo),
    ),
    groupSwitch(group, "locked"),
    rows.length
      ? [selectionButtons(group), h("ul.member-list.lines.rows.tiled", rows)]
      : h("p.aside", t("lead.no_members")),
  );
}

/** @param {Page.Group} group Whether anyone but the leader is in. */
export const hasCompany = ({ people, you }) => people.some(({ id, online }) => online && id !== you);

/** @type {(group: Page.Group, classes: string) => Page.Child} */
export function classListButton(group, classes) {
  const key = ["club", "evening"].includes(jobOf(group)) ? "lead.boards.names" : "lead.class_list";
  return button(classes, t(key), () => showClassList(key));
}

/** @param {Wire.Member} member */
function presence({ id, online, claimed }) {
  if (id === here.group?.you) return t("seat.you");
  return online ? t("lead.member.online") : claimed ? t("seat.offline") : t("lead.member.unclaimed");
}

function playToo() {
  openDialog(() => [
    t("lead.play_too"),
    nameForm(t("name"), async (name) => (await join(name)) && closeDialog()),
  ]);
}

/** @param {number} member */
export function showMember(member) {
  const before = nameOf(member);
  /** @param {Record<string, string>} values */
  const rename = async ({ name = "" }) =>
    (await send("rename_member", { member, name: oneLine(name) })) && closeDialog();
  /** @param {string} verb */
  const action = (verb) => [
    button("", t(`lead.${verb}`), () =>
      askFirst(`lead.${verb}`, () => send(`${verb}_member`, { member }), { name: nameOf(member) }),
    ),
    h("p.hint", t(`lead.${verb}.why`)),
  ];
  const stopPlaying = async () => (await leave(false)) && closeDialog();
  openDialog(() => [
    nameOf(member),
    form(
      ".row",
      rename,
      field(t("leaderboard.name"), { ...VERBATIM, name: "name", value: before, required: true }),
      h("button.button.primary", t("lead.rename")),
    ),
    member === here.group?.you
      ? button("", t("lead.stop_playing"), stopPlaying)
      : memberOf(member)?.claimed && action("release"),
    action("remove"),
  ]);
}

/** @param {Wire.Member} member */
function selectBox({ id }) {
  const { ids } = selection();
  const checked = ids.includes(id);
  const onchange = () => select(checked ? ids.filter((other) => other !== id) : [...ids, id]);
  return h("input", { type: "checkbox", checked, onchange });
}

/** @param {Page.Group} group */
function selectionButtons(group) {
  const others = group.people.filter(({ id }) => id !== group.you);
  const selected = others.filter(({ id }) => selection().ids.includes(id));
  /** @type {(key: string, members: Wire.Member[]) => Page.Child} */
  const selects = (key, members) => button(".small", t(key), () => select(members.map(({ id }) => id)));
  const offline = others.filter(({ online }) => !online);
  const claimed = selected.filter((member) => member.claimed);
  return buttons(
    selects("lead.select.offline", offline),
    selected.length ? selects("lead.select.none", []) : selects("lead.select.all", others),
    forAll("release", claimed),
    forAll("remove", selected),
  );
}

/**
 * @param {"release" | "remove"} verb
 * @param {Wire.Member[]} members
 */
function forAll(verb, members) {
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
