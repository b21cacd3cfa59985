/** @file The form for a contest on real boards: a format, and the names of those who are here. */

import { oneLine } from "../../net/identity.js";
import { t } from "../../text.js";
import { button, buttons, choice, field, form, h, icon, ignoreEnter, numberField } from "../../ui.js";
import { perGroup } from "../kept.js";
import { showAttendance } from "./by-hand.js";
import { showClassList } from "./class-list.js";
import { usualStages } from "./duration.js";

const FORMATS = ["swiss", "league", "knockout"];

const choices = perGroup(() => ({ format: "swiss" }));

/**
 * @param {Page.Group} group
 * @param {Page.Child} top What the form begins with.
 * @param {(fields: Wire.Fields) => unknown} start
 */
export function newOnBoards(group, top, start) {
  const chosen = choices();
  const players = group.people.filter(({ absent }) => !absent).length;
  const addNames = () => showClassList("lead.boards.names");
  const attendance =
    group.people.length > 1 && button(".small", t("lead.boards.attendance"), () => showAttendance());
  if (players < 2)
    return form(
      ".panel",
      addNames,
      top,
      h("p", t("lead.boards.names.why")),
      h("button.button.primary.large", t("lead.boards.names")),
      attendance,
    );
  /** @param {string} format */
  const label = (format) => [
    h("b.key-line", t(`contest.${format}`)),
    h("span", t(`lead.format.${format}`)),
    h("small", t("lead.new.stages_for", { count: usualStages(format, players, 2), players })),
  ];
  const formats = { name: "format", values: FORMATS, chosen: chosen.format, label };
  /** @param {Record<string, string>} values */
  const submit = ({ title = "", stages }) =>
    start({
      format: chosen.format,
      boards: true,
      title: oneLine(title).trim() || undefined,
      stages: Number(stages) || undefined,
    });
  return form(
    ".panel",
    submit,
    top,
    h(
      "div.card-choice",
      choice(t("lead.new.format"), formats, (format) => (chosen.format = format)),
    ),
    h(
      "div.options.pair",
      field(t("lead.new.name"), {
        name: "title",
        maxlength: 60,
        placeholder: t("name.optional"),
        onkeydown: ignoreEnter,
      }),
      chosen.format === "swiss" &&
        numberField(t("lead.new.stages"), "stages", [1, 50], {
          placeholder: usualStages("swiss", players, 2),
        }),
    ),
    h("p", t("lead.new.field", { count: players })),
    buttons(button(".small", t("lead.boards.names"), addNames), attendance),
    h(
      "div.wrapping.decision",
      h("button.button.primary.large", icon("play"), t("lead.boards.next", { stage: 1 })),
    ),
    h("p.hint", t(chosen.format === "swiss" ? "lead.boards.who.swiss" : "lead.boards.who.fixed")),
  );
}
