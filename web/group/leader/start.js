/** @file The page at `/g`, which the server opens on a double click: start a group, or go on with one. */

import { heading } from "../../screens/frame.js";
import { state } from "../../state.js";
import { t } from "../../text.js";
import { field, form, link } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { create } from "../entering.js";
import { groupRows } from "../home.js";
import { allGroupRows, wrongKey } from "./all-groups.js";
import { guideLink } from "./links.js";

/** @returns {import("../../section.js").Screen} */
export function start() {
  const everyGroup = allGroupRows();
  const saved = everyGroup ?? groupRows();
  const steps = ["name", "invite", "play"].map((step) => h("li", null, t(`lead.start.step.${step}`)));
  const body = [
    h("div.welcome", null, heading(t("lead.start.title")), h("p", null, t("lead.start.subtitle"))),
    wrongKey(),
    saved.length > 0 && h("ul.saved.groups", { "aria-label": t("groups") }, saved),
    form(
      ".panel",
      ({ title = "" }) => create(title),
      h("h2", null, t("lead.start.new")),
      h("ol.rules", null, steps),
      field(t("lead.title"), { name: "title", maxlength: 60, placeholder: t("lead.title.example") }),
      h("button.button.primary", null, t("lead.start.create")),
      state.info?.durable === false && h("p.hint", null, t("lead.start.not_durable")),
    ),
    !everyGroup && !saved.length && h("p.hint", null, t("lead.start.missing")),
    h("p.other-ways", null, guideLink(), link(".button.small", "", t("lead.start.just_play"))),
  ];
  return { name: "group-start", title: t("groups.start"), body };
}
