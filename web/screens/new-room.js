/** @file The form for a new room. */

import { create } from "../net/seating.js";
import { drawingOf } from "../scene/drawing.js";
import { gameName, t } from "../text.js";
import { choice, form, h, openDialog, tick, upTo } from "../ui.js";
import { nameField } from "./join.js";
import { ClockChoice, SetupForm, levelChoice } from "./setup.js";

/**
 * @param {Page.Game} game
 * @param {boolean} againstBots Whether bots take all other seats, until the player says otherwise.
 * @param {boolean} [asksName] For a player who has come by a link, and has not been asked yet.
 */
export function showNewRoom(game, againstBots, asksName) {
  const chosen = new SetupForm(game);
  const clock = new ClockChoice(game.kind);
  const { script } = game;
  if (script && againstBots) chosen.seats = Math.max(game.min_seats, Math.min(game.max_seats, 4));
  let wantedBots = againstBots ? Infinity : 0;
  const bots = () => Math.min(wantedBots, chosen.seats - 1);

  /** @param {Record<string, string>} values */
  const submit = (values) => {
    const options = {
      game: chosen.setup,
      seats: chosen.seats,
      private: "private" in values,
      fast: "fast" in values,
      ...clock.values(chosen.seats),
    };
    create(options, { count: bots(), level: values.level ?? "easy" });
  };
  const botChoice = () => {
    const options = { name: "bots", values: upTo(chosen.seats - 1, 0), chosen: bots() };
    return choice(t("new.bots"), options, (count) => (wantedBots = count));
  };
  const body = () =>
    form(
      ".stack",
      submit,
      asksName && nameField(),
      chosen.seatsField(),
      script &&
        chosen.seats > Math.max(2, game.min_seats) &&
        !againstBots &&
        h("p.hint", t("new.fewer", { count: Math.max(2, game.min_seats) })),
      chosen.seats > 1 && botChoice(),
      bots() > 0 && [
        script ? h("p.hint", t("new.random")) : levelChoice(t("new.level")),
        tick(t("new.fast"), { name: "fast" }),
      ],
      chosen.optionFields(),
      drawingOf(game.kind).settings?.(),
      clock.fields(chosen.seats),
      !script && tick(t("new.private"), { name: "private" }),
      h("button.button.primary", t(bots() === chosen.seats - 1 ? "new.play" : "new.open")),
    );
  openDialog(() => [t("new.title", { game: game.title || gameName(game.kind) }), body()]);
}
