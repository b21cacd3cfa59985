/** @file The faces and names of playing cards. */

import { t } from "../text.js";
import { h } from "../ui/dom.js";

/** @import { Card } from "../wire.js" */

const SUITS = {
  clubs:
    "M12 1.5a5 5 0 0 1 4.2 7.7 5 5 0 1 1-3 7.7c.2 2.3 1 4.1 2.6 5.6H8.2c1.6-1.5 2.4-3.3 2.6-5.6a5 5 0 1 1-3-7.7A5 5 0 0 1 12 1.5z",
  hearts: "M12 22C6 16.5 1.5 13 1.5 8 1.5 2 9.5.5 12 6.5 14.5.5 22.5 2 22.5 8c0 5-4.5 8.5-10.5 14z",
  diamonds: "M12 1q4 6.5 9 11-5 4.5-9 11-4-6.5-9-11 5-4.5 9-11z",
};

/** @param {Card["suit"]} name */
export function suit(name) {
  return h("svg.suit", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: SUITS[name] }));
}

/** @param {Card} card */
export function cardName(card) {
  return t("card", { suit: t(`suit.${card.suit}`), rank: card.rank });
}

/**
 * @param {Card} card
 * @param {import("../ui/controls.js").Props} [props]
 */
export function face(card, props) {
  return h(
    `span.card.${card.suit}`,
    { key: `${card.suit} ${card.rank}`, role: "img", "aria-label": cardName(card), ...props },
    h("b", null, card.rank),
    suit(card.suit),
    h("b", null, card.rank),
  );
}
