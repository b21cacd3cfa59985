/** @file A contest on real boards as its leader runs it: a tap for each result, and then the next stage. */

import { send } from "../../net/connection.js";
import { t } from "../../text.js";
import { answer, askFirst, button, buttons, folded, h, link, openDialog } from "../../ui.js";
import { RESULTS, isUnplayed, piece } from "../club/pairing.js";
import { seasonLink } from "../club/season.js";
import { sheets, shown } from "../club/sheets.js";
import { contestName, groupPath, nameOf } from "../state.js";
import { showAttendance, showSwap } from "./by-hand.js";
import { codeFelt } from "./invite.js";
import { downloads } from "./report.js";
import { showPassLead } from "./second-device.js";
import { groupSwitch } from "./settings.js";

/** @import { Board, Pairing } from "../club/pairing.js" */

const PLAYED = /** @type {const} */ (["1-0", "1/2", "0-1"]);

/**
 * @param {Page.Group} group
 * @param {Page.Contest} contest
 */
export function onBoards(group, contest) {
  const { number, over, stage } = contest;
  const end = () => send("end_contest", { contest: number });
  const undo = () => send("undo_stage", { contest: number });
  const changes = !over && [
    stage > 0 && button(".small", t("lead.boards.swap"), () => showSwap(contest)),
    stage > 0 &&
      isUnplayed(contest) &&
      button(".small", t("lead.boards.undo"), () => askFirst("lead.boards.undo", undo, { stage })),
    button(".small", t("lead.boards.end"), () =>
      askFirst("lead.boards.end", end, { name: contestName(contest) }),
    ),
  ];
  const another = link(over ? ".button.primary" : ".button.small", groupPath("new"), t("lead.new"));
  const links = buttons(changes, another, seasonLink());
  return [
    over && h("div.not-printed", links),
    h(
      "div.stack",
      sheets(group, contest, (pairing) => entry(contest, pairing)),
      !over && nextStep(contest),
    ),
    h("div.panel.not-printed", !over && folded(t("lead.new.more"), links), downloads(contest)),
  ];
}

/** @param {Page.Contest} contest It keeps its size, so that no board moves under a finger. */
function nextStep(contest) {
  const { number, stage, stages, tables } = contest;
  const count = tables.filter(({ result }) => !result).length;
  const next = stage < stages ? t("lead.boards.next", { stage: stage + 1 }) : t("lead.boards.finish");
  const act = () =>
    count
      ? Object.assign(shown(contest), { sheet: "club.pairings", stage })
      : send("next_stage", { contest: number });
  return h(
    "div.next-step.not-printed",
    button("", t("lead.boards.attendance"), () => showAttendance(number)),
    button(count ? "" : ".primary", count ? t("lead.boards.missing", { count }) : next, act, {
      "aria-live": "polite",
      "aria-disabled": count > 0,
    }),
  );
}

/**
 * @param {Page.Contest} contest
 * @param {Pairing} pairing
 */
function entry(contest, { stage, boards }) {
  const rows = boards.map((board) => {
    const { number, white, black, result } = board;
    /** @param {Wire.BoardResult | null} result A second tap says the same again, and so takes nothing back. */
    const enter = (result) => send("set_result", { contest: contest.number, stage, table: number, result });
    const forfeit = result && !PLAYED.some((played) => played === result) && RESULTS[result];
    const more = () => showBoard(contest, stage, board, enter);
    return h(
      "li",
      { key: `${stage} ${number}`, is: { open: !result } },
      h("b.number", number),
      h("p.noted", h("span", piece("white"), nameOf(white)), h("span", piece("black"), nameOf(black))),
      h(
        "div.even.tight",
        { role: "group", "aria-label": boardName(board) },
        PLAYED.map((each) =>
          button("", RESULTS[each], () => enter(each), { "aria-pressed": each === result }),
        ),
        button("", forfeit || "…", more, {
          "aria-label": `${forfeit || ""} ${t("lead.boards.more")}`.trim(),
          is: { forfeit },
        }),
      ),
    );
  });
  return h("ol.result-entry.not-printed", rows);
}

/** @param {Board} board */
const boardName = ({ number, white, black }) =>
  `${t("club.board_number", { number })}: ${nameOf(white)} – ${nameOf(black)}`;

/**
 * @param {Page.Contest} contest
 * @param {number} stage
 * @param {Board} board
 * @param {(result: Wire.BoardResult | null) => unknown} enter
 */
function showBoard(contest, stage, board, enter) {
  const { white, black, result } = board;
  const isCurrent = stage === contest.stage && !contest.over;
  const turn = () => send("swap_members", { contest: contest.number, a: white, b: black });
  openDialog(() => [
    boardName(board),
    answer("", t("lead.boards.no_show", { name: nameOf(black) }), () => enter("+-")),
    answer("", t("lead.boards.no_show", { name: nameOf(white) }), () => enter("-+")),
    answer("", t("lead.boards.neither"), () => enter("--")),
    isCurrent &&
      (result
        ? answer("", t("lead.boards.clear"), () => enter(null))
        : answer("", t("lead.boards.colours"), turn)),
  ]);
}

/** @param {Page.Group} group How the players find their boards, and how the leader gets away from her laptop. */
export function besideBoards(group) {
  return [
    codeFelt(group, t("lead.boards.phones")),
    h(
      "div.panel",
      folded(
        t("lead.boards.between"),
        h("p", t(group.public ? "lead.boards.public" : "lead.boards.not_public")),
        groupSwitch(group, "public"),
      ),
      buttons(button(".small.quiet", t("lead.boards.own_phone"), () => showPassLead(group))),
    ),
  ];
}
