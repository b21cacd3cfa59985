/** @file Who the player is to the server: a name, and tokens of the page's own making. */

import { browserStorage, parse, tabStorage } from "../storage.js";

// Under "name", a browser may hold a name that was chosen in a group. That one must not reach a room.
for (const storage of [browserStorage, tabStorage]) {
  const name = storage.get("name");
  if (name !== null && !usedInGroup(name)) storage.set("room-name", name);
  storage.set("name", null);
}

/** @param {string} name */
function usedInGroup(name) {
  // A group tidies the spaces, takes the letter case from its list, and numbers namesakes.
  const plain = (/** @type {string} */ text) => text.toLowerCase().replace(/\s+(\d+$)?/g, "");
  const groups = browserStorage.keys("group:").map((key) => parse(browserStorage.get(key)));
  return groups.some((group) => typeof group?.name === "string" && plain(group.name) === plain(name));
}

/** The name for rooms. Each tab has its own, as it is a player of its own. A new one starts with the last used. */
export function ownName() {
  return tabStorage.get("room-name") ?? browserStorage.get("room-name") ?? "";
}

/** @param {string} name */
export function rename(name) {
  tabStorage.set("room-name", oneLine(name));
  browserStorage.set("room-name", oneLine(name));
}

/**
 * Pasted text may hold tabs and other control characters, which the server refuses and nobody can see.
 * @param {string} text
 */
export function oneLine(text) {
  return text.replace(/[\p{Cc}\u2028\u2029]+/gu, " ").replace(/[\u202a-\u202e\u2066-\u2069]/g, "");
}

/**
 * Asks for a seat with a token that stays the same until a reply has come, so that trying again after a lost
 * reply, or after a reload, gives the same seat and not a second one.
 * @template Reply
 * @param {string} purpose Tells apart what is asked for.
 * @param {(token: string) => Promise<Reply>} ask
 */
export async function withOwnToken(purpose, ask) {
  const fresh = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) =>
    byte.toString(16).padStart(2, "0"),
  );
  const token = ownToken(purpose) ?? fresh.join("");
  tabStorage.set(`asking:${purpose}`, token);
  const reply = await ask(token);
  dropOwnToken(purpose);
  return reply;
}

/**
 * The token of a request that has not been granted, as far as the tab knows.
 * @param {string} purpose
 */
export function ownToken(purpose) {
  return tabStorage.get(`asking:${purpose}`);
}

/** @param {string} purpose */
export function dropOwnToken(purpose) {
  tabStorage.set(`asking:${purpose}`, null);
}
