/** @file The coin game: a pile from which coins are picked up. */

import { update } from "../state.js";
import { t } from "../text.js";
import { button, numberField } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @import { CoinsView } from "../wire.js" */
/** @import { Game, Table } from "./game.js" */

/** The most coins seen in this round. Their places stay marked, so that the table keeps its size. */
let places = { round: "", count: 0 };

/** The coins that the player has lifted but not yet taken, and from which pile. */
let lifted = { pile: 0, count: 0 };

/** @param {number} count */
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

/** @param {Table<CoinsView>} table */
const liftedFrom = ({ view, yourTurn }) => (yourTurn && lifted.pile === view.pile ? lifted.count : 0);

/**
 * @param {CoinsView} view
 * @param {number} count
 */
function lift({ pile }, count) {
  lifted = { pile, count };
  update();
}

/** @param {Table<CoinsView>} table */
function felt(table) {
  const { view, round, yourTurn } = table;
  const taken = view.last?.count ?? 0;
  places = { round, count: Math.max(view.pile + taken, places.round === round ? places.count : 0) };
  const raised = liftedFrom(table);
  /** @param {number} number */
  const coin = (number) =>
    h("i.coin", {
      key: number,
      "data-piece": `${round} coin ${number}`,
      is: { lifted: number <= view.pile && number > view.pile - raised },
    });
  return [
    h("p.tally", null, h("b", null, view.pile), " ", t("coins.left", { count: view.pile })),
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
      upTo(table.names.length).map((seat) =>
        h("div", null, view.last?.seat === seat && upTo(taken).map((number) => coin(view.pile + number))),
      ),
    ),
  ];
}

/** @param {Table<CoinsView>} table */
function controls(table) {
  const { view, yourTurn, move } = table;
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
        is: { chosen: liftedFrom(table) === count },
        "aria-disabled": !yourTurn,
        "aria-keyshortcuts": count,
        /** @param {PointerEvent} pointer */
        onpointerenter: (pointer) => pointer.pointerType === "mouse" && lift(view, count),
        onpointerleave: () => lift(view, 0),
        onfocus: () => lift(view, count),
        onblur: () => lift(view, 0),
      },
    );
  return h("div.takes", null, upTo(view.max_take).map(take));
}

/** @type {Game<CoinsView>} */
export const coins = {
  emblem: () => upTo(3).map(() => h("i.coin")),
  options: () =>
    h(
      "div.pair",
      null,
      numberField(t("coins.min_pile"), "min_pile", [10, 30], { value: 10, required: true }),
      numberField(t("coins.max_pile"), "max_pile", [10, 30], { value: 30, required: true }),
    ),
  setup: (values) => ({ min_pile: Number(values.min_pile), max_pile: Number(values.max_pile) }),
  terms: ({ min_pile: min = 0, max_pile: max = 0 }) => [
    t("count.coins", { count: min === max ? min : `${min}–${max}` }),
  ],
  felt,
  controls,
  press(key, { move }) {
    if (/^\d$/.test(key)) move({ kind: "take", count: Number(key) });
  },
  lastMove({ view: { last }, names }) {
    if (!last) return null;
    return { seat: last.seat, text: t("move.take", { name: names[last.seat - 1] ?? "", count: last.count }) };
  },
  standing: ({ view }) => `${view.pile} ${t("coins.left", { count: view.pile })}.`,
};
