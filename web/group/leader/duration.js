/** @file How long a contest will take. It is a rough guess, to tell ten minutes from an hour. */

const MINUTES_BETWEEN_ROUNDS = 5 / 60;
const MINUTES_BETWEEN_STAGES = 10 / 60;
/** For each side, in a round that uses up its clock. */
const MOVES = 30;

/**
 * As many as the server plays if the leader does not say.
 * @param {string} format
 * @param {number} players
 * @param {number} seats
 */
export function usualStages(format, players, seats) {
  if (format === "swiss") return Math.max(1, Math.min(Math.ceil(Math.log2(players)) + 1, players - 1));
  if (format === "knockout") return Math.ceil(Math.log2(players));
  // A house bot makes an odd field even.
  return seats > 2 ? 3 : players - 1 + (players % 2);
}

/**
 * A stage lasts as long as its slowest table.
 * @param {Page.Game} game
 * @param {Wire.Clock | undefined} clock
 * @param {boolean} isTimed Whether its players use all the time that they are given.
 */
export function roundMinutes(game, clock, isTimed) {
  if (!clock) return game.minutes;
  const whole = (2 * (clock.seconds + MOVES * (clock.increment ?? 0))) / 60;
  return isTimed ? whole : Math.min(whole, game.minutes);
}

/**
 * @param {number} stages
 * @param {number} rounds
 * @param {number} each A round's minutes.
 */
export function minutes(stages, rounds, each) {
  const exact = stages * (rounds * (each + MINUTES_BETWEEN_ROUNDS) + MINUTES_BETWEEN_STAGES);
  return exact < 10 ? Math.ceil(exact) : 5 * Math.round(exact / 5);
}
