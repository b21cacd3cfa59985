/** @file What the projector can show. Each view fills the screen, and a long list becomes several. */

import { publicLink } from "../../route.js";
import { address, qrCode, tiles } from "../../screens/invitation.js";
import { state } from "../../state.js";
import { dotted, t } from "../../text.js";
import { h, parts, rankBadge } from "../../ui.js";
import { total } from "../club/between.js";
import { bracketScreens } from "../club/bracket.js";
import { crossTable, hasCrossTable, isByOpponent } from "../club/cross-table.js";
import { isUnplayed, pairingOf } from "../club/pairing.js";
import { isDecidedByTiebreak, remarks, seated, tableCard, tiebreakName } from "../club/lists.js";
import { nameOf, racers, scoreWriter } from "../state.js";
import { boardLines, nameLines } from "./boards.js";
import { fitted } from "./fit.js";
import { isLive, liveBoards } from "./live.js";
import { decidingRound, recentRound } from "./playback.js";
import { ceremony, overallLead } from "./podium.js";
import { sharedQuestion } from "./question.js";

/**
 * @typedef {{ name: string, draw: () => Page.Child, waits?: boolean, turns?: number }} View Its name is a key of
 *   the catalogue. One that waits is shown only when it is picked. One with several turns stays that much longer.
 */

/** As many names as can be read from the back: in columns, and along each side of a cross-table. */
const NAMES_AT_ONCE = 48;
const CROSS_ROWS_AT_ONCE = 21;
const CROSS_COLUMNS_AT_ONCE = 24;

/** With no more members than this, the tables fit beside the standings. */
const SMALL_FIELD = 10;

/** As many as fit below the live boards. */
const TOP = 12;

/** Six views. With nine, nobody would wait for their own. */
const LARGEST_CROSS_TABLE = 2 * CROSS_COLUMNS_AT_ONCE;

/**
 * How to get in, and who is.
 * @param {Page.Group} group
 */
export function welcome(group) {
  const members = group.people;
  const count = members.filter(({ online }) => online).length;
  const invitation = h(
    "div.felt.way-in",
    qrCode(publicLink(`g/${group.code}`)),
    h("p", t("projector.how")),
    address(),
    tiles(group.code),
    state.info?.password && h("p", t("projector.password")),
  );
  return paged("projector.welcome", members, NAMES_AT_ONCE, (some) => {
    const names = some.map(({ id, name, online }) => h("li", { key: id, is: { away: !online } }, name));
    const present = group.closed
      ? h("section.panel.pane", h("h2", t("projector.closed")))
      : pane(t("group.online", { count }), h("ul.columns.names", names));
    return [invitation, present];
  });
}

/**
 * @param {Page.Group} group
 * @param {Page.Contest} contest
 * @returns {View[]}
 */
export function contestViews(group, contest) {
  const { standings, status, programs, question } = contest;
  if (contest.noResult || !contest.stage) return [];
  if (question) return [{ name: `game.${contest.setup.kind}`, draw: () => sharedQuestion(question) }];
  const bestOnly = contest.race && !programs;
  const crossed = isByOpponent(contest) && standings.length <= LARGEST_CROSS_TABLE;
  const beside = () => programs && !contest.race && recentRound(contest);
  const ranks = paged("contest.standings", standings.length ? standings : null, NAMES_AT_ONCE, (some) => [
    beside(),
    rankPane(t(bestOnly ? "contest.best" : "contest.standings"), some, standings, contest),
  ]);
  const crosses = (crossed ? parts(standings, CROSS_ROWS_AT_ONCE) : []).flatMap((rows) =>
    paged("contest.cross_table", standings, CROSS_COLUMNS_AT_ONCE, (columns) => [
      beside(),
      pane(t("contest.cross_table"), crossTable(contest, rows, columns), remarks(contest)),
    ]),
  );
  const byStage = hasCrossTable(contest) && !isByOpponent(contest) && !programs ? standings : null;
  const stages = waiting(
    paged("contest.cross_table", byStage, CROSS_ROWS_AT_ONCE, (rows) =>
      pane(t("contest.cross_table"), crossTable(contest, rows)),
    ),
  );
  // Beside a round, there is room for one level and the next.
  const isBesideRound = programs && !contest.over;
  const levels = isBesideRound ? contest.bracket?.slice(0, contest.stage + 1).slice(-2) : contest.bracket;
  const brackets = (levels ? bracketScreens(levels) : []).map((screen) => ({
    name: "club.bracket",
    draw: () => [isBesideRound && beside(), pane(t("club.bracket"), screen)],
  }));
  if (status === "finished") {
    const { rows: overall, scope } = total(group);
    const title = `contest.${scope}`;
    const podium = () => [
      ceremony(standings, null, overallLead(overall, scope)),
      !contest.race && !contest.boards && decidingRound(contest),
    ];
    const isFew = overall.length <= TOP;
    const totals = paged(title, overall.length ? overall : null, NAMES_AT_ONCE, (some) => [
      isFew && ceremony(overall, h("h2", t(title))),
      rankPane(t(isFew ? "contest.standings" : title), some, overall),
    ]);
    const rest = [...(bestOnly ? [] : ranks), ...brackets, ...crosses, ...stages];
    return [{ name: "contest.podium", draw: podium, turns: 2 }, ...totals, ...rest];
  }
  if (contest.boards) {
    const scores = contest.bracket ? brackets : [...ranks, ...waiting(crosses), ...stages];
    // While everyone looks for their board, nothing takes its place.
    const isSeating = !contest.bracket && isUnplayed(contest);
    return [...boardViews(contest), ...(isSeating ? waiting(scores) : scores)];
  }
  if (programs && !contest.race) return contest.bracket ? brackets : [...ranks, ...waiting(crosses)];
  const tables = contest.race ? raceViews(contest) : tableViews(contest);
  // Everyone's device takes them to their table.
  if (isLive()) {
    const scores = contest.bracket ? brackets : ranks;
    const inTurn = contest.bracket ? contest.tables.length > 1 : standings.length > TOP;
    const rest = waiting([...tables, ...crosses, ...stages]);
    return [liveView(contest), ...(inTurn ? scores : waiting(scores)), ...rest];
  }
  if (contest.bracket) return [...brackets, ...waiting(tables)];
  if ((contest.race ? contest.tables : standings).length > SMALL_FIELD)
    return [...tables, ...ranks, ...crosses, ...stages];
  const both = [...tables, ...(crossed ? crosses : ranks)];
  return [{ name: "contest.standings", draw: () => both.map(({ draw }) => draw()) }, ...stages];
}

/** @param {View[]} views */
const waiting = (views) => views.map((view) => ({ ...view, waits: true }));

/**
 * @param {Page.Contest} contest
 * @returns {View}
 */
function liveView(contest) {
  const { standings, tables } = contest;
  const draw = () => {
    const boards = liveBoards(contest);
    const title = standings.length > TOP ? t("projector.top", { count: TOP }) : t("contest.standings");
    // A script's only table has the whole class at it, and its own scores.
    const isWholeClass = contest.setup.script && tables.length === 1;
    const alone = boards.length > 0 && (contest.bracket || isWholeClass || !contest.roundsPlayed);
    return h(
      "div.arena",
      { is: { several: boards.length > 1 } },
      boards.length > 0 && h("div.boards", boards),
      !alone && rankPane(title, standings.slice(0, TOP), standings, contest, false),
    );
  };
  return { name: "projector.live", draw, turns: 4 };
}

/** @param {Page.Contest} contest */
function boardViews(contest) {
  const pairing = pairingOf(contest);
  const byName = paged("club.by_name", nameLines(pairing), NAMES_AT_ONCE, (some) =>
    pane(t("club.by_name"), h("ul.columns.ranks.rows", some)),
  );
  const byBoard = paged("club.pairings", boardLines(pairing), NAMES_AT_ONCE / 2, (some) =>
    pane(t("club.pairings"), h("ol.columns.ranks.pairings", some)),
  );
  return [...byBoard, ...waiting(byName)];
}

/**
 * The tables of this stage or, in a break, of the next.
 * @param {Page.Contest} contest
 */
function tableViews(contest) {
  const coming = contest.status === "break" && contest.next.length > 0;
  const cards = coming
    ? contest.next.map((members) => h("li", h("div.table-card.on-felt", seated(members))))
    : contest.tables.map((table) => tableCard(table, contest));
  const title = t(coming ? "contest.next_tables" : "contest.tables");
  return paged("contest.tables", cards, NAMES_AT_ONCE / contest.seats, (some) =>
    pane(title, h("ul.columns.tables.tiled", some)),
  );
}

/**
 * How far each has come, and not how well. In the order of the class list, so that each pupil's bar stays where they have found it.
 * @param {Page.Contest} contest
 */
function raceViews(contest) {
  const { rounds } = contest;
  const all = racers(contest).sort((a, b) => a.member - b.member);
  const lanes = all.map(({ member, played }) =>
    h(
      "li",
      { key: member },
      h("span.score", { is: { golden: played >= rounds } }, played),
      h("span.lane", {
        role: "img",
        "aria-label": t("projector.lane", { played, rounds }),
        vars: { played: played / rounds },
      }),
      h("b", nameOf(member)),
    ),
  );
  return paged("projector.progress", lanes, NAMES_AT_ONCE, (some) =>
    pane(t("projector.played_of", { rounds }), h("ul.columns.ranks.rows", some)),
  );
}

/**
 * @param {string} title
 * @param {(Wire.Ranked & Partial<Wire.ContestStanding>)[]} rows
 * @param {(Wire.Ranked & Partial<Wire.ContestStanding>)[]} all The list that they are a part of.
 * @param {Page.Contest} [contest] None for the sum of all contests.
 * @param {boolean} explained Whether there is room for tie-breaks and remarks.
 */
function rankPane(title, rows, all, contest, explained = true) {
  const name = explained && tiebreakName(contest);
  const tied = name ? rows.filter((row) => isDecidedByTiebreak(row, all)) : [];
  const scoreText = scoreWriter(all);
  const tiebreakText = scoreWriter(tied.map(({ tiebreak = 0 }) => ({ score: tiebreak })));
  const best = Math.max(...all.map(({ score }) => score)) || 1;
  // A row is a piece, so that it flies to its new place.
  const lines = rows.map((row, place) =>
    h(
      "li",
      {
        key: `${row.member} ${place}`,
        "data-piece": `rank ${row.member}`,
        vars: { share: row.score / best },
      },
      rankBadge(row),
      h("b", nameOf(row.member), row.left && h("small", ` ${t("club.left")}`)),
      tied.includes(row) && h("small.tiebreak", `(${tiebreakText(row.tiebreak ?? 0)})`),
      h("span.score", scoreText(row.score)),
    ),
  );
  const notes = [name && tied.length > 0 && t("club.tiebreak.in_brackets", { name }), ...remarks(contest)];
  return pane(title, h("ol.columns.ranks.rows.scored", lines), explained ? notes : []);
}

/**
 * @param {string} title
 * @param {Page.Sketch} content
 * @param {unknown[]} notes
 */
function pane(title, content, notes = []) {
  const note = dotted(...notes);
  return h("section.panel.pane", h("h2", title), fitted(content.props.class, content), note && h("p", note));
}

/**
 * @template Item
 * @param {string} name
 * @param {Item[] | null} items Null gives no view, and an empty list gives one.
 * @param {number} most
 * @param {(some: Item[]) => Page.Child} draw
 * @returns {View[]}
 */
function paged(name, items, most, draw) {
  return items ? parts(items, most).map((some) => ({ name, draw: () => draw(some) })) : [];
}
