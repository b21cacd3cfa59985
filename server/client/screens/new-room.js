/** @file The form for a new room. */

import { games } from "../games/games.js";
import { create } from "../net/visit.js";
import { update } from "../state.js";
import { t } from "../text.js";
import { choice, form, numberField, openDialog } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/**
 * @param {number} first
 * @param {number} last
 * @returns {[number, string][]}
 */
const numbers = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, index) => [first + index, String(first + index)]);

/**
 * @param {import("../wire.js").GameInfo} game
 * @param {boolean} againstBots Whether bots take all other seats, until the player says otherwise.
 */
export function showNewRoom({ kind, min_seats: min, max_seats: max, default_seats: usual }, againstBots) {
  let seats = usual;
  let wantedBots = againstBots ? max : 0;
  const bots = () => Math.min(wantedBots, seats - 1);

  /** @param {Record<string, string>} values */
  const submit = (values) => {
    const game = { kind, ...games[kind].setup(values) };
    const clock = values.turn_seconds ? Number(values.turn_seconds) : null;
    const options = { game, seats, private: "private" in values, turn_seconds: clock };
    create(options, { count: bots(), level: values.level ?? "easy" });
  };
  const body = () =>
    form(
      ".stack",
      submit,
      min < max &&
        choice(t("new.seats"), "seats", numbers(min, max), seats, (count) => {
          seats = count;
          update();
        }),
      seats > 1 &&
        choice(t("new.bots"), "bots", numbers(0, seats - 1), bots(), (count) => {
          wantedBots = count;
          update();
        }),
      bots() > 0 &&
        choice(
          t("new.level"),
          "level",
          ["easy", "hard"].map((level) => [level, t(`level.${level}`)]),
          "easy",
        ),
      games[kind].options(),
      numberField(t("new.clock"), "turn_seconds", [5, 600], { placeholder: t("new.no_clock") }),
      h("label.tick", null, h("input", { type: "checkbox", name: "private" }), t("new.private")),
      h("button.button.primary", null, t(bots() === seats - 1 ? "new.play" : "new.open")),
    );
  openDialog(() => t("new.title", { game: t(`game.${kind}`) }), body);
}
