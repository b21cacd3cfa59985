/** @file Who sits at which real board: by board, by name, and for one member. */

import { dotted, listed, locale, t } from "../../text.js";
import { h, table } from "../../ui.js";
import { contestName, here, memberOf, nameOf, progress } from "../state.js";
import { meetingsOf } from "./asking.js";

/** @typedef {{ number: number, white: number, black: number, result: Wire.BoardResult | null }} Board */
/** @typedef {{ stage: number, boards: Board[], byes: number[] }} Pairing */

/** @type {Record<Wire.BoardResult, string>} */
export const RESULTS = {
  "1-0": "1–0",
  "1/2": "½–½",
  "0-1": "0–1",
  "+-": "+ : −",
  "-+": "− : +",
  "--": "− : −",
};

/** @type {(number: number, members: number[], result?: Wire.BoardResult | null) => Board} */
const board = (number, [white = 0, black = 0], result = null) => ({ number, white, black, result });

/**
 * @param {Page.Contest} contest
 * @returns {Pairing} That of an earlier stage is empty until it has been fetched.
 */
export function pairingOf(contest, stage = contest.stage) {
  const firstLevel = stage === 1 ? (contest.bracket?.[0] ?? []) : [];
  const seeded = firstLevel.flatMap(({ members: [one, other] }) => (one && !other ? one : []));
  if (stage === contest.stage) {
    const boards = contest.tables.map(({ members, result }, index) => board(index + 1, members, result));
    return { stage, boards, byes: seeded.length || !contest.bye ? seeded : [contest.bye] };
  }
  const all = meetingsOf(contest)?.filter((meeting) => meeting.stage === stage) ?? [];
  return {
    stage,
    boards: all.flatMap((each) => (each.members[1] ? board(each.table, each.members, each.entered) : [])),
    byes: [...seeded, ...all.flatMap(({ members }) => (members[1] ? [] : members))],
  };
}

/** @param {Page.Contest} contest Whether nothing has been played in its stage. A forfeit may have been filled in. */
export const isUnplayed = ({ tables }) => tables.every(({ result }) => !/\d/.test(result ?? ""));

/** @param {"white" | "black"} colour */
export const piece = (colour) => h(`i.colour.${colour}`, { role: "img", "aria-label": t(`club.${colour}`) });

/** @param {Pairing} pairing */
export const byeText = ({ byes }) => byes.length > 0 && t("club.byes", { names: listed(byes.map(nameOf)) });

/** @param {Pairing} pairing On paper, a result that is missing leaves room to write it in. */
export function byBoard(pairing) {
  const rows = pairing.boards.map(({ number, white, black, result }) =>
    h(
      "tr",
      { is: { own: [white, black].some((id) => id === here.group?.you) } },
      h("th", { scope: "row" }, number),
      h("td", nameOf(white)),
      h("td.result", result && RESULTS[result]),
      h("td", nameOf(black)),
    ),
  );
  const headings = [t("club.board"), t("club.white"), t("club.result"), t("club.black")];
  return table(".listing.by-board", headings, rows);
}

/**
 * Everyone who has a board or a bye, in the order of the alphabet.
 * @param {Pairing} pairing
 * @returns {{ member: number, board?: Board, colour?: "white" | "black", opponent?: number }[]}
 */
export function places({ boards, byes }) {
  const seated = boards.flatMap((board) => [
    { member: board.white, board, colour: /** @type {const} */ ("white"), opponent: board.black },
    { member: board.black, board, colour: /** @type {const} */ ("black"), opponent: board.white },
  ]);
  const all = [...seated, ...byes.map((member) => ({ member }))].filter(({ member }) => memberOf(member));
  return all.sort((a, b) => byAlphabet(a.member, b.member));
}

/** @type {(one: number, other: number) => number} */
export const byAlphabet = (one, other) => nameOf(one).localeCompare(nameOf(other), locale());

/** @param {Pairing} pairing */
export function byName(pairing) {
  const rows = places(pairing).map(({ member, board, colour, opponent }) =>
    h(
      "tr",
      { is: { own: member === here.group?.you } },
      h("th", { scope: "row" }, nameOf(member)),
      h("td.place", board && colour ? [h("b", board.number), piece(colour), t(`club.${colour}`)] : "–"),
      h("td", opponent ? nameOf(opponent) : t("club.bye")),
    ),
  );
  return table(".listing", [t("leaderboard.name"), t("club.board"), t("club.opponent")], rows);
}

/**
 * Where one member is to sit.
 * @param {Page.Contest} contest
 * @param {number} member
 */
export function ownBoard(contest, member) {
  const place = places(pairingOf(contest)).find((each) => each.member === member);
  const { board, colour, opponent = 0 } = place ?? {};
  const why = place
    ? "bye"
    : !contest.stage
      ? "unpaired"
      : contest.absent?.includes(member)
        ? "absent"
        : "none";
  return h(
    "div.own-board.centred-stack.tight",
    { key: contest.number, role: "status" },
    h("p.hint", dotted(contestName(contest), progress(contest))),
    board && colour
      ? [
          h("b.key-line", t("club.board_number", { number: board.number })),
          h("p", piece(colour), t(`club.own.${colour}`, { name: nameOf(opponent) })),
          board.result && h("p", `${t("club.result")}: ${RESULTS[board.result]}`),
        ]
      : h("p", t(`club.own.${why}`)),
  );
}
