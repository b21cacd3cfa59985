/** @file The page's URLs: which screen one names, and how to get to another. */

import { state } from "./state.js";

/** The server's URL, with whatever path a proxy adds. This file lies in `assets/EDITION/` below it. */
export const root = new URL("../../", import.meta.url);

/** Whether the page is open on the server's own machine, under an address that no other can use. */
export const onLoopback = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(root.hostname);

/** What the URL names: `r/ROOM`, `g/GROUP/BELOW` or `board`, and then `#PAGE=SUBJECT&back=BACK`. */
export let route = read();

/** @type {() => void} */
let moved = () => {};

/** @param {() => void} listener Called whenever the route has changed. */
export function followRoute(listener) {
  moved = () => {
    route = read();
    listener();
  };
  addEventListener("popstate", moved);
}

function read() {
  const [first, second = "", ...below] = location.pathname.slice(root.pathname.length).split("/");
  const [, page = "", subject = "", back = ""] =
    /^#(\w*)(?:=([^&]*))?(?:&back=([\w#][\w#/=&]*)$)?/.exec(location.hash.replace(/%23/g, "#")) ?? [];
  const code = codeIn(second);
  return {
    room: first === "r" ? code : "",
    /** Whether the path starts with `g`, with or without a code. */
    inGroups: first === "g",
    group: first === "g" ? code : "",
    below: below.filter(Boolean).join("/"),
    /** `r/ROOM`, `g/GROUP` or nothing. Each place gets a connection of its own. */
    place: (first === "r" && code) || first === "g" ? `${first}/${code}` : "",
    page: first === "board" ? "board" : page,
    subject,
    /** The path from which a link made by `returning` led here. */
    back,
  };
}

/** The URL now, relative to the server's. */
export function currentPath() {
  return location.pathname.slice(root.pathname.length) + location.hash;
}

/**
 * A path to a screen that leads back to the present one.
 * @param {string} path It must have a `#PAGE`.
 */
export function returning(path) {
  return `${path}&back=${currentPath().replace(/#/g, "%23")}`;
}

/**
 * Shows another screen.
 * @param {string} path Relative to the server's URL.
 */
export function go(path, replace = false) {
  const url = new URL(path, root);
  if (replace || url.href === location.href) history.replaceState(null, "", url);
  else history.pushState(null, "", url);
  moved();
}

/**
 * The room's or group's code in what was typed or pasted: a code, a link, or a sentence around either.
 * @param {string} text
 */
export function codeIn(text) {
  const typed = text.replace(/%20/g, " ");
  const inLink = /\/[rg]\/((?:[a-z\d][- ]?){6})/i.exec(typed)?.[1];
  const inSentence = /\b[BCDFGHJKMNPQRSTVWXZ2-9]{6}\b/i.exec(typed)?.[0];
  return (inLink ?? inSentence ?? typed).replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();
}

/**
 * A link that works on other machines too.
 * @param {string} path
 */
export function publicLink(path) {
  return (onLoopback && state.info ? `${state.info.public_url}/` : root.href) + path;
}

/**
 * A link as it is typed: browsers take a bare address for http://.
 * @param {string} url
 */
export function typed(url) {
  return url.replace(/^http:\/\/|\/$/g, "");
}
