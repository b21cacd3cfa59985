/** @file What the home page shows of groups: those of this browser, and the way to a new one. */

import { t } from "../text.js";
import { link } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { savedRow } from "../ui/lists.js";
import { icon } from "../ui/pictures.js";
import { recentGroups } from "./saved.js";

export function groupsOnHome() {
  const offer = h(
    "li.panel",
    h("div.emblem", icon("people")),
    h("p", h("b", t("groups.offer")), h("br"), t("groups.offer.why")),
    link(".button.primary", "g", t("groups.start")),
  );
  return h("ul.saved.groups", { "aria-label": t("groups") }, groupRows(), offer);
}

export function groupRows() {
  return recentGroups().map(({ code, title, leader, name = "" }) =>
    savedRow(
      h("div.emblem", icon(leader ? "crown" : "people")),
      { name: title ?? t("groups.untitled"), code },
      link(".button.primary", `g/${code}`, leader ? t("groups.lead") : t("saved.carry_on", { name })),
    ),
  );
}
