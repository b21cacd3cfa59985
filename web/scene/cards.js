/** @file Cards, which go from the hands to the places on the table, and on to whoever takes them. */

import { move } from "../net/room.js";
import { update } from "../state.js";
import { t } from "../text.js";
import { h, upTo } from "../ui.js";
import { perRound } from "./per-round.js";
import { worded } from "./words.js";

/** @type {Record<string, string>} Some fonts would draw the signs as coloured emoji. */
const SUITS = {
  "♣": "M12 1.5a5 5 0 0 1 4.2 7.7 5 5 0 1 1-3 7.7c.2 2.3 1 4.1 2.6 5.6H8.2c1.6-1.5 2.4-3.3 2.6-5.6a5 5 0 1 1-3-7.7A5 5 0 0 1 12 1.5z",
  "♥": "M12 22C6 16.5 1.5 13 1.5 8 1.5 2 9.5.5 12 6.5 14.5.5 22.5 2 22.5 8c0 5-4.5 8.5-10.5 14z",
  "♦": "M12 1q4 6.5 9 11-5 4.5-9 11-4-6.5-9-11 5-4.5 9-11z",
};

const ON_SHOW_MS = 2000;

/** The last complete trick, until it has gone to its taker. */
const completedIn = perRound(() => ({ trick: -1, places: /** @type {Scene.Place[] | null} */ (null) }));

/** @param {string} sign */
function suit(sign) {
  const shape = SUITS[sign] ? h("path", { d: SUITS[sign] }) : h("text", { x: 12, y: 21 }, sign);
  return h("svg.suit", { viewBox: "0 0 24 24", "aria-hidden": true }, shape);
}

/** @param {Scene.Card} card */
const idOf = ({ suit, rank }) => suit + rank;

/**
 * @param {Scene.Card} card
 * @param {Scene.Position} position
 * @param {Page.Props} [props]
 */
export function face(card, position, props) {
  const label = { role: "img", "aria-label": worded(card.name, position) };
  const own = { key: idOf(card), "data-piece": `${position.round} ${idOf(card)}`, ...label, ...props };
  return h(`span.card.${card.tone}`, own, h("b", card.rank), suit(card.suit), h("b", card.rank));
}

/** @param {Scene.Place[]} places */
const tricksAt = (places) => places.flatMap(({ taken }) => taken).length;

/**
 * Whether the round has more than four tricks. It stays so as the hands shrink, so that no card changes size.
 * @param {Scene.Position} position
 */
function isLong({ scene }) {
  const all = scene.parts.flatMap((part) => (part.part === "places" ? part.places : []));
  return Math.max(...all.map(({ held }) => held)) + tricksAt(all) > 4;
}

/**
 * A complete trick stays in the middle for a moment, so that everyone sees its last card. A quick next
 * lead does not cut that short, unless the player needs to see it or is stepping through a replay.
 * @param {Scene.Place[]} places
 * @param {Scene.Position} position
 * @returns {Scene.Place[] | null} Those whose cards lie in the middle.
 */
function onShow(places, { round, live, you, yourTurn }) {
  const [trick, completed] = [tricksAt(places), completedIn(round)];
  if (!places.some(({ wins }) => wins)) {
    const urgent = !live || yourTurn || places.some(({ seat, card }) => card && seat === you);
    return (!urgent && completed.trick === trick && completed.places) || places;
  }
  if (completed.trick !== trick) {
    Object.assign(completed, { trick, places });
    setTimeout(() => {
      if (completed.places === places) completed.places = null;
      update();
    }, ON_SHOW_MS);
  }
  return completed.places;
}

/** @type {Scene.Draw<"places">} */
export function places(part, position) {
  const middle = onShow(part.places, position) ?? [];
  const complete = middle.some(({ wins }) => wins);
  const all = part.places.map(({ seat, held, leads, taken, counts, score: [points, words] }, index) => {
    const { card, wins } = middle[index] ?? {};
    const hand = `${position.round} hand ${seat}`;
    const mark = complete ? wins && t("scene.takes") : card && leads && t("scene.led");
    const backs = upTo(held).map(() => h("i"));
    const tricks = (wins ? taken.slice(0, -1) : taken).map((cards, number) => {
      const faces = cards.map((each) => face(each, position, { is: { counts: each.suit === counts } }));
      return h("div", { is: { latest: leads && number === taken.length - 1 } }, faces);
    });
    return h(
      "div.place.centred-stack",
      { role: "group", "aria-label": position.names[seat - 1] },
      h(
        "div.backs",
        { role: "img", "aria-label": t("count.cards", { count: held }), "data-piece": hand },
        backs,
      ),
      h(
        "div.slot",
        { is: { taker: wins } },
        card && face(card, position, { "data-from": hand }),
        mark && h("small.pill", { is: { golden: wins } }, mark),
      ),
      h(
        "p.score.key-line.beside.tight",
        { role: "img", "aria-label": worded(words, position) },
        suit(counts),
        points,
      ),
      h("div.taken", tricks),
    );
  });
  const over = !middle.length && part.places.every(({ held }) => !held);
  return h("div.places.even.gapless", { is: { over, long: isLong(position) } }, all);
}

/** @type {Scene.Draw<"hand">} */
export function hand({ cards }, position) {
  const all = cards.map(([card, { name, action, allowed }], index) => {
    const props = {
      key: idOf(card),
      type: "button",
      is: { playable: allowed, barred: position.yourTurn && !allowed },
      vars: { fan: index - (cards.length - 1) / 2 },
      "aria-disabled": !allowed,
      "aria-keyshortcuts": name,
      onclick: () => move(action, position),
    };
    return h("button", props, face(card, position));
  });
  return h(
    "div.hand.centred.gapless",
    { role: "group", "aria-label": t("scene.hand"), is: { long: isLong(position) } },
    all,
  );
}
