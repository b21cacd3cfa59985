/** @file The dialogs in which the leader says who is at the real boards, and changes who meets whom. */

import { send } from "../../net/connection.js";
import { oneLine } from "../../net/identity.js";
import { t } from "../../text.js";
import { VERBATIM, answer, closeDialog, form, h, lineForm, openDialog, tick } from "../../ui.js";
import { memberChoice } from "../club/member-choice.js";
import { byAlphabet, isUnplayed, pairingOf, places } from "../club/pairing.js";
import { here } from "../state.js";

/** @param {number} [number] The contest's. Without one, an absence holds for all. */
export function showAttendance(number) {
  /** @param {string} name */
  const add = (name) => send("add_members", { names: [oneLine(name).trim()] });
  const pairAnew = async () =>
    (await send("undo_stage", { contest: number })) && send("next_stage", { contest: number });
  openDialog(() => {
    const contest = here.group?.onBoards.find((each) => each.number === number);
    const isSwiss = contest?.format === "swiss";
    const takesPart = (/** @type {Wire.Member} */ { id }) =>
      !contest || isSwiss || contest.standings.some(({ member }) => member === id) || !contest.stage;
    const people = here.group?.people.filter(takesPart).sort((a, b) => byAlphabet(a.id, b.id)) ?? [];
    const ticks = people.map(({ id, name, absent }) => {
      const checked = !absent && !contest?.absent?.includes(id);
      /** @param {{ target: HTMLInputElement }} change */
      const onchange = async ({ target }) => {
        if (!(await send("set_absent", { contest: number, member: id, absent: !target.checked })))
          target.checked = checked;
      };
      return h("li", { key: id }, tick(name, { checked, onchange }));
    });
    return [
      t("lead.boards.attendance"),
      h("p", t(`lead.boards.attendance.${!contest ? "before" : isSwiss ? "swiss" : "fixed"}`)),
      h("ul.attendance.tiled", ticks),
      (!contest || isSwiss) &&
        lineForm(t("lead.boards.latecomer"), add, h("button.button", t("lead.boards.add")), {
          ...VERBATIM,
          autocapitalize: "words",
        }),
      isSwiss &&
        contest.stage > 0 &&
        isUnplayed(contest) &&
        answer("", t("lead.boards.anew", { stage: contest.stage }), pairAnew),
      answer(".primary", t("lead.done")),
    ];
  });
}

/** @param {Page.Contest} contest */
export function showSwap(contest) {
  const free = places(pairingOf(contest)).flatMap(({ member, board }) =>
    /\d/.test(board?.result ?? "") ? [] : member,
  );
  /** @param {Record<string, string>} values */
  const swap = async ({ a, b }) =>
    (await send("swap_members", { contest: contest.number, a: Number(a), b: Number(b) })) && closeDialog();
  openDialog(() => [
    t("lead.boards.swap"),
    form(
      ".stack",
      swap,
      h("p", t("lead.boards.swap.why")),
      ["a", "b"].map((name) =>
        memberChoice(t(`lead.boards.swap.${name}`), free, undefined, { name, required: true }),
      ),
      h("button.button.primary", t("lead.boards.swap.yes")),
    ),
  ]);
}
