/** @file The fields for a game's options and seats, built from what the server's `info` says of them. */

import { drawingOf } from "../scene/drawing.js";
import { update } from "../state.js";
import { named, t } from "../text.js";
import { choice, labelled, numberField, numbers } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @import { GameInfo, GameOption, Setup } from "../wire.js" */

/** A longer range gets a field to type in. */
const MOST_BUTTONS = 5;

export const LEVELS = ["easy", "medium", "hard"];

/** @param {string} label */
export function levelChoice(label) {
  return choice(label, "level", labelled("level", LEVELS), "easy");
}

/** What the player has chosen so far. Make one for each form. */
export class SetupForm {
  /** @type {Setup} */
  #chosen = {};

  /**
   * @param {GameInfo} game
   * @param {string[]} omitted Options that the form neither shows nor sends.
   */
  constructor(game, omitted = []) {
    this.game = game;
    this.omitted = omitted;
    this.seats = game.default_seats;
  }

  /** @returns {Setup} The `game` of a request. */
  get setup() {
    const values = this.#options().map(({ option, value }) => [option.name, value]);
    return { kind: this.game.kind, ...Object.fromEntries(values) };
  }

  seatsField() {
    const { min_seats: min, max_seats: max } = this.game;
    /** @param {number} count */
    const choose = (count) => {
      this.seats = count;
      update();
    };
    return min < max && choice(t("new.seats"), "seats", numbers(min, max), this.seats, choose);
  }

  optionFields() {
    const fields = this.#options().map(({ option, value }) => this.#field(option, value));
    return fields.length > 0 && h("div.options", fields);
  }

  #options() {
    const suggested = drawingOf(this.game.kind).suggest?.(this.#chosen, this.seats) ?? {};
    return (this.game.options ?? [])
      .filter(({ name }) => suggested[name] !== null && !this.omitted.includes(name))
      .map((option) => ({
        option,
        value: this.#chosen[option.name] ?? suggested[option.name] ?? option.default,
      }));
  }

  /**
   * @param {GameOption} option
   * @param {string | number} value
   */
  #field({ name, min = 0, max = 0, choices = [] }, value) {
    const label = named("option", name);
    /** @param {string | number} picked */
    const choose = (picked) => {
      this.#chosen[name] = picked;
      update();
    };
    if (choices.length) return choice(label, name, labelled(`option.${name}`, choices), value, choose);
    if (max - min < MOST_BUTTONS) return choice(label, name, numbers(min, max), value, choose);
    /** @param {{ target: HTMLInputElement }} typed */
    const oninput = ({ target }) => target.value && choose(Number(target.value));
    return numberField(label, name, [min, max], { value, required: true, oninput });
  }
}
