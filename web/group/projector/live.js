/** @file Which tables of a contest of people are shown live: those of the best, each until it has finished. */

import { plaqueRow } from "../../screens/players.js";
import { roundOf } from "../../screens/round.js";
import { dotted, t } from "../../text.js";
import { board } from "./board.js";
import { Feed } from "./feed.js";

/** How long a table stays after its last move. The break between two stages is longer. */
const LINGER_MS = 4000;

/** @type {{ feed: Feed, playedAt: number }[]} From left to right. */
let slots = [];

/** @param {Page.Contest} contest As many as can be read from the back. */
const mostBoards = ({ setup, seats }) => (setup.script ? 1 : seats > 2 ? 2 : 3);

/** @param {Page.Group | null} group Null hangs up. */
export function followTables(group) {
  const contest = group?.running;
  // A race's tables would give its answers away, and programs are too quick to watch.
  if (!contest || contest.race || contest.programs) return keep([]);
  const now = performance.now();
  const open = bestFirst(contest.tables, contest).flatMap(({ room, finished }) => (!finished && room) || []);
  const unwatched = open.filter((code) => !slots.some(({ feed }) => feed.code === code));
  const next = () =>
    unwatched.splice(0, 1).map((code) => ({ feed: new Feed(group.code, code), playedAt: now }));
  const kept = slots.flatMap((slot) => {
    if (open.includes(slot.feed.code)) return { ...slot, playedAt: now };
    if (!contest.tables.some(({ room }) => room === slot.feed.code)) return [];
    // With no table to take its place it stays, so that the other boards do not move.
    return now - slot.playedAt < LINGER_MS || (open.length && !unwatched.length) ? slot : next();
  });
  while (kept.length < mostBoards(contest) && unwatched.length) kept.push(...next());
  keep(kept);
}

/** @param {typeof slots} kept */
function keep(kept) {
  for (const { feed } of slots) if (!kept.some((slot) => slot.feed === feed)) feed.close();
  slots = kept;
}

/**
 * By the best of their members.
 * @template {{ members: number[] }} Table
 * @param {Table[]} tables
 * @param {Page.Contest} contest
 */
export function bestFirst(tables, { standings }) {
  const places = new Map(standings.map(({ member, rank }) => [member, rank]));
  /** @param {Table} table */
  const best = ({ members }) => Math.min(...members.map((member) => places.get(member) ?? places.size + 1));
  return [...tables].sort((a, b) => best(a) - best(b));
}

export const isLive = () => slots.length > 0;

/** @param {Page.Contest} contest */
export function liveBoards({ tables, rounds }) {
  return slots.flatMap(({ feed: { room } }) => {
    if (!room?.scene) return [];
    const { position, finished, headline, caption } = roundOf(room);
    const number = tables.findIndex((table) => table.room === room.code) + 1;
    const title = dotted(
      t("projector.table", { number }),
      rounds > 1 && t("contest.round_of", { round: room.round, rounds }),
    );
    const players = plaqueRow(room, position.names);
    const told = (!finished && caption) || headline;
    return board({ title, kind: room.kind, position, players, caption: told, ended: finished }, ".live");
  });
}
