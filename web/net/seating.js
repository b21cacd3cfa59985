/** @file Getting into a single room, getting back in, and leaving it. */

import { go, route } from "../route.js";
import { notify, state, update } from "../state.js";
import { browserStorage, parse } from "../storage.js";
import { language, lookUp, seatName, t } from "../text.js";
import { goConnected, reconnect, request } from "./connection.js";
import { ownName, withOwnToken } from "./identity.js";
import { oneAtATime, refusedAs } from "./refusal.js";
import { clearRoom, receiveInRoom } from "./room.js";
import * as seats from "./saved-seats.js";

/** As many as `quick` takes. */
const MOST_AVOIDED = 16;

/**
 * The room that the connection is in or on its way into, and its seat there.
 * @type {Pick<Page.SavedSeat, "room" | "token" | "quick" | "missedRound">}
 */
let here = { room: "", token: "" };

/** Puts a new connection into the room that the URL names: into this tab's seat, or else as a spectator. */
export async function enter() {
  const { room } = route;
  here = { room, token: "" };
  if (!room) return;
  const seat = seats.own()?.room === room ? seats.own() : null;
  try {
    if (seat && (await resume(seat))) return await meetOtherWaiter(seat);
    if (seat) notify(t("error.seat_in_use"));
    await request("watch", { room });
  } catch (error) {
    if (refusedAs(error, "room_full")) return update({ unwatchable: true, room: null });
    if (refusedAs(error, "is_a_group")) return go(`g/${room}`, true);
    if (!refusedAs(error, "no_such_room", "bad_token", "not_in_group", "not_leader")) throw error;
    const closed = refusedAs(error, "no_such_room") && (seat || state.room);
    goHome(closed ? t("removed.expired") : /** @type {import("./refusal.js").Refusal} */ (error).sentence);
  }
}

/** Whoever wanders off from a room keeps their seat, as if they had closed the tab. */
export function exit() {
  seats.release();
  here = { room: "", token: "" };
}

/** @param {Wire.News} news */
export function receive(news) {
  if (news.type === "removed") {
    if (news.reason === "replaced") seats.disown();
    else seats.forget(here.token);
    if (news.reason === "kicked") avoid(here.room);
    goHome(lookUp(`removed.${news.reason}`) ?? t("removed.unknown"));
  } else if (news.type !== "room" || news.code === here.room) {
    receiveInRoom(news);
    if (news.type === "room") saveSeat(news);
  }
}

/**
 * @param {Wire.Fields & { game: Wire.Setup }} options
 * @param {{ count: number, level: string }} bots
 */
export function create(options, { count, level }) {
  return oneAtATime(async () => {
    // Its seats are for those who get its code or pick it from the list, and not for any stranger.
    const seated = await request("create", { ...options, name: ownName(), quick: false });
    sitDown(seated, String(options.game.kind));
    for (let added = 0; added < count; added++) await request("add_bot", { level });
  });
}

/** @param {string} kind */
export function quick(kind) {
  return oneAtATime(async () => {
    const spare = await seats.spare((seat) => seat.kind === kind);
    const waiting = spare.find((seat) => seat.quick && seat.status === "waiting");
    if (waiting && (await returnTo(waiting))) await meetOtherWaiter(waiting);
    else await askForQuick(kind);
  });
}

/** @param {string} kind */
async function askForQuick(kind) {
  const own = await seats.spare((seat) => seat.kind === kind);
  const avoid = [...avoided(), ...own.map(({ room }) => room)].slice(0, MOST_AVOIDED);
  const fields = { kind, name: ownName(), language, avoid };
  sitDown(await withOwnToken(kind, (token) => request("quick", { ...fields, token })), kind, true);
}

/**
 * Nobody is matched with a player who is offline, so someone who came meanwhile waits in another room. Without
 * such a room the player stays, since they may have passed on their code.
 * @param {Page.SavedSeat} seat The one that was just resumed.
 */
async function meetOtherWaiter({ quick, status, kind, room, token }) {
  if (!quick || status !== "waiting") return;
  const { rooms } = await request("list");
  const alone = state.room?.status === "waiting" && state.room.seats.filter(Boolean).length === 1;
  if (!alone || !rooms.some((row) => row.kind === kind && row.status === "waiting" && row.code !== room))
    return;
  await request("leave");
  seats.forget(token);
  await askForQuick(kind);
}

/** @param {string} room The one that the page shows. */
export function join(room) {
  return oneAtATime(async () => {
    const [spare] = await seats.spare((seat) => seat.room === room);
    const watching = state.room;
    if (watching) await request("leave");
    try {
      if (await returnTo(spare)) return;
      const seated = await withOwnToken(room, (token) => request("join", { room, name: ownName(), token }));
      sitDown(seated, watching?.kind ?? "");
    } catch (error) {
      if (watching && !refusedAs(error, "offline", "unanswered")) await enter();
      throw error;
    }
  });
}

/**
 * Carries on with a game that no tab has open.
 * @param {Page.SavedSeat} seat
 */
export function carryOn(seat) {
  seats.hold(seat);
  if (route.room === seat.room) reconnect();
  go(`r/${seat.room}`, route.room === seat.room);
}

export function leave() {
  return oneAtATime(async () => {
    await request("leave");
    seats.forget(here.token);
    goHome();
  });
}

/**
 * Leaves a seat that no tab has open. It stays on offer until the server has heard, or others would play against it.
 * @param {Page.SavedSeat} seat
 */
export function giveUp({ room, token }) {
  return oneAtATime(async () => {
    // The seat's snapshots are not to be shown or saved.
    exit();
    try {
      if (state.room) await request("leave");
      await request("resume", { room, token });
      await request("leave");
    } catch (error) {
      if (!refusedAs(error, "no_such_room", "bad_token")) {
        // The connection may be left in the seat.
        reconnect();
        throw error;
      }
    }
    seats.forget(token);
    if (route.room) reconnect();
    update({ spareSeats: state.spareSeats.filter((seat) => seat.token !== token) });
  });
}

/**
 * Takes a seat back, unless another open tab holds it.
 * @param {Page.SavedSeat} seat
 */
async function resume(seat) {
  const { room, token } = seat;
  here = { missedRound: 0, ...seat };
  try {
    await request("resume", { room, token, only_if_offline: true });
  } catch (error) {
    if (refusedAs(error, "no_such_room", "bad_token")) seats.forget(token);
    if (refusedAs(error, "bad_token")) avoid(room);
    if (!refusedAs(error, "seat_in_use")) throw error;
    if (seats.own()?.token !== token || (await seats.heldByOtherTabs(1500)).has(token)) {
      here = { room, token: "" };
      seats.disown();
      return false;
    }
    // No tab owns up, so it is this tab's own old connection, whose death the server has yet to notice.
    await request("resume", { room, token });
  }
  return true;
}

/**
 * Goes back to a seat that the player has already, so that they do not meet themselves in a second one.
 * @param {Page.SavedSeat | undefined} seat
 */
async function returnTo(seat) {
  try {
    if (!seat || !(await resume(seat))) return false;
  } catch (error) {
    if (refusedAs(error, "no_such_room", "bad_token")) return false;
    throw error;
  }
  goConnected(`r/${seat.room}`);
  return true;
}

/**
 * Saves the seat at once, since the player may be gone before its first snapshot comes. Until then it
 * counts as waiting, so that another quick match leads back to it.
 * @param {Wire.Seated} seated
 * @param {string} kind Empty if only that snapshot will tell.
 */
function sitDown({ room, token }, kind, quick = false) {
  here = { room, token, quick };
  if (state.info)
    seats.hold({ ...here, server: state.info.server, kind, status: "waiting", name: ownName() });
  goConnected(`r/${room}`);
}

/** @param {Wire.Snapshot} room */
function saveSeat(room) {
  if (!room.you || !state.info) return;
  const { kind, status } = room;
  here.missedRound ??= status === "finished" ? room.round : 0;
  const setup = room.setup.script ? { script: room.setup.script, title: room.setup.title } : undefined;
  seats.hold({ ...here, server: state.info.server, kind, setup, status, name: seatName(room, room.you) });
  update({ missedRound: here.missedRound });
}

/** @returns {string[]} The rooms from which the player was removed, newest first. */
function avoided() {
  return parse(browserStorage.get("avoid")) ?? [];
}

/** @param {string} room */
function avoid(room) {
  browserStorage.set("avoid", JSON.stringify([room, ...avoided()].slice(0, MOST_AVOIDED)));
}

/**
 * The connection is in no room any more.
 * @param {string} [why]
 */
function goHome(why) {
  exit();
  clearRoom();
  goConnected("", route.back === "board" ? route.back : "");
  if (why) notify(why, true);
}
