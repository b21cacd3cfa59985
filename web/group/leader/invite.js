/** @file Getting everyone in: the code, who has come, and what to check if nobody does. */

import { invitation } from "../../screens/invitation.js";
import { t } from "../../text.js";
import { button, chips, h, link, openDialog } from "../../ui.js";
import { groupPath } from "../state.js";
import { showClassList } from "./class-list.js";
import { playToo, showMember } from "./members.js";
import { advice, seemsStuck } from "./trouble.js";

/** @param {Page.Group} group */
export function wayIn(group) {
  const members = group.people;
  const [count, all] = [members.filter(({ online }) => online).length, members.length];
  const names = members.map(({ id, name, online }) =>
    h("button", { key: id, is: { away: !online }, onclick: () => showMember(id) }, name),
  );
  const present = t(count === all ? "group.online" : "lead.some_in", { count, all });
  const title = t("lead.invite");
  const stuck = seemsStuck(group);
  return [
    h("section.felt", { "aria-label": title }, h("h2", title), invitation(group.code, `g/${group.code}`)),
    stuck && h("section.panel.trouble", h("h2", t("lead.trouble")), advice(group)),
    h(
      "section.panel",
      h("h2", all ? present : t("lead.nobody_yet")),
      chips(names),
      group.locked && h("p.hint", link("", groupPath("members"), t("lead.is_locked"))),
      h(
        "div.wrapping.sharing",
        button(".small", t("lead.class_list"), () => showClassList()),
        group.you === null && button(".small", t("lead.play_too"), playToo),
        !stuck &&
          button(".small", t("lead.trouble"), () => openDialog(() => [t("lead.trouble"), advice(group)])),
      ),
    ),
  ];
}
