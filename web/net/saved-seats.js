/**
 * @file The seats that this browser has, and which tab holds each.
 *
 * Every seat is in the browser's storage, so that a closed tab's game can be offered. A tab's own is also in
 * the tab's storage, for a reload. A duplicated tab starts with a copy of that, so only asking the open tabs
 * can tell whether a seat is really held.
 */

import { sleep } from "../loading.js";
import { state } from "../state.js";
import { browserStorage, listenToTabs, parse, tabStorage, tellTabs } from "../storage.js";

/** The name under which released versions have stored seats. */
const KEY = "ticket";
const HOUR_MS = 3600 * 1000;

/** @type {string | null} The token of the seat that this tab sits in. */
let held = null;

listenToTabs(({ whoHolds }) => whoHolds && held && tellTabs({ held }));

/**
 * Most people close the tab after their last round and want no reminder of it, so that is kept briefly.
 * @param {Omit<Page.SavedSeat, "until">} seat
 */
export function hold(seat) {
  const hours = seat.status === "finished" ? 1 : 7 * 24;
  const json = JSON.stringify({ ...seat, until: Date.now() + hours * HOUR_MS });
  held = seat.token;
  tabStorage.set(KEY, json);
  browserStorage.set(`${KEY}:${seat.token}`, json);
}

/** This tab has gone elsewhere. It may come back, and until then any tab may have the seat. */
export function release() {
  held = null;
}

/** The seat is another tab's now. */
export function disown() {
  held = null;
  tabStorage.set(KEY, null);
}

/**
 * The seat is gone for good, or no longer wanted.
 * @param {string} token
 */
export function forget(token) {
  browserStorage.set(`${KEY}:${token}`, null);
  if (own()?.token === token) disown();
}

/** @returns {Page.SavedSeat | null} The seat that this tab had last. */
export function own() {
  const seat = parse(tabStorage.get(KEY));
  return seat?.server === state.info?.server ? seat : null;
}

/**
 * The seats on this server that no open tab holds, unfinished and recent ones first.
 * @param {(seat: Page.SavedSeat) => unknown} wanted
 */
export async function spare(wanted = () => true) {
  if (!savedSeats().some(wanted)) return [];
  const taken = await heldByOtherTabs(400);
  return savedSeats().filter((seat) => wanted(seat) && !taken.has(seat.token) && seat.token !== held);
}

/** @param {number} waitMs */
export async function heldByOtherTabs(waitMs) {
  /** @type {Set<string>} */
  const tokens = new Set();
  const stop = listenToTabs((answer) => tokens.add(answer.held));
  tellTabs({ whoHolds: true });
  await sleep(waitMs);
  stop();
  return tokens;
}

function savedSeats() {
  /** @type {Page.SavedSeat[]} */
  const seats = [];
  for (const key of browserStorage.keys(`${KEY}:`)) {
    const seat = parse(browserStorage.get(key));
    if (!seat || Date.now() > seat.until) browserStorage.set(key, null);
    else if (seat.server === state.info?.server) seats.push(seat);
  }
  return seats.sort((a, b) => b.until - a.until);
}
