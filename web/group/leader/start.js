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
  const steps = ["name", "invite", "play"].map((step) => h("li", t(`lead.start.step.${step}`)));
  const body = [
    h("div.welcome", heading(t("lead.start.title")), h("p", t("lead.start.subtitle"))),
    wrongKey(),
    saved.length > 0 && h("ul.saved.groups", { "aria-label": t("groups") }, saved),
    form(
      ".panel",
      ({ title = "" }) => create(title),
      h("h2", t("lead.start.new")),
      h("ol.rules", steps),
      field(t("lead.title"), { name: "title", maxlength: 60, placeholder: t("lead.title.example") }),
      h("button.button.primary", t("lead.start.create")),
      state.info?.durable === false && h("p.hint", t("lead.start.not_durable")),
    ),
    !everyGroup && !saved.length && h("p.hint", t("lead.start.missing")),
    h("p.other-ways", guideLink(), link(".button.small", "", t("lead.start.just_play"))),
  ];
  return { name: "group-start", title: t("groups.start"), body };
}
