/** @file The leader's list of members: rename, release, remove and lock. */

import { send } from "../../net/connection.js";
import { oneLine } from "../../net/identity.js";
import { t } from "../../text.js";
import { VERBATIM, askFirst, button, closeDialog, field, form, openDialog } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { join, leave } from "../entering.js";
import { nameForm } from "../join.js";
import { here, memberOf, nameOf, people } from "../state.js";
import { showClassList } from "./class-list.js";
import { selectBox, selectionButtons } from "./selection.js";
import { groupSwitch } from "./settings.js";

/** @import { Group, Member } from "../wire.js" */

/** @param {Group} group */
export function members(group) {
  const rows = people(group).map((member) =>
    h(
      "li",
      { key: member.id, is: { away: !member.online } },
      h(
        "label.tick",
        member.id !== group.you && selectBox(member),
        h("span", h("b", member.name), " ", h("small", presence(member))),
      ),
      button(".small", t("lead.change"), () => showMember(member.id), {
        "aria-label": `${t("lead.change")}: ${member.name}`,
      }),
    ),
  );
  return h(
    "section.panel",
    h(
      "div.buttons",
      button(".primary", t("lead.class_list"), showClassList),
      group.you === null && button("", t("lead.play_too"), playToo),
    ),
    groupSwitch(group, "locked"),
    rows.length ? [selectionButtons(group), h("ul.member-list", rows)] : h("p.aside", t("lead.no_members")),
  );
}

/** @param {Member} member */
function presence({ id, online, claimed }) {
  if (id === here.group?.you) return t("seat.you");
  return online ? t("lead.member.online") : claimed ? t("seat.offline") : t("lead.member.unclaimed");
}

export function playToo() {
  openDialog(
    () => t("lead.play_too"),
    () => nameForm(t("name"), async (name) => (await join(name)) && closeDialog()),
  );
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
  openDialog(
    () => nameOf(member),
    () => [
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
    ],
  );
}
