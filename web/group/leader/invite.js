/** @file Getting everyone in: the code, who has come, and what to check if nobody does. */

import { invitation } from "../../screens/invitation.js";
import { t } from "../../text.js";
import { button, chips, h, icon, link, openDialog } from "../../ui.js";
import { groupPath } from "../state.js";
import { newTab } from "./links.js";
import { classListButton, hasCompany, showMember } from "./members.js";
import { advice, seemsStuck } from "./trouble.js";

/** @param {Page.Group} group */
export function codeFelt({ code }, title = t("lead.invite")) {
  return h("section.felt", { "aria-label": title }, h("h2", title), invitation(code, `g/${code}`));
}

/**
 * @param {Page.Group} group
 * @param {boolean} isStep Whether this is what the leader is doing, and not only beside it.
 */
export function whoIsIn(group, isStep = false) {
  const members = group.people;
  const [count, all] = [members.filter(({ online }) => online).length, members.length];
  const names = members.map(({ id, name, online }) =>
    h("button", { key: id, is: { away: !online }, onclick: () => showMember(id) }, name),
  );
  const present = t(count === all ? "group.online" : "lead.some_in", { count, all });
  const stuck = seemsStuck(group);
  const show = [icon("screen"), t("lead.step.invite.show")];
  const help = () => openDialog(() => [t("lead.trouble"), advice(group)]);
  return [
    stuck && h("section.panel.trouble", h("h2", t("lead.trouble")), advice(group)),
    h(
      "section.panel",
      h("h2", all ? present : t("lead.nobody_yet")),
      isStep && h("p", t("lead.step.invite.why")),
      chips(names),
      group.locked && h("p.hint", link("", groupPath("members"), t("lead.is_locked"))),
      isStep && newTab(`g/${group.code}/board`, show, hasCompany(group) ? "" : ".primary.large"),
      h(
        "div.wrapping",
        isStep && classListButton(group, ".small.quiet"),
        !stuck && button(".small.quiet", t("lead.trouble"), help),
      ),
    ),
  ];
}
