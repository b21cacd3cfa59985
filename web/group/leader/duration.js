/** @file How long a contest will take. It is a rough guess, to tell ten minutes from an hour. */

const MINUTES_BETWEEN_ROUNDS = 5 / 60;
const MINUTES_BETWEEN_STAGES = 10 / 60;

/**
 * As many as the server plays if the leader does not say.
 * @param {string} format
 * @param {number} players
 * @param {number} seats
 */
export function usualStages(format, players, seats) {
  if (format === "swiss") return Math.max(1, Math.min(Math.ceil(Math.log2(players)) + 1, players - 1));
  // A house bot makes an odd field even.
  return seats > 2 ? 3 : players - 1 + (players % 2);
}

/**
 * @param {number} stages
 * @param {number} rounds
 * @param {number} roundMinutes
 */
export function minutes(stages, rounds, roundMinutes) {
  const exact = stages * (rounds * (roundMinutes + MINUTES_BETWEEN_ROUNDS) + MINUTES_BETWEEN_STAGES);
  return exact < 10 ? Math.ceil(exact) : 5 * Math.round(exact / 5);
}
