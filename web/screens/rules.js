/** @file A game's picture and its rules. */

import { gameOf } from "../games/lookup.js";
import { state } from "../state.js";
import { gameName, t } from "../text.js";
import { openDialog } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/pictures.js";

/** @param {string} kind */
export function emblem(kind) {
  return h("div.emblem", { "data-kind": kind, "aria-hidden": true }, gameOf(kind)?.emblem() ?? icon("rules"));
}

/** @param {string} kind */
export function showRules(kind) {
  const game = gameOf(kind);
  const setup = state.replay?.setup ?? (state.room?.kind === kind ? state.room.setup : {});
  const lines = () => (game?.rules?.(setup) ?? t(`rules.${kind}`)).split("\n");
  openDialog(
    () => t("rules.of", { game: gameName(kind) }),
    () => [
      emblem(kind),
      game?.settings?.(),
      h(
        "ol.rules",
        null,
        lines().map((line) => h("li", null, line)),
      ),
      h("p.hint", null, t(`${kind}.keys`)),
    ],
  );
}
