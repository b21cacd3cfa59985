/** @file Why a request changed nothing, and how to tell the player. */

import { notify, update } from "../state.js";
import { lookUp } from "../text.js";

export class Refusal extends Error {
  /** @param {{ code: string, message?: string, details?: Record<string, string | number> | null }} error */
  constructor({ code, message, details }) {
    super(message ?? code);
    this.code = code;
    this.details = details ?? {};
  }

  /** In the player's language; a newer server's refusal is given in its own words. */
  get sentence() {
    const { cause, field, suit } = this.details;
    const values = { ...this.details };
    if (suit) values.suit = lookUp(`suit.${suit}`) ?? suit;
    const key = `error.${this.code}`;
    return lookUp(`${key}.${cause ?? field}`, values) ?? lookUp(key, values) ?? this.message;
  }
}

/**
 * @param {unknown} error
 * @param {string[]} codes
 * @returns {error is Refusal}
 */
export function refusedAs(error, ...codes) {
  return error instanceof Refusal && codes.includes(error.code);
}

/**
 * Does what the player asked for, and says why if that is refused.
 * @param {() => Promise<unknown>} deed
 * @returns {Promise<boolean>} Whether it was done.
 */
export async function attempt(deed) {
  update({ notice: null });
  try {
    await deed();
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // The second tap of a double tap is stale, and nothing to worry a player with.
    if (error.code !== "stale_turn") notify(error.sentence);
    return false;
  }
}
