/** @file The fields for a game's options and seats, built from what the server's `info` says of them. */

import { drawingOf } from "../scene/drawing.js";
import { language, named, t } from "../text.js";
import { choice, h, numberField, upTo } from "../ui.js";
import { LEVELS } from "./players.js";

export { ClockChoice } from "./clock-choice.js";

/** A longer range gets a field to type in. */
const MOST_BUTTONS = 5;

/** @param {string} label */
export function levelChoice(label) {
  return choice(label, { name: "level", values: LEVELS, chosen: "easy" });
}

/** What the player has chosen so far. Make one for each form. */
export class SetupForm {
  /** @type {Wire.Setup} */
  #chosen = {};

  /** @type {string[]} Options that the form neither shows nor sends. */
  omitted = [];

  /** @param {Page.Game} game */
  constructor(game) {
    this.game = game;
    this.seats = game.default_seats;
  }

  /** @returns {Wire.Setup} The `game` of a request. */
  get setup() {
    const { kind, script } = this.game;
    if (script) return { kind, script, language };
    const values = this.#options().map(({ option, value }) => [option.name, value]);
    return { kind, ...Object.fromEntries(values) };
  }

  /** @param {(count: number) => unknown} [chosen] */
  seatsField(chosen) {
    const { min_seats: min, max_seats: max } = this.game;
    const options = { name: "seats", values: upTo(max, min), chosen: this.seats };
    return (
      min < max &&
      choice(t("new.seats"), options, (count) => {
        this.seats = count;
        chosen?.(count);
      })
    );
  }

  optionFields() {
    const fields = this.#options().map(({ option, value }) => this.#field(option, value));
    return fields.length > 0 && h("div.options.pair", { key: this.game.kind }, fields);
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
   * @param {Wire.GameOption} option
   * @param {Wire.Setup[string]} value
   */
  #field({ name, min, max, choices = [] }, value) {
    const [label, least, most] = [named("option", name), min ?? 0, max ?? 0];
    const choose = (/** @type {Wire.Setup[string]} */ picked) => (this.#chosen[name] = picked);
    const values = choices.length ? choices : most - least < MOST_BUTTONS && upTo(most, least);
    if (values) return choice(label, { name: `option.${name}`, values, chosen: value }, choose);
    /** @param {{ target: HTMLInputElement }} typed */
    const oninput = ({ target }) => target.value && choose(Number(target.value));
    return numberField(label, name, [least, most], { value, required: true, oninput });
  }
}
