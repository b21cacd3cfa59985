/** @file Whose studio this is: a member's or leader's of a group that this browser has saved, or nobody's. */

import { recentGroups, savedGroup } from "../group/saved.js";
import { request } from "../net/connection.js";
import { refusedAs } from "../net/refusal.js";
import { codeIn, root } from "../route.js";
import { state } from "../state.js";
import { browserStorage, parse } from "../storage.js";

export const ALONE = "studio:alone:";

const wished = new URLSearchParams(location.search).get("group");

export const place = {
  /** Whether it is known yet whose studio this is. */
  known: false,
  /** @type {Page.SavedGroup | null} */
  group: null,
  /** @type {Wire.Shelf | null} */
  shelf: null,
  /** Whether the group has ceased to accept this browser's token. */
  shutOut: false,
  /** What the keys of its drafts begin with, so that the next pupil at a computer sees only their own. */
  prefix: ALONE,
};

export const isLeader = () => place.shelf !== null && !place.shelf.you;

/** @param {{ member?: number | null }} work */
export const isOwn = ({ member }) => (member ?? null) === (place.shelf?.you ?? null);

export const canSave = () => place.shelf !== null && !place.shutOut && state.connection === "online";

/** @param {string} path Relative to the server's URL. */
export const href = (path) => new URL(path, root).href;

/** Where a pupil joins the group that the studio was opened for, or any. */
export const joinLink = () => href(`g/${place.group?.code ?? codeIn(wished ?? "")}`);

/** The path of one of the studio's screens. It names the group, so that a reload stays in it. */
export function pathTo(page = "", subject = "") {
  const group = place.group ? `?group=${place.group.code}` : location.search;
  return `studio${group}${page && `#${page}`}${subject && `=${encodeURIComponent(subject)}`}`;
}

/** @param {unknown} error Whether it says that the token is void, and not that the request should be tried again. */
export const shutsOut = (error) => refusedAs(error, "bad_token", "no_such_group");

/** Makes a new connection the member's or the leader's. */
export async function enterStudio() {
  const saved = wished === null ? recentGroups()[0] : savedGroup(codeIn(wished));
  const group = place.group ?? (place.known ? null : saved);
  if (!group || !state.info?.scripts) return;
  try {
    const shelf = await request("open_studio", { group: group.code, token: group.token });
    const prefix = `studio:${group.server}:${group.code}:${shelf.you ?? "leader"}:`;
    Object.assign(place, { group, shelf, prefix, shutOut: false });
  } catch (error) {
    if (!shutsOut(error)) throw error;
    place.shutOut = place.group !== null;
  }
}

/** Starts afresh once another tab has joined the group, left it, or given this browser to another member. */
export function followMembership() {
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    const code = place.group?.code ?? codeIn(wished ?? "");
    if (!code || !key?.endsWith(`group:${code}`) || parse(oldValue)?.token === parse(newValue)?.token) return;
    // What the browser would not store exists only in this tab.
    if (!browserStorage.unsaved.size) location.reload();
  });
}
