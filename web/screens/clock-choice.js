/** @file The fields for a room's or a contest's clock: none, seconds for each move, or a time for the whole round. */

import { drawingOf } from "../scene/drawing.js";
import { t } from "../text.js";
import { choice, h, numberField } from "../ui.js";

/** Minutes for the round, and the seconds that each move adds. */
const PRESETS = ["3+2", "5+3", "10+5", "15+10"];

/** What has been chosen so far. Make one for each form and game. */
export class ClockChoice {
  /** @type {"none" | "move" | "round"} */
  #mode;
  #preset;
  #own = { turn_seconds: 30, minutes: 20, increment: 0 };

  /**
   * @param {string} kind A game may suggest a time for the round.
   * @param {number} [turnSeconds] With it, there is always a clock, as in a contest.
   */
  constructor(kind, turnSeconds) {
    const suggested = drawingOf(kind).clock;
    this.required = Boolean(turnSeconds);
    this.#mode = suggested ? "round" : turnSeconds ? "move" : "none";
    this.#preset = suggested ?? "5+3";
    if (turnSeconds) this.#own.turn_seconds = turnSeconds;
  }

  /**
   * The fields of a `create` or a `start_contest`.
   * @param {number} seats
   * @returns {{ turn_seconds?: number, clock?: Wire.Clock }}
   */
  values(seats) {
    const mode = this.#modeAt(seats);
    if (mode !== "round") return mode === "move" ? { turn_seconds: this.#own.turn_seconds } : {};
    const [minutes = 0, increment = 0] =
      this.#preset === "own" ? [this.#own.minutes, this.#own.increment] : this.#preset.split("+").map(Number);
    return { clock: { seconds: 60 * minutes, increment } };
  }

  /** @param {number} seats */
  fields(seats) {
    const mode = this.#modeAt(seats);
    const modes = { name: "clock", values: this.#modesAt(seats), chosen: mode };
    const presets = { name: "clock.preset", values: [...PRESETS, "own"], chosen: this.#preset };
    return [
      modes.values.length > 1 && choice(t("clock"), modes, (picked) => (this.#mode = picked)),
      mode === "move" && this.#number(t("new.clock"), "turn_seconds", [5, 600]),
      mode === "round" && [
        choice(t("clock.presets"), presets, (picked) => (this.#preset = picked)),
        this.#preset === "own" &&
          h(
            "div.pair",
            this.#number(t("clock.minutes"), "minutes", [1, 180]),
            this.#number(t("clock.increment"), "increment", [0, 60]),
          ),
      ],
    ];
  }

  /** @param {number} seats Only two can share a clock for the round. */
  #modesAt(seats) {
    const all = /** @type {const} */ (["none", "move", "round"]);
    return all.slice(this.required ? 1 : 0, seats === 2 ? 3 : 2);
  }

  /** @param {number} seats */
  #modeAt(seats) {
    const modes = this.#modesAt(seats);
    return modes.includes(this.#mode) ? this.#mode : modes[0] === "none" ? "none" : "move";
  }

  /**
   * @param {string} label
   * @param {"turn_seconds" | "minutes" | "increment"} name
   * @param {[min: number, max: number]} range
   */
  #number(label, name, range) {
    /** @param {{ target: HTMLInputElement }} typed */
    const oninput = ({ target }) => target.value && (this.#own[name] = Number(target.value));
    return numberField(label, name, range, { value: this.#own[name], required: true, oninput });
  }
}
