/** @file A visit to a room: getting in, getting back in, what happens there, and leaving. */

import { go, route } from "../route.js";
import { notify, state, update } from "../state.js";
import { browserShelf, tabShelf } from "../storage.js";
import { lookUp, seatName, t } from "../text.js";
import { reconnect, request } from "./link.js";
import { attempt, refusedAs } from "./refusal.js";
import { handOver, hold, ownTicket, rollCall, standUp, tearUp } from "./tickets.js";

/** @import { Fields, Kind, News, Snapshot } from "../wire.js" */
/** @import { Ticket } from "./tickets.js" */

const CHAT_LINES = 200;

/** The room that the connection is in or on its way into, and the token of its seat there. */
let here = { room: "", token: "" };
let entering = false;

/** Each tab has its own name, since it is a player of its own. A new one starts with the last used. */
export function ownName() {
  return tabShelf.get("name") ?? browserShelf.get("name") ?? "";
}

/** @param {string} name */
export function rename(name) {
  tabShelf.set("name", name);
  browserShelf.set("name", name);
}

/** Puts a new connection into the room that the URL names: into this tab's seat, or else as a spectator. */
export async function arrive() {
  const { room } = route;
  here = { room, token: "" };
  if (!room) return;
  const ticket = ownTicket(room);
  try {
    if (!ticket || !(await reclaim(ticket))) await request("watch", { room });
  } catch (error) {
    if (refusedAs(error, "room_full")) return update({ unwatchable: true, room: null });
    if (!refusedAs(error, "no_such_room", "bad_token")) throw error;
    if (ticket) tearUp(ticket.token);
    goHome(error.code === "no_such_room" && (ticket || state.room) ? t("removed.expired") : error.sentence);
  }
}

/**
 * Takes a seat back, unless another open tab holds it.
 * @param {Ticket} ticket
 */
async function reclaim({ room, token }) {
  here.token = token;
  try {
    await request("resume", { room, token, only_if_offline: true });
  } catch (error) {
    if (!refusedAs(error, "seat_in_use")) throw error;
    if ((await rollCall(1500)).has(token)) {
      here.token = "";
      handOver();
      notify(t("error.seat_in_use"));
      return false;
    }
    // No tab owns up, so it is this tab's own old connection, whose death the server has yet to notice.
    await request("resume", { room, token });
  }
  return true;
}

/** The URL has changed. Whoever wanders off from a room keeps their seat, as if they had closed the tab. */
export function followUrl() {
  if (route.room === here.room) return;
  standUp();
  forgetRoom();
  reconnect();
}

/** @param {News} news */
export function hear(news) {
  if (news.type === "room" && news.code === here.room) {
    see(news);
  } else if (news.type === "chat") {
    const number = (state.chat.at(-1)?.number ?? 0) + 1;
    update({ chat: [...state.chat.slice(1 - CHAT_LINES), { ...news, number }] });
  } else if (news.type === "removed") {
    if (news.reason === "replaced") handOver();
    else tearUp(here.token);
    goHome(lookUp(`removed.${news.reason}`) ?? t("removed.unknown"));
  }
}

/** @param {Snapshot} room */
function see(room) {
  if (room.you && state.info) {
    const name = seatName(room, room.you);
    hold({ ...here, server: state.info.server, kind: room.kind, name }, room.status === "finished");
    // Nobody should miss a new round over the replay of the last.
    if (route.page === "replay" && room.status === "playing") go(`r/${room.code}`, true);
  }
  const deadline = typeof room.clock_ms === "number" ? performance.now() + room.clock_ms : null;
  update({ room, deadline, unwatchable: false });
}

/**
 * @param {"create" | "join" | "quick"} type
 * @param {Fields} fields
 */
async function sitDown(type, fields) {
  const { room, token } = await request(type, { ...fields, name: ownName() });
  here = { room, token };
  go(`r/${room}`, route.room === room);
}

/**
 * Makes one try at getting a seat, however often its button is tapped meanwhile.
 * @param {() => Promise<unknown>} steps
 */
async function enter(steps) {
  if (entering) return;
  entering = true;
  await attempt(steps).finally(() => (entering = false));
}

/**
 * @param {Fields} options
 * @param {{ count: number, level: string }} bots
 */
export function create(options, { count, level }) {
  return enter(async () => {
    await sitDown("create", options);
    for (let added = 0; added < count; added++) await request("add_bot", { level });
  });
}

/** @param {Kind} kind */
export function quick(kind) {
  return enter(() => sitDown("quick", { kind }));
}

/** @param {string} room */
export function join(room) {
  return enter(async () => {
    const watching = state.room !== null;
    if (watching) await request("leave");
    try {
      await sitDown("join", { room });
    } catch (error) {
      if (watching) await arrive();
      else if (!route.room && refusedAs(error, "room_full")) return go(`r/${room}`);
      throw error;
    }
  });
}

/**
 * Carries on with a closed tab's game.
 * @param {Ticket} ticket
 */
export function carryOn(ticket) {
  hold(ticket);
  forgetRoom();
  go(`r/${ticket.room}`, route.room === ticket.room);
}

export function leave() {
  return attempt(async () => {
    await request("leave");
    tearUp(here.token);
    goHome();
  });
}

/**
 * Answers the newest snapshot.
 * @param {Fields} action
 */
export function move(action) {
  return attempt(() => request("move", { turn: state.room?.turn, action }));
}

/**
 * The connection is in no room any more.
 * @param {string} [why]
 */
function goHome(why) {
  forgetRoom();
  go("", true);
  if (why) notify(why, true);
}

function forgetRoom() {
  here = { room: "", token: "" };
  update({ room: null, deadline: null, chat: [], unwatchable: false });
}
