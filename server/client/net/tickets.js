/**
 * @file The seats that this browser has, and which tab holds each.
 *
 * Every ticket is on the browser's shelf, so that a closed tab's game can be offered. A tab's own is also on
 * the tab's shelf, for a reload. A duplicated tab starts with a copy of that, so only a roll call of the open
 * tabs can tell whether a seat is really held.
 */

import { state } from "../state.js";
import { browserShelf, tabShelf } from "../storage.js";

/** @import { Kind } from "../wire.js" */
/** @typedef {{ server: string, room: string, token: string, kind: Kind, name: string }} Seat */
/** @typedef {Seat & { until: number }} Ticket `until` is when it ceases to be offered. */

const HOUR_MS = 3600 * 1000;

const tabs = new BroadcastChannel("parlor");

/** @type {string | null} The token of the seat that this tab sits in. */
let held = null;

tabs.addEventListener("message", ({ data }) => {
  if (data.rollCall && held) tabs.postMessage({ held });
});

/**
 * @param {Seat} seat
 * @param {boolean} finished Most people close the tab after their last round, and want no reminder of it.
 */
export function hold(seat, finished = false) {
  const ticket = JSON.stringify({ ...seat, until: Date.now() + (finished ? 1 : 7 * 24) * HOUR_MS });
  held = seat.token;
  tabShelf.set("ticket", ticket);
  browserShelf.set(`ticket:${seat.token}`, ticket);
}

/** This tab has gone elsewhere. It may come back, and until then any tab may have the seat. */
export function standUp() {
  held = null;
}

/** The seat is another tab's now. */
export function handOver() {
  held = null;
  tabShelf.set("ticket", null);
}

/**
 * The seat is gone for good, or no longer wanted.
 * @param {string} token
 */
export function tearUp(token) {
  browserShelf.set(`ticket:${token}`, null);
  if (parse(tabShelf.get("ticket"))?.token === token) handOver();
}

/**
 * This tab's ticket for a room.
 * @param {string} room
 */
export function ownTicket(room) {
  const ticket = parse(tabShelf.get("ticket"));
  return ticket?.room === room && ticket.server === state.info?.server ? ticket : null;
}

/** The tickets for this server that no open tab holds, unfinished and recent ones first. */
export async function spareTickets() {
  if (!storedTickets().length) return [];
  const taken = await rollCall(400);
  return storedTickets().filter(({ token }) => !taken.has(token) && token !== held);
}

/**
 * The tokens that other tabs hold.
 * @param {number} waitMs
 */
export async function rollCall(waitMs) {
  /** @type {Set<string>} */
  const tokens = new Set();
  /** @param {MessageEvent} answer */
  const note = ({ data }) => tokens.add(data.held);
  tabs.addEventListener("message", note);
  tabs.postMessage({ rollCall: true });
  await new Promise((resolve) => setTimeout(resolve, waitMs));
  tabs.removeEventListener("message", note);
  return tokens;
}

function storedTickets() {
  const tickets = [];
  for (const key of browserShelf.keys("ticket:")) {
    const ticket = parse(browserShelf.get(key));
    if (!ticket || Date.now() > ticket.until) browserShelf.set(key, null);
    else if (ticket.server === state.info?.server) tickets.push(ticket);
  }
  return tickets.sort((a, b) => b.until - a.until);
}

/**
 * @param {string | null} json
 * @returns {Ticket | null}
 */
function parse(json) {
  try {
    return JSON.parse(json ?? "null");
  } catch {
    return null;
  }
}
