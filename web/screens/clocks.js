/** @file Each seat's time for a whole round. It is fetched with the first round that has such a clock. */

import { loadStyle } from "../loading.js";
import { reconnect } from "../net/connection.js";
import { state, update } from "../state.js";
import { seatName, t } from "../text.js";
import { h } from "../ui.js";
import { say } from "./announcer.js";

export const ready = loadStyle("style/clocks.css");

/** Below this, a clock warns and shows tenths. */
const LOW_MS = 10_000;

/** A tab whose timers have not fired for this long has slept. */
const SLEEP_MS = 3000;

let tick = 0;
let awakeAt = Date.now();
let wokeAt = -Infinity;
let doubtful = false;
/** The round in which a screen reader was last told that time is short. */
let warnedIn = "";

setInterval(noticeWaking, 1000);

function noticeWaking() {
  const now = Date.now();
  if (now - awakeAt > SLEEP_MS) wokeAt = now;
  awakeAt = now;
}

/**
 * @param {Wire.Snapshot & { arrivedAt?: number }} room One that is not the page's own says when it came.
 * @param {number} seat
 */
export function seatClock(room, seat) {
  const running = isRunning(room) && room.waiting_for.includes(seat);
  // `performance.now()` stands still while a phone sleeps, and the date does not.
  const spent = running ? Math.max(0, Date.now() - (room.arrivedAt ?? state.roomAt)) : 0;
  const left = Math.max(0, (room.clocks_ms?.[seat - 1] ?? 0) - spent);
  const low = left < LOW_MS;
  if (running) keepTicking(left % (low ? 100 : 1000));
  const round = `${room.code} ${room.round}`;
  if (running && low && seat === room.you && warnedIn !== round) {
    warnedIn = round;
    say(t("clock.low"));
  }
  const label = t("clock.of", { name: seatName(room, seat) });
  return h("p.seat-clock", { role: "timer", "aria-label": label, is: { running, low } }, digits(left, low));
}

/** @param {Wire.Snapshot} room */
function isRunning({ status, paused, time_stopped: stopped, group, seats }) {
  const attended = group || seats.some((player) => player?.online && !player.bot && !player.left);
  return status === "playing" && !paused && !stopped && Boolean(attended);
}

/** @type {(ms: number, tenths: boolean) => string} */
function digits(ms, tenths) {
  const seconds = Math.floor(ms / 1000);
  const whole = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return tenths ? `${whole}.${Math.floor(ms / 100) % 10}` : whole;
}

/**
 * A snapshot that is read on waking may have waited for long, and its times with it. A new connection brings true ones.
 * @param {number} ms Until the digits change.
 */
function keepTicking(ms) {
  noticeWaking();
  doubtful ||= Math.abs(state.roomAt - wokeAt) < 500;
  if (doubtful && !document.hidden) {
    [doubtful, wokeAt] = [false, -Infinity];
    if (state.connection === "online") reconnect();
  }
  clearTimeout(tick);
  tick = setTimeout(() => update(), ms ? ms + 5 : 100);
}
