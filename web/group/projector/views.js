/** @file What the projector can show. Each view fills the screen, and a long list becomes several. */

import { publicLink } from "../../route.js";
import { address, qrCode, tiles } from "../../screens/invitation.js";
import { state } from "../../state.js";
import { dotted, t } from "../../text.js";
import { h, parts, rankBadge } from "../../ui.js";
import { bracketScreens } from "../club/bracket.js";
import { crossTable, hasCrossTable, isByOpponent } from "../club/cross-table.js";
import { isUnplayed, pairingOf } from "../club/pairing.js";
import { isDecidedByTiebreak, podium, remarks, seated, tableCard, tiebreakName } from "../club/lists.js";
import { nameOf, racers, scoreWriter } from "../state.js";
import { boardLines, nameLines } from "./boards.js";
import { fitted } from "./fit.js";
import { playback } from "./playback.js";
import { sharedQuestion } from "./question.js";
import { liveTable } from "./table.js";

/**
 * @typedef {{ name: string, draw: () => Page.Child, waits?: boolean }} View Its name is a key of the catalogue.
 *   One that waits is shown only when it is picked.
 */

/** As many names as can be read from the back: in columns, and along each side of a cross-table. */
const NAMES_AT_ONCE = 48;
const CROSS_ROWS_AT_ONCE = 21;
const CROSS_COLUMNS_AT_ONCE = 24;

/** With no more members than this, the tables fit beside the standings. */
const SMALL_FIELD = 10;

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
  const live = liveTable();
  if (live) return live;
  const bestOnly = contest.race && !programs;
  const crossed = isByOpponent(contest) && standings.length <= LARGEST_CROSS_TABLE;
  const beside = () => programs && !contest.race && playback();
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
  const brackets = (contest.bracket ? bracketScreens(contest.bracket) : []).map((screen) => ({
    name: "club.bracket",
    draw: () => pane(t("club.bracket"), screen),
  }));
  if (status === "finished") {
    const overall = contest.number > 1 && group.overall.length ? group.overall : null;
    return [
      {
        name: "contest.podium",
        draw: () => h("div.felt", fitted("podium", podium(standings))),
      },
      ...(bestOnly ? [] : ranks),
      ...brackets,
      ...crosses,
      ...stages,
      ...paged("contest.overall", overall, NAMES_AT_ONCE, (some) =>
        rankPane(t("contest.overall"), some, group.overall),
      ),
    ];
  }
  if (contest.boards) {
    const scores = contest.bracket ? brackets : [...ranks, ...waiting(crosses), ...stages];
    // While everyone looks for their board, nothing takes its place.
    const isSeating = !contest.bracket && isUnplayed(contest);
    return [...boardViews(contest), ...(isSeating ? waiting(scores) : scores)];
  }
  // Everyone's device takes them to their table.
  if (contest.bracket) return [...brackets, ...waiting(tableViews(contest))];
  if (programs && !contest.race) return crossed ? crosses : ranks;
  const tables = contest.race ? raceViews(contest) : tableViews(contest);
  if ((contest.race ? contest.tables : standings).length > SMALL_FIELD)
    return [...tables, ...ranks, ...crosses, ...stages];
  const both = [...tables, ...(crossed ? crosses : ranks)];
  return [{ name: "contest.standings", draw: () => both.map(({ draw }) => draw()) }, ...stages];
}

/** @param {View[]} views */
const waiting = (views) => views.map((view) => ({ ...view, waits: true }));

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
 */
function rankPane(title, rows, all, contest) {
  const name = tiebreakName(contest);
  const tied = name ? rows.filter((row) => isDecidedByTiebreak(row, all)) : [];
  const scoreText = scoreWriter(all);
  const tiebreakText = scoreWriter(tied.map(({ tiebreak = 0 }) => ({ score: tiebreak })));
  const lines = rows.map((row) =>
    h(
      "li",
      rankBadge(row),
      h("b", nameOf(row.member), row.left && h("small", ` ${t("club.left")}`)),
      tied.includes(row) && h("small.tiebreak", `(${tiebreakText(row.tiebreak ?? 0)})`),
      h("span.score", scoreText(row.score)),
    ),
  );
  const notes = [tied.length > 0 && t("club.tiebreak.in_brackets", { name }), ...remarks(contest)];
  return pane(title, h("ol.columns.ranks.rows", lines), notes);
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
