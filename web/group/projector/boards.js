/** @file Real boards on the projector: which contest it follows, and the lists in which to find one's board. */

import { route } from "../../route.js";
import { t } from "../../text.js";
import { h } from "../../ui.js";
import { contestOf } from "../club/asking.js";
import { RESULTS, piece, places } from "../club/pairing.js";
import { nameOf } from "../state.js";

/** @import { Pairing } from "../club/pairing.js" */

/** @type {Map<number, string>} The boards of each open contest, as they were last seen. */
const seen = new Map();
let followed = 0;

/**
 * The contest in which the leader has last done something, and at first the one that the URL names.
 * @param {Page.Group} group
 */
export function followedOnBoards(group) {
  const isFirstSight = !seen.size;
  for (const { number, stage, tables } of group.onBoards) {
    const boards = JSON.stringify([stage, tables]);
    if (seen.get(number) !== boards) followed = number;
    seen.set(number, boards);
  }
  if (isFirstSight && route.page === "contest") followed = Number(route.subject);
  if (group.running) followed = 0;
  return followed && !group.closed ? contestOf(group, followed) : null;
}

/** @param {Pairing} pairing */
export function boardLines({ boards, byes }) {
  const lines = boards.map(({ number, white, black, result }) =>
    h(
      "li",
      h("span.golden", number),
      h("b", piece("white"), nameOf(white)),
      h("span.score", result ? RESULTS[result] : "–"),
      h("b", piece("black"), nameOf(black)),
    ),
  );
  return [
    ...lines,
    ...byes.map((member) => h("li", h("span"), h("b", nameOf(member)), h("i", t("club.bye")))),
  ];
}

/** @param {Pairing} pairing */
export function nameLines(pairing) {
  return places(pairing).map(({ member, board, colour }) =>
    h(
      "li",
      h("b", nameOf(member)),
      board && colour ? [h("span.score", board.number), piece(colour)] : h("i", t("club.bye")),
    ),
  );
}
