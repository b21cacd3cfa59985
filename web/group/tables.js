/** @file Which table is on show: the member's own, to which the server calls them, or one that the URL names. */

import { request } from "../net/connection.js";
import { Refusal, refusedAs } from "../net/refusal.js";
import { clearRoom, receiveInRoom } from "../net/room.js";
import { go, route } from "../route.js";
import { notify, state } from "../state.js";
import { groupPath, here } from "./state.js";

/** How long a table stays on show after its last move. The break that follows is twice as long. */
const LINGER_MS = 5000;

/** As `performance.now()` counts. */
export const moments = {
  /** @type {number | null} */
  nextRound: null,
  lingerUntil: 0,
};

/** The table that this connection has asked to watch. */
let watched = "";
let justEntered = false;

/** A new connection watches nothing, and the table on show may have ended while there was none. */
export function forgetTables() {
  watched = "";
  justEntered = true;
}

/** @param {Page.Group} group */
export function noteGroup(group) {
  const open = group.running?.tables.some(({ room, finished }) => room === state.room?.code && !finished);
  // A leader who stops playing is told in no other way.
  const unseated = state.room?.you && group.you === null;
  // Practice stays on show until its new table comes, so that the keyboard stays open.
  if ((justEntered && !open && !state.room?.practice) || unseated) clearRoom();
  if (state.room?.together && !group.contest?.question) moments.lingerUntil = 0;
  justEntered = false;
  state.hosted = group.contest?.hosted?.some((member) => member === group.you) ?? false;
}

/** @param {Wire.News} news */
export function receiveAtTable(news) {
  const before = state.room;
  receiveInRoom(news);
  if (news.type !== "room") return;
  const now = performance.now();
  const same = before?.code === news.code;
  moments.nextRound = typeof news.next_ms === "number" ? now + news.next_ms : null;
  if (!same) moments.lingerUntil = 0;
  // A solution stays until it has been read.
  else if (news.status === "finished" && before.status !== "finished")
    moments.lingerUntil = news.result && news.scene?.headline ? Infinity : now + LINGER_MS;
  if (!news.you || same || news.practice) return;
  watched = "";
  state.dialog = null;
  if (news.status === "playing" && route.page) go(groupPath(), true);
}

/**
 * Whether no further round will be played there.
 * @param {Wire.Snapshot} room
 */
export function isOver(room) {
  if (room.status !== "finished" || room.practice) return false;
  const contest = here.group?.running;
  const table = contest?.tables.find((each) => each.room === room.code);
  return !table || table.finished || room.round >= (room.rounds ?? Infinity);
}

/** The member's table, for as long as there is something to see at it. */
export function ownTable() {
  const { room } = state;
  if (room?.practice) return route.page === "practice" ? room : null;
  return room?.you && (!isOver(room) || performance.now() < moments.lingerUntil) ? room : null;
}

/** Starts or stops watching, as the URL says. Watching ends with the table's stage. */
export async function followWatching() {
  const wanted = route.page === "watch" ? route.subject : "";
  const tables = here.group?.contest?.tables;
  if (!tables) return;
  if (wanted && !tables.some(({ room }) => room === wanted)) return go(groupPath(), true);
  if (wanted === watched) return;
  watched = wanted;
  try {
    await (wanted ? request("watch", { room: wanted }) : request("leave"));
    if (!wanted && !state.room?.you) clearRoom();
  } catch (error) {
    if (!wanted || !(error instanceof Refusal) || refusedAs(error, "offline", "unanswered")) throw error;
    watched = "";
    go(groupPath(), true);
    notify(error.sentence);
  }
}
