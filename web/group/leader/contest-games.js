/** @file What a contest can be played in: the server's games, the scripts that it offers, and those of the shelf. */

import { offeredScripts, scriptGame } from "../../screens/scripts.js";
import { state } from "../../state.js";
import { sharedScripts, shelfScripts } from "../shelf.js";

export const QUIZ = "quiz";

export const isRace = (/** @type {string} */ format) => format === QUIZ || format === "race";

/** @param {Page.Game} game */
export const idOf = (game) => game.script ?? game.kind;

/**
 * A game that can only be played alone is for races, and so is a built-in one that may be.
 * @param {string} format
 * @returns {Page.Game[]}
 */
export function gamesFor(format) {
  const scripts = [...offeredScripts(), ...sharedScripts().map(scriptGame)].map((game) => ({
    ...game,
    min_seats: Math.min(Math.max(2, game.min_seats), game.max_seats),
  }));
  return [...(state.info?.games ?? []), ...scripts].filter(
    ({ kind, min_seats: seats }) =>
      (seats === 1) === isRace(format) &&
      (kind === QUIZ) === (format === QUIZ) &&
      (format !== "knockout" || seats === 2),
  );
}

/**
 * The largest table among those that need the fewest bots.
 * @param {Page.Game} game
 * @param {number} players
 */
export function tableSize({ min_seats: least, max_seats: most }, players) {
  const bots = (/** @type {number} */ seats) => (seats - (players % seats)) % seats;
  let best = least;
  for (let seats = least; seats <= most; seats++) if (bots(seats) <= bots(best)) best = seats;
  return best;
}

/** @param {string} kind The members who have entered a bot for it, which plays whether they are online or not. */
export function botOwners(kind) {
  return (
    shelfScripts()?.flatMap(({ bot, member, name }) => (bot === kind && member && name ? member : [])) ?? []
  );
}
