/** @file Getting everyone in: the code, who has come, and what to check if nobody does. */

import { invitation } from "../../screens/invitation.js";
import { t } from "../../text.js";
import { button, link, openDialog } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { groupPath, people } from "../state.js";
import { showClassList } from "./class-list.js";
import { playToo, showMember } from "./members.js";
import { advice, seemsStuck } from "./trouble.js";

/** @import { Group } from "../wire.js" */

/** @param {Group} group */
export function wayIn(group) {
  const members = people(group);
  const online = members.filter((member) => member.online);
  const names = members.map(({ id, name, online }) =>
    h("li", { key: id }, h("button", { is: { away: !online }, onclick: () => showMember(id) }, name)),
  );
  const stuck = seemsStuck(group);
  return [
    h(
      "section.felt",
      { "aria-label": t("lead.invite") },
      h("h2", t("lead.invite")),
      invitation(group.code, `g/${group.code}`),
    ),
    stuck && h("section.panel.trouble", h("h2", t("lead.trouble")), advice(group)),
    h(
      "section.panel",
      h("h2", whoIsIn(online.length, members.length)),
      names.length > 0 && h("ul.chips", names),
      group.locked && h("p.hint", link("", groupPath("members"), t("lead.is_locked"))),
      h(
        "div.buttons",
        button(".small", t("lead.class_list"), showClassList),
        group.you === null && button(".small", t("lead.play_too"), playToo),
        !stuck &&
          button(".small", t("lead.trouble"), () =>
            openDialog(
              () => t("lead.trouble"),
              () => advice(group),
            ),
          ),
      ),
    ),
  ];
}

/**
 * @param {number} count
 * @param {number} all
 */
function whoIsIn(count, all) {
  if (!all) return t("lead.nobody_yet");
  return count === all ? t("group.online", { count }) : t("lead.some_in", { count, all });
}
