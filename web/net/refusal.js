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

  /** In the player's language; one that the catalogue lacks is given in the server's words. */
  get sentence() {
    const { cause, field } = this.details;
    // A detail such as `suit: "hearts"` has a name of its own, under `suit.hearts`.
    const values = { ...this.details };
    for (const [name, value] of Object.entries(values)) values[name] = lookUp(`${name}.${value}`) ?? value;
    const key = `error.${this.code}`;
    return lookUp(`${key}.${cause ?? field}`, values) ?? lookUp(key, values) ?? this.message;
  }
}

/**
 * @param {unknown} error
 * @param {string[]} codes
 */
export function refusedAs(error, ...codes) {
  return error instanceof Refusal && codes.includes(error.code);
}

/**
 * Does what the player asked for, and says why if that is refused.
 * @param {() => Promise<unknown>} action
 * @returns {Promise<boolean>} Whether it was done.
 */
export async function attempt(action) {
  update({ notice: null });
  try {
    await action();
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // These come of a tap that was a moment late, and the screen says all there is to say.
    if (!refusedAs(error, "stale_turn", "not_your_turn")) notify(error.sentence);
    return false;
  }
}

let busy = false;

/**
 * Makes one attempt at getting in, out or started, however often its button is tapped meanwhile.
 * @param {() => Promise<unknown>} steps
 */
export async function oneAtATime(steps) {
  if (busy) return false;
  busy = true;
  return attempt(steps).finally(() => (busy = false));
}

/**
 * Waits for a fetch that the player did not ask for. If it is refused, the next one tries again.
 * @param {Promise<unknown> | undefined} fetching
 */
export async function refreshing(fetching) {
  try {
    await fetching;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}
