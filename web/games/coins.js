/** @file The coin game: a pile from which coins are picked up. */

import { update } from "../state.js";
import { lookUp, t } from "../text.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @import { Game, Position } from "./game.js" */

/**
 * @typedef {object} View
 * @property {number} pile
 * @property {number} max_take
 * @property {string} [last_coin]
 * @property {{ seat: number, count: number } | null} [last]
 */

/** The most coins seen in this round. Their places stay marked, so that the table keeps its size. */
let places = { round: "", count: 0 };

/** The coins that the player has lifted but not yet taken, and from which pile. */
let lifted = { pile: 0, count: 0 };

/** @param {number} count */
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

/** @param {Position<View>} position */
const liftedFrom = ({ view, yourTurn }) => (yourTurn && lifted.pile === view.pile ? lifted.count : 0);

/**
 * @param {View} view
 * @param {number} count
 */
function lift({ pile }, count) {
  lifted = { pile, count };
  update();
}

/** @param {Position<View>} position */
function draw(position) {
  const { view, round, yourTurn } = position;
  const taken = view.last?.count ?? 0;
  places = { round, count: Math.max(view.pile + taken, places.round === round ? places.count : 0) };
  const raised = liftedFrom(position);
  /** @param {number} number */
  const coin = (number) =>
    h("i.coin", {
      key: number,
      "data-piece": `${round} coin ${number}`,
      is: { lifted: number <= view.pile && number > view.pile - raised },
    });
  return [
    h("p.tally", null, h("b", null, view.pile), " ", t("coins.left", { count: view.pile })),
    view.last_coin === "loses" && h("p.twist", null, t("coins.last_loses")),
    h(
      "div.pile",
      {
        is: { reachable: yourTurn, large: places.count > 15 },
        onclick: () => yourTurn && lift(view, (raised + 1) % (view.max_take + 1)),
      },
      upTo(places.count).map((number) => h("span", null, number <= view.pile && coin(number))),
    ),
    h(
      "div.purses",
      null,
      upTo(position.names.length).map((seat) =>
        h("div", null, view.last?.seat === seat && upTo(taken).map((number) => coin(view.pile + number))),
      ),
    ),
  ];
}

/** @param {Position<View>} position */
function controls(position) {
  const { view, allows, move } = position;
  /** @param {number} count */
  const take = (count) =>
    button(
      ".primary.take",
      [
        h(
          "span",
          null,
          upTo(count).map(() => h("i.coin")),
        ),
        t("coins.take", { count }),
      ],
      () => move({ kind: "take", count }),
      {
        is: { chosen: liftedFrom(position) === count },
        "aria-disabled": !allows({ kind: "take", count }),
        "aria-keyshortcuts": count,
        /** @param {PointerEvent} pointer */
        onpointerenter: (pointer) => pointer.pointerType === "mouse" && lift(view, count),
        onpointerleave: () => lift(view, 0),
        onfocus: () => lift(view, count),
        onblur: () => lift(view, 0),
      },
    );
  return h("div.takes", { is: { many: view.max_take > 3 } }, upTo(view.max_take).map(take));
}

/** @type {Game<View>} */
const game = {
  minutes: 1,
  emblem: () => upTo(3).map(() => h("i.coin")),
  terms: ({ min_pile: min = 0, max_pile: max = 0, most = 3, last_coin: last }) => [
    t("count.coins", { count: min === max ? min : `${min}–${max}` }),
    most === 3 ? "" : t("coins.up_to", { most }),
    last === "loses" ? t("coins.last_loses") : "",
  ],
  rules: ({ most = 3, last_coin: last = "wins" }) => lookUp(`coins.rules.${last}`, { most }),
  draw,
  controls,
  press(key, { move }) {
    if (/^\d$/.test(key)) move({ kind: "take", count: Number(key) });
  },
  lastMove: ({ view: { last }, names }) =>
    last ? t("move.take", { name: names[last.seat - 1] ?? "", count: last.count }) : "",
  summary: ({ view }) => `${view.pile} ${t("coins.left", { count: view.pile })}.`,
};

export default game;
