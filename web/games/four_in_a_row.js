/** @file Four in a row: an upright board whose columns are the buttons. */

import { t } from "../text.js";
import { h } from "../ui/dom.js";

/** @import { Game, Position } from "./game.js" */

/**
 * @typedef {object} View
 * @property {number[][]} columns
 * @property {{ seat: number, column: number } | null} last
 * @property {{ column: number, row: number }[]} line
 */

const ROWS = 6;
const DIRECTIONS = [
  { right: 1, up: 0 },
  { right: 0, up: 1 },
  { right: 1, up: 1 },
  { right: 1, up: -1 },
];

/** @param {number} column */
const drop = (column) => ({ kind: "drop", column });

/** @type {(view: View, column: number, row: number) => boolean} */
const inLine = ({ line }, column, row) => line.some((cell) => cell.column === column && cell.row === row);

/**
 * @param {number} seat
 * @param {import("../ui/dom.js").Sketch["props"]} [props]
 */
const stone = (seat, props) => h(`i.stone.seat-${seat}`, props);

/**
 * @param {Position<View>} position
 * @param {number} column
 */
function describe({ view, names }, column) {
  const owners = (view.columns[column - 1] ?? []).map((seat) => names[seat - 1]).join(", ");
  return t(owners ? "four_in_a_row.column" : "four_in_a_row.empty", { column, names: owners });
}

/** @param {View} view */
function describeLine({ line }) {
  const cells = line.map((cell) => t("four_in_a_row.cell", cell)).join("; ");
  return t("four_in_a_row.line", { cells });
}

/**
 * @param {Position<View>} position
 * @param {number[]} seats
 * @param {number} column
 */
function drawColumn(position, seats, column) {
  const { view, you, yourTurn, allows, move } = position;
  const stones = seats.map((seat, index) => {
    const row = index + 1;
    const last = view.last?.column === column && row === seats.length;
    return stone(seat, { key: row, vars: { row }, is: { last, wins: inLine(view, column, row) } });
  });
  const open = allows(drop(column));
  const content = [
    stones,
    you && open && stone(you, { vars: { row: seats.length + 1 }, is: { ghost: true } }),
    h("b", null, column),
  ];
  const label = { "aria-label": describe(position, column) };
  if (!you) return h("div", { role: "img", ...label }, content);
  const props = { type: "button", "aria-disabled": !open, "aria-keyshortcuts": column, ...label };
  return h("button", { ...props, onclick: () => yourTurn && move(drop(column)) }, content);
}

/**
 * A stroke through each four of the winning cells.
 * @param {View} view
 */
function drawLine(view) {
  const strokes = view.line.flatMap(({ column, row }) =>
    DIRECTIONS.filter(({ right, up }) =>
      [1, 2, 3].every((step) => inLine(view, column + step * right, row + step * up)),
    ).map(({ right, up }) => `M${column - 0.5} ${ROWS + 0.5 - row}l${3 * right} ${-3 * up}`),
  );
  const path = h("path", { d: strokes.join("") });
  const box = `0 0 ${view.columns.length} ${ROWS}`;
  // The first is the second's dark edge.
  return h("svg", { viewBox: box, role: "img", "aria-label": describeLine(view) }, path, path);
}

/** @param {Position<View>} position */
function draw(position) {
  const { view, names } = position;
  const won = view.line.length > 0;
  return [
    h(
      "p.stone-owners",
      { "aria-hidden": true },
      names.map((name, index) => h("span", null, stone(index + 1), h("b", null, name))),
    ),
    h(
      "div.four",
      { is: { won } },
      view.columns.map((seats, index) => drawColumn(position, seats, index + 1)),
      won && drawLine(view),
    ),
  ];
}

/**
 * Moves the focus to a neighbouring column, or from outside the board to the middle one.
 * @param {number} step
 */
function focusColumn(step) {
  /** @type {HTMLElement[]} */
  const columns = Array.from(document.querySelectorAll(".four button"));
  const focused = columns.findIndex((column) => column === document.activeElement);
  columns[focused < 0 ? Math.floor(columns.length / 2) : focused + step]?.focus();
}

/** @type {Game<View>} */
const game = {
  minutes: 3,
  emblem: () =>
    h(
      "span.stone-heap",
      null,
      [2, 1, 1, 2].map((seat) => stone(seat)),
    ),
  draw,
  press(key, { move }) {
    if (/^\d$/.test(key)) move(drop(Number(key)));
    else if (key === "ArrowLeft" || key === "ArrowRight") focusColumn(key === "ArrowLeft" ? -1 : 1);
  },
  lastMove: ({ view: { last }, names }) =>
    last ? t("move.drop", { name: names[last.seat - 1] ?? "", column: last.column }) : "",
  summary(position) {
    const { view } = position;
    if (view.line.length) return `${describeLine(view)}.`;
    return view.last ? `${describe(position, view.last.column)}.` : "";
  },
};

export default game;
