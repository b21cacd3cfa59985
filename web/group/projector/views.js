/** @file What the projector can show. Each view fills the screen, and a long list becomes several. */

import { publicLink } from "../../route.js";
import { address, qrCode, tiles } from "../../screens/invitation.js";
import { state } from "../../state.js";
import { t } from "../../text.js";
import { h, parts, rankBadge } from "../../ui.js";
import { podium, seated, tableCard } from "../lists.js";
import { nameOf, racers, scoreWriter } from "../state.js";
import { crossTable } from "./cross-table.js";
import { fitted } from "./fit.js";
import { playback } from "./playback.js";
import { sharedQuestion } from "./question.js";
import { liveTable } from "./table.js";

/** @typedef {{ name: string, draw: () => Page.Child }} View Its name is a key of the catalogue. */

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
  if (contest.noResult) return [];
  if (question) return [{ name: `game.${contest.setup.kind}`, draw: () => sharedQuestion(question) }];
  const live = liveTable();
  if (live) return live;
  const bestOnly = contest.race && !programs;
  const crossed =
    contest.format === "league" && contest.seats === 2 && standings.length <= LARGEST_CROSS_TABLE;
  const beside = () => programs && !contest.race && playback();
  const ranks = paged("contest.standings", standings.length ? standings : null, NAMES_AT_ONCE, (some) => [
    beside(),
    pane(t(bestOnly ? "contest.best" : "contest.standings"), rankList(some, standings)),
  ]);
  const crosses = (crossed ? parts(standings, CROSS_ROWS_AT_ONCE) : []).flatMap((rows) =>
    paged("contest.cross_table", standings, CROSS_COLUMNS_AT_ONCE, (columns) => [
      beside(),
      pane(t("contest.cross_table"), crossTable(rows, columns, standings)),
    ]),
  );
  if (status === "finished") {
    const overall = contest.number > 1 && group.overall.length ? group.overall : null;
    return [
      {
        name: "contest.podium",
        draw: () => h("div.felt", fitted("podium", podium(standings))),
      },
      ...(bestOnly ? [] : ranks),
      ...crosses,
      ...paged("contest.overall", overall, NAMES_AT_ONCE, (some) =>
        pane(t("contest.overall"), rankList(some, group.overall)),
      ),
    ];
  }
  if (programs && !contest.race) return crossed ? crosses : ranks;
  const tables = contest.race ? raceViews(contest) : tableViews(contest);
  if ((contest.race ? contest.tables : standings).length > SMALL_FIELD)
    return [...tables, ...ranks, ...crosses];
  const both = [...tables, ...(crossed ? crosses : ranks)];
  return [{ name: "contest.standings", draw: () => both.map(({ draw }) => draw()) }];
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
 * @param {Wire.Ranked[]} rows
 * @param {Wire.Ranked[]} all The list that they are a part of.
 */
function rankList(rows, all) {
  const scoreText = scoreWriter(all);
  const lines = rows.map((row) =>
    h("li", rankBadge(row), h("b", nameOf(row.member)), h("span.score", scoreText(row.score))),
  );
  return h("ol.columns.ranks.rows", lines);
}

/**
 * @param {string} title
 * @param {Page.Sketch} content
 */
function pane(title, content) {
  return h("section.panel.pane", h("h2", title), fitted(content.props.class, content));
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
