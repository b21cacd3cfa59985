/** @file The trick game: cards go from the hands to the trick, and on to its taker. */

import { update } from "../state.js";
import { t } from "../text.js";
import { h } from "../ui/dom.js";
import { cardName, face, suit } from "./cards.js";

/** @import { Card, TricksView } from "../wire.js" */
/** @import { Game, Table } from "./game.js" */

const ON_SHOW_MS = 1400;

/** The last trick that was completed, and whether it has gone to its taker yet. */
let completed = { trick: "", swept: false };

/**
 * @param {string} round
 * @param {Card} card
 */
const piece = (round, card) => `${round} ${card.suit} ${card.rank}`;

/**
 * A complete trick stays in the middle for a moment, so that everyone sees its last card. A quick next
 * lead does not cut that short, unless the player needs to see it or is stepping through a replay.
 * @param {Table<TricksView>} table
 */
function trickOnShow({ view, round, live, you, yourTurn }) {
  if (!view.tricks.length) return undefined;
  const trick = `${round} ${view.tricks.length}`;
  const urgent = !live || yourTurn || view.trick.some(({ seat }) => seat === you);
  if (view.trick.length && (urgent || completed.trick !== trick)) return undefined;
  if (completed.trick !== trick) {
    completed = { trick, swept: false };
    const shown = completed;
    setTimeout(() => {
      shown.swept = true;
      update();
    }, ON_SHOW_MS);
  }
  return completed.swept ? undefined : view.tricks.at(-1);
}

/** @param {Table<TricksView>} table */
function felt(table) {
  const { view, round, names } = table;
  const onShow = trickOnShow(table);
  const plays = onShow?.cards ?? view.trick;
  const places = view.hand_sizes.map((count, index) => {
    const seat = index + 1;
    const played = plays.find((play) => play.seat === seat);
    const taken = view.tricks.filter((trick) => trick.taker === seat && trick !== onShow);
    const hand = `${round} hand ${seat}`;
    const penalties = view.penalties[index] ?? 0;
    const mark = onShow
      ? onShow.taker === seat && t("tricks.takes")
      : played && played === plays[0] && t("tricks.led");
    return h(
      "div.place",
      { role: "group", "aria-label": names[index] },
      h(
        "div.backs",
        { role: "img", "aria-label": t("count.cards", { count }), "data-piece": hand },
        Array.from({ length: count }, () => h("i")),
      ),
      h(
        "div.slot",
        { is: { taker: onShow?.taker === seat } },
        played && face(played.card, { "data-piece": piece(round, played.card), "data-from": hand }),
        mark && h("small", null, mark),
      ),
      h(
        "p.penalty",
        { role: "img", "aria-label": t("count.penalties", { count: penalties }) },
        suit("clubs"),
        penalties,
      ),
      h(
        "div.taken",
        null,
        taken.map(({ cards }) =>
          h(
            "div",
            null,
            cards.map(({ card }) => face(card, { "data-piece": piece(round, card) })),
          ),
        ),
      ),
    );
  });
  const over = !plays.length && view.hand_sizes.every((count) => count === 0);
  return h("div.places", { is: { over } }, places);
}

/** @param {Table<TricksView>} table */
function controls({ view, round, yourTurn, move }) {
  const cards = view.hand.map((card, index) => {
    const playable = view.playable.some(({ suit, rank }) => suit === card.suit && rank === card.rank);
    return h(
      "button",
      {
        key: piece(round, card),
        type: "button",
        is: { playable, barred: yourTurn && !playable },
        vars: { fan: index - (view.hand.length - 1) / 2 },
        "aria-disabled": !playable,
        "aria-keyshortcuts": index + 1,
        onclick: () => move({ kind: "play", card }),
      },
      face(card, { "data-piece": piece(round, card) }),
    );
  });
  return h("div.hand", { role: "group", "aria-label": t("tricks.hand") }, cards);
}

/** @type {Game<TricksView>} */
export const tricks = {
  emblem: () => [face({ suit: "hearts", rank: 2 }), face({ suit: "clubs", rank: 4 })],
  options: () => null,
  setup: () => ({}),
  terms: () => [],
  felt,
  controls,
  press(key, { view, move }) {
    const card = view.hand[Number(key) - 1];
    if (card) move({ kind: "play", card });
  },
  lastMove({ view, names }) {
    const finished = view.trick.length ? undefined : view.tricks.at(-1);
    const play = (finished?.cards ?? view.trick).at(-1);
    if (!play) return null;
    const text = t("move.play", { name: names[play.seat - 1] ?? "", card: cardName(play.card) });
    if (!finished) return { seat: play.seat, text };
    const taker = { name: names[finished.taker - 1] ?? "", count: finished.penalty };
    return {
      seat: play.seat,
      text: `${text} ${t(finished.penalty ? "move.trick" : "move.trick_clean", taker)}`,
    };
  },
  standing: () => "",
};
