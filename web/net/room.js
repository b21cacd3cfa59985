/** @file The room on show, be it a single one or a group's table: its snapshots, its chat, and moves in it. */

import { currentPath, go, route } from "../route.js";
import { state, update } from "../state.js";
import { reconnected, request } from "./connection.js";
import { attempt, refusedAs } from "./refusal.js";

const CHAT_LINES = 200;
const JUST_SAID_MS = 5000;

let linesSeen = 0;

/**
 * Takes snapshots and chat, and ignores all else. A snapshot of another room replaces the one on show.
 * @param {Wire.News} news
 */
export function receiveInRoom(news) {
  if (news.type === "room") showRoom(news);
  if (news.type === "chat") hear(news);
  if (news.type === "recent_chat") update({ chat: news.lines.map(numbered) });
}

export function clearRoom() {
  update({
    room: null,
    deadline: null,
    chat: [],
    justSaid: null,
    lapses: {},
    missedRound: 0,
    unwatchable: false,
  });
}

/**
 * Answers the newest snapshot.
 * @param {Wire.Fields} action
 * @param {Scene.Position} [position] Where it was chosen, which may take its moves itself.
 * @returns {Promise<boolean>} Whether the move was made.
 */
export async function move(action, position) {
  if (position?.move) return (await position.move(action)) !== false;
  const fields = { room: state.room?.code, turn: state.room?.turn, action };
  return attempt(async () => {
    for (let again = false; ; again = true) {
      try {
        return await request("move", fields);
      } catch (error) {
        if (again && refusedAs(error, "stale_turn", "wrong_status")) return;
        if (!refusedAs(error, "unanswered")) throw error;
      }
      // It may have arrived. Sending it again is safe, since it names its turn.
      await reconnected();
      if (!state.room?.you || state.room.code !== fields.room) return;
    }
  });
}

/** @param {Wire.Chat} line */
function hear(line) {
  update({ chat: [...state.chat.slice(1 - CHAT_LINES), numbered(line)], justSaid: line });
  setTimeout(() => state.justSaid === line && update({ justSaid: null }), JUST_SAID_MS);
}

/** @param {Wire.Chat} line */
function numbered(line) {
  return { ...line, number: ++linesSeen };
}

/** @param {Wire.Snapshot} room */
function showRoom(room) {
  const before = state.room;
  if (before && before.code !== room.code) clearRoom();
  const lapses = before?.round === room.round ? { ...state.lapses } : {};
  for (const { seat, stand_in: cause } of room.recent ?? []) lapses[seat] = cause ?? "";
  // Nobody should miss a new round over the replay of the last.
  if (room.you && room.status === "playing" && route.page === "replay")
    go(currentPath().replace(/#.*/, ""), true);
  const deadline = typeof room.clock_ms === "number" ? Date.now() + room.clock_ms : null;
  update({ room, roomAt: Date.now(), deadline, lapses, unwatchable: false });
}
