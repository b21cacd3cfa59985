/** @file Finds a game's module by its name on the wire. */

import { loadStyle } from "../loading.js";
import * as registry from "./registry.js";

/** @type {Map<string, import("./game.js").Game<any>>} */
const games = new Map(Object.entries(registry));

/**
 * Undefined for a game that only a newer Parlor knows.
 * @param {string} kind
 */
export function gameOf(kind) {
  return games.get(kind);
}

export function loadGameStyles() {
  return Promise.all([...games.keys()].map((kind) => loadStyle(`games/${kind}.css`)));
}
