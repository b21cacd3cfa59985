/** @file The trick game: cards go from the hands to the trick, and on to its taker. */

import { update } from "../state.js";
import { t } from "../text.js";
import { h } from "../ui/dom.js";

/** @import { Game, Position } from "./game.js" */

/** @typedef {{ suit: "clubs" | "hearts" | "diamonds", rank: number }} Card */
/** @typedef {{ seat: number, card: Card }} Play */
/**
 * @typedef {object} View
 * @property {Card[]} hand
 * @property {Card[]} playable
 * @property {number[]} hand_sizes
 * @property {number[]} penalties
 * @property {Play[]} trick
 * @property {{ cards: Play[], taker: number, penalty: number }[]} tricks
 */

const SUITS = {
  clubs:
    "M12 1.5a5 5 0 0 1 4.2 7.7 5 5 0 1 1-3 7.7c.2 2.3 1 4.1 2.6 5.6H8.2c1.6-1.5 2.4-3.3 2.6-5.6a5 5 0 1 1-3-7.7A5 5 0 0 1 12 1.5z",
  hearts: "M12 22C6 16.5 1.5 13 1.5 8 1.5 2 9.5.5 12 6.5 14.5.5 22.5 2 22.5 8c0 5-4.5 8.5-10.5 14z",
  diamonds: "M12 1q4 6.5 9 11-5 4.5-9 11-4-6.5-9-11 5-4.5 9-11z",
};

/** @param {Card["suit"]} name */
function suit(name) {
  return h("svg.suit", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: SUITS[name] }));
}

/** @param {Card} card */
function cardName(card) {
  return t("card", { suit: t(`suit.${card.suit}`), rank: card.rank });
}

/**
 * @param {Card} card
 * @param {import("../ui/controls.js").Props} [props]
 */
function face(card, props) {
  return h(
    `span.card.${card.suit}`,
    { key: `${card.suit} ${card.rank}`, role: "img", "aria-label": cardName(card), ...props },
    h("b", null, card.rank),
    suit(card.suit),
    h("b", null, card.rank),
  );
}

const ON_SHOW_MS = 2000;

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
 * @param {Position<View>} position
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
  return completed.swept ? undefined : view.tricks[view.tricks.length - 1];
}

/**
 * Whether the round has more than four tricks. It stays so as the hands shrink, so that no card changes size.
 * @param {View} view
 */
function isLong({ hand_sizes: sizes, tricks }) {
  return Math.max(...sizes) + tricks.length > 4;
}

/** @param {Position<View>} position */
function draw(position) {
  const { view, round, names } = position;
  const onShow = trickOnShow(position);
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
        taken.map((trick) =>
          h(
            "div",
            { is: { latest: trick === view.tricks[view.tricks.length - 1] } },
            trick.cards.map(({ card }) => face(card, { "data-piece": piece(round, card) })),
          ),
        ),
      ),
    );
  });
  const over = !plays.length && view.hand_sizes.every((count) => count === 0);
  return h("div.places", { is: { over, long: isLong(view) } }, places);
}

/** @param {Position<View>} position */
function controls({ view, round, yourTurn, move }) {
  const cards = view.hand.map((card, index) => {
    const playable =
      yourTurn && view.playable.some(({ suit, rank }) => suit === card.suit && rank === card.rank);
    return h(
      "button",
      {
        key: piece(round, card),
        type: "button",
        is: { playable, barred: yourTurn && !playable },
        vars: { fan: index - (view.hand.length - 1) / 2 },
        "aria-disabled": !playable,
        "aria-keyshortcuts": index < 9 ? index + 1 : null,
        onclick: () => move({ kind: "play", card }),
      },
      face(card, { "data-piece": piece(round, card) }),
    );
  });
  return h("div.hand", { role: "group", "aria-label": t("tricks.hand"), is: { long: isLong(view) } }, cards);
}

/** @type {Game<View>} */
const game = {
  minutes: 2,
  emblem: () => [face({ suit: "hearts", rank: 2 }), face({ suit: "clubs", rank: 4 })],
  terms: ({ ranks = 4 }) => (ranks === 4 ? [] : [t("count.cards", { count: 3 * Number(ranks) })]),
  rules: ({ ranks = 4 }) =>
    ranks === 4
      ? undefined
      : t("rules.tricks").replace(/.*/, t("tricks.deck", { count: 3 * Number(ranks), ranks })),
  draw,
  controls,
  press(key, { view, move }) {
    const card = view.hand[Number(key) - 1];
    if (card) move({ kind: "play", card });
  },
  lastMove({ view, names }) {
    const [finished] = view.tricks.slice(-1);
    const [play] = (view.trick.length ? view.trick : (finished?.cards ?? [])).slice(-1);
    if (!play) return "";
    const played = t("move.play", { name: names[play.seat - 1] ?? "", card: cardName(play.card) });
    if (!finished) return played;
    const taker = { name: names[finished.taker - 1] ?? "", count: finished.penalty };
    const taken = t(finished.penalty ? "move.trick" : "move.trick_clean", taker);
    return view.trick.length ? `${taken} ${played}` : `${played} ${taken}`;
  },
};

export default game;
