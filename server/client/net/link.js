/** @file Keeps the page connected: learns about the server, gives the password, and comes back after any break. */

import { root } from "../route.js";
import { notify, state, update } from "../state.js";
import { tabShelf } from "../storage.js";
import { Refusal, refusedAs } from "./refusal.js";
import { Socket } from "./socket.js";

/** @import { Fields, Info, News, Replies } from "../wire.js" */
/** @typedef {{ hear: (news: News) => void, arrive: () => Promise<void> }} Listener */

/** @type {Socket | null} */
let socket = null;
let failures = 0;
let refusedUpgrades = 0;
let wake = () => {};

/**
 * @template {keyof Replies} Type
 * @param {Type} type
 * @param {Fields} [fields]
 * @returns {Promise<Replies[Type]>}
 */
export async function request(type, fields) {
  if (!socket) throw new Refusal({ code: "offline" });
  return socket.ask({ type, ...fields });
}

/** Starts afresh on a new connection, which is in no room. */
export function reconnect() {
  if (state.link === "online") update({ link: "connecting" });
  socket?.close();
  wake();
}

/** @param {string} password */
export function givePassword(password) {
  tabShelf.set("password", password);
  update({ notice: null });
  wake();
}

/**
 * Never returns. `arrive` is called on each new connection, to put it back where the page is.
 * @param {Listener} listener
 */
export async function stayConnected(listener) {
  const check = () => {
    if (document.hidden || state.link === "password") return;
    socket?.probe();
    wake();
  };
  addEventListener("online", check);
  addEventListener("offline", check);
  addEventListener("pageshow", check);
  document.addEventListener("visibilitychange", check);

  for (;;) {
    const next = await connect(listener);
    socket?.close();
    socket = null;
    if (next === "connecting") continue;
    update({ link: next });
    // The jitter keeps a whole class from knocking at once after a restart.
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
 * @returns {Promise<typeof state.link>} What the page is left with.
 */
async function connect({ hear, arrive }) {
  const info = await fetchInfo();
  if (!info) return "reconnecting";
  if (state.info) await reloadIfStale();
  update({ info });
  const password = tabShelf.get("password");
  if (info.password && password === null) return "password";

  socket = new Socket(hear);
  if (!(await socket.opened)) {
    // A browser hides why an upgrade failed. If plain HTTP keeps working, it was no outage.
    return !info.origin_allowed || ++refusedUpgrades >= 4 ? "refused" : "reconnecting";
  }
  refusedUpgrades = 0;
  try {
    if (info.password) await request("auth", { password });
    await arrive();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code !== "offline") notify(error.sentence);
    if (!refusedAs(error, "unauthorized", "too_long")) return "reconnecting";
    tabShelf.set("password", null);
    return "password";
  }
  failures = 0;
  update({ link: "online" });
  await socket.closed;
  return state.link === "connecting" ? "connecting" : "reconnecting";
}

/** @returns {Promise<Info | null>} */
async function fetchInfo() {
  const response = await fetchFresh(new URL("v1/info", root));
  return response?.ok ? response.json().catch(() => null) : null;
}

/** A server that no longer has this very file was upgraded while the page was open. */
async function reloadIfStale() {
  if ((await fetchFresh(import.meta.url, "HEAD"))?.status !== 404) return;
  location.reload();
  await new Promise(() => {});
}

/** @param {URL | string} url */
function fetchFresh(url, method = "GET") {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 8000);
  return fetch(url, { method, cache: "no-store", signal: patience.signal }).catch(() => null);
}
