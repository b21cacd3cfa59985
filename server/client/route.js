/** @file The page's URLs: which screen one names, and how to get to another. */

import { state } from "./state.js";

/** The server's URL, with whatever path a proxy adds. This file lies in `assets/EDITION/` below it. */
export const root = new URL("../../", import.meta.url);

/** What the URL names: `r/ROOM#PAGE=SUBJECT`, each part optional, or `board`. */
export const route = { room: "", page: "", subject: "" };

/** @type {() => void} */
let moved = () => {};

/** @param {() => void} listener Called whenever the route has changed. */
export function followRoute(listener) {
  moved = listener;
  read();
  addEventListener("popstate", () => {
    read();
    moved();
  });
}

function read() {
  const [first, second = ""] = location.pathname.slice(root.pathname.length).split("/");
  const [page = "", subject = ""] = location.hash.slice(1).split("=");
  route.room = first === "r" ? roomCode(second) : "";
  route.page = first === "board" ? "board" : page;
  route.subject = subject;
}

/**
 * Shows another screen.
 * @param {string} path Relative to the server's URL.
 */
export function go(path, replace = false) {
  const url = new URL(path, root);
  if (replace || url.href === location.href) history.replaceState(null, "", url);
  else history.pushState(null, "", url);
  read();
  moved();
}

/**
 * The code in a typed code or a pasted link.
 * @param {string} typed
 */
export function roomCode(typed) {
  const code = /\/r\/([^/?#]+)/i.exec(typed)?.[1] ?? typed;
  return code.replace(/%20|[^\p{L}\p{N}]/gu, "").toUpperCase();
}

/**
 * A link that works on other machines too.
 * @param {string} path
 */
export function publicLink(path) {
  const loopback = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(root.hostname);
  return (loopback && state.info ? `${state.info.public_url}/` : root.href) + path;
}
