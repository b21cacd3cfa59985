/** @file A game's picture and its rules. */

import { games } from "../games/games.js";
import { t } from "../text.js";
import { openDialog } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @import { Kind } from "../wire.js" */

/** @param {Kind} kind */
export function emblem(kind) {
  return h("div.emblem", { "data-kind": kind, "aria-hidden": true }, games[kind].emblem());
}

/** @param {Kind} kind */
export function showRules(kind) {
  const lines = () => t(`rules.${kind}`).split("\n");
  openDialog(
    () => t("rules.of", { game: t(`game.${kind}`) }),
    () => [
      emblem(kind),
      h(
        "ol.rules",
        null,
        lines().map((line) => h("li", null, line)),
      ),
      h("p.hint", null, t(`${kind}.keys`)),
    ],
  );
}
