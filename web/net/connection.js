/** @file Keeps the page connected: learns about the server, gives the password, and comes back after any break. */

import { fetchInTime } from "../loading.js";
import { go, root, route } from "../route.js";
import { notify, state, update } from "../state.js";
import { tabStorage } from "../storage.js";
import { t } from "../text.js";
import { Refusal, attempt, refusedAs } from "./refusal.js";
import { Socket } from "./socket.js";

/** @typedef {Pick<Page.Section, "enter" | "receive"> & { prepare(info: Wire.Info): Promise<void> }} Listener */

/** A browser hides why an upgrade failed. If plain HTTP works this often meanwhile, it was no outage. */
const MOST_FAILED_UPGRADES = 4;

/** Longer than a restart or a gap in the Wi-Fi takes. */
const LOST_AFTER_MS = 15_000;

/** @type {Socket | null} */
let socket = null;
/** The `route.place` that the connection is in, or on its way into. */
let place = "";
let failures = 0;
let failedUpgrades = 0;
/** @type {number | null} */
let missingSince = null;
let wake = () => {};

/** @type {Set<string>} What `send` is waiting to have answered. */
const underWay = new Set();

/**
 * Throws a `Refusal` with the server's code, or `offline` if nothing was sent, or `unanswered`.
 * @template {keyof Wire.Replies} Type
 * @param {Type} type
 * @param {Wire.Fields} [fields]
 * @returns {Promise<Wire.Replies[Type]>}
 */
export async function request(type, fields) {
  if (!socket) throw new Refusal({ code: "offline" });
  return socket.ask({ type, ...fields });
}

/**
 * A request from a button: a refusal is shown, and it is not sent again while it is under way.
 * @param {string} type
 * @param {Wire.Fields} [fields]
 * @returns {Promise<boolean>} Whether it was done.
 */
export async function send(type, fields) {
  const key = JSON.stringify([type, fields]);
  if (underWay.has(key)) return false;
  underWay.add(key);
  return attempt(() => request(type, fields)).finally(() => underWay.delete(key));
}

/** Resolves when the next connection has entered its place. */
export function reconnected() {
  return new Promise((resolve) => addEventListener("entered", resolve, { once: true }));
}

/** Starts afresh on a new connection, which is in no room or group. */
export function reconnect() {
  if (state.connection === "online") update({ connection: "connecting" });
  socket?.close();
  wake();
}

/** Reconnects if the URL names another place than the connection is in, and says whether it did. */
export function followPlace() {
  if (route.place === place) return false;
  place = route.place;
  reconnect();
  return true;
}

/**
 * Shows the place to which a request has taken the connection, without reconnecting.
 * @param {string} entered `r/ROOM`, or nothing for the home page.
 */
export function goConnected(entered, path = entered) {
  const replace = !entered || place !== "";
  place = entered;
  go(path, replace);
}

/** @param {string} password */
export function givePassword(password) {
  tabStorage.set("password", password);
  update({ notice: null });
  wake();
}

/**
 * Never returns.
 * @param {Listener} listener
 */
export async function stayConnected(listener) {
  const check = () => {
    if (document.hidden || state.connection === "password") return;
    socket?.probe();
    wake();
  };
  for (const type of ["online", "offline", "pageshow"]) addEventListener(type, check);
  document.addEventListener("visibilitychange", check);

  place = route.place;
  for (;;) {
    const next = await connect(listener);
    socket?.close();
    socket = null;
    if (next === "connecting") continue;
    update({ connection: next });
    // The jitter keeps a whole class from connecting at once after a restart.
    const pause = Math.min(250 * 2 ** failures++, 4000) * (0.5 + Math.random() / 2);
    await new Promise((resolve) => {
      wake = () => resolve(null);
      if (next !== "password") setTimeout(resolve, pause);
    });
  }
}

/**
 * One connection, from start to end.
 * @param {Listener} listener
 * @returns {Promise<typeof state.connection>} What the page is left with.
 */
async function connect({ prepare, enter, receive }) {
  const info = await fetchInfo();
  missingSince = info ? null : (missingSince ?? performance.now());
  update({ lost: missingSince !== null && performance.now() - missingSince >= LOST_AFTER_MS });
  if (!info) return "reconnecting";
  if (state.info) await reloadIfStale();
  await prepare(info);
  update({ info });
  const password = tabStorage.get("password");
  if (info.password && password === null) return "password";

  const wanted = place;
  const opened = await open(receive);
  if (place !== wanted) return "connecting";
  if (!opened)
    return !info.origin_allowed || failedUpgrades >= MOST_FAILED_UPGRADES ? "refused" : "reconnecting";
  try {
    await request("info", { scenes: true });
    if (info.password) await request("auth", { password });
    await enter();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (refusedAs(error, "offline", "unanswered")) return place === wanted ? "reconnecting" : "connecting";
    notify(error.sentence);
    if (!refusedAs(error, "unauthorized", "too_long")) return "reconnecting";
    tabStorage.set("password", null);
    return "password";
  }
  // Entering may have sent the page on to another place.
  if (!socket?.isOpen) return "connecting";
  failures = 0;
  update({ connection: "online" });
  if (["error.offline", "error.unanswered"].some((key) => t(key) === state.notice?.text))
    notify(t("connection.back"));
  dispatchEvent(new Event("entered"));
  await socket.closed;
  return state.connection === "connecting" ? "connecting" : "reconnecting";
}

/** @param {Listener["receive"]} receive */
async function open(receive) {
  const began = performance.now();
  try {
    socket = new Socket(receive);
  } catch {
    failedUpgrades = MOST_FAILED_UPGRADES;
    return false;
  }
  const opened = await socket.opened;
  // One that hangs has kept the player waiting as long as several that fail.
  const hung = performance.now() - began > 5000 && !state.room;
  failedUpgrades = opened ? 0 : failedUpgrades + (hung ? MOST_FAILED_UPGRADES : 1);
  return opened;
}

/** @returns {Promise<Wire.Info | null>} */
export async function fetchInfo() {
  const response = await fetchInTime(new URL("v1/info?scenes=true", root), { cache: "no-store" });
  return response?.ok ? response.json().catch(() => null) : null;
}

/** A server that no longer has this very file was upgraded while the page was open. */
async function reloadIfStale() {
  if ((await fetchInTime(import.meta.url, { method: "HEAD", cache: "no-store" }))?.status !== 404) return;
  location.reload();
  await new Promise(() => {});
}
