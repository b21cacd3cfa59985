/** @file A board of cells. On a flat one each cell is a button, and on an upright one each column. */

import { move } from "../net/room.js";
import { state } from "../state.js";
import { t } from "../text.js";
import { answer, arrowsAcross, each, h, openDialog } from "../ui.js";
import { worded } from "./words.js";

/** @typedef {Scene.PartOf<"grid">} Grid */
/** @typedef {Scene.Cell & { row: number, column: number }} Placed */

/** The first step of a move of two, as "row,column", and the turn in which it was taken. */
let picked = { turn: "", cell: "" };

const thisTurn = () => `${state.room?.code} ${state.room?.turn}`;

/** @type {(seat: number, props?: Page.Props) => Page.Sketch} */
export const stone = (seat, props = {}) => h(`i.stone.seat-${seat}`, props);

/**
 * What is tapped as one, row by row.
 * @param {Grid} grid
 * @returns {Placed[][][]} A column's cells go from the top.
 */
function spotsOf({ rows, upright }) {
  const cells = rows.map((all, row) => all.map((cell, column) => ({ ...cell, row, column })));
  if (!upright) return cells.map((row) => row.map((cell) => [cell]));
  return [cells[0]?.map(({ column }) => cells.flatMap((row) => row[column] ?? [])) ?? []];
}

/** @type {(grid: Grid, cell: Placed) => { column: string | number, row: string | number }} */
const namesOf = (grid, { row, column }) => ({
  column: grid.column_names[column] ?? column + 1,
  row: grid.row_names[row] ?? grid.rows.length - row,
});

/** @type {(grid: Grid, spot: Placed[], position: Scene.Position) => string} */
function describe(grid, spot, { names }) {
  const pieces = spot.flatMap(({ piece }) => piece?.sign ?? names[(piece?.stone ?? 0) - 1] ?? []).reverse();
  const key = `scene.${grid.upright ? "column" : "cell"}${pieces.length ? "" : ".empty"}`;
  return spot[0] ? t(key, { ...namesOf(grid, spot[0]), names: pieces.join(", ") }) : "";
}

/** @type {(cell: Scene.Cell | undefined) => boolean} */
const isWinning = (cell) => cell?.mark === "winning" || cell?.mark === "last_winning";

/** @param {Grid} grid */
const winningCells = (grid) => spotsOf(grid).flat(2).filter(isWinning);

/** @type {(grid: Grid, position: Scene.Position) => string} */
export function gridSummary(grid, position) {
  const cells = winningCells(grid).map((cell) => t("scene.winning.cell", namesOf(grid, cell)));
  if (cells.length) return `${t("scene.winning", { cells: cells.join("; ") })}.`;
  const spots = spotsOf(grid).flat();
  const last = spots.find((spot) => spot.some(({ mark }) => mark === "last"));
  const scores = grid.scores.flatMap((score, index) =>
    score === null ? [] : `${position.names[index]}: ${worded(score, position)}.`,
  );
  return [last && `${describe(grid, last, position)}.`, ...scores].filter(Boolean).join(" ");
}

/**
 * A stroke joins winning neighbours that have a third in line with them.
 * @param {Grid} grid
 */
function winningLine(grid) {
  const cells = winningCells(grid);
  const strokes = cells.flatMap(({ row, column }) =>
    cells
      .filter((next) => Math.max(Math.abs(next.row - row), Math.abs(next.column - column)) === 1)
      .filter((next) => isWinning(grid.rows[2 * next.row - row]?.[2 * next.column - column]))
      .map((next) => `M${column + 0.5} ${row + 0.5}l${2 * (next.column - column)} ${2 * (next.row - row)}`),
  );
  const path = h("path", { d: strokes.join("") });
  const viewBox = `0 0 ${grid.rows[0]?.length} ${grid.rows.length}`;
  // The first is the second's dark edge.
  return cells.length > 0 && h("svg", { viewBox, "aria-hidden": true }, path, path);
}

/**
 * @param {Scene.Choice[]} choices Several moves can end on one cell, as when a pawn is promoted.
 * @param {Scene.Position} position
 */
function choose(choices, position) {
  if (choices.length < 2) return choices[0] && move(choices[0].action, position);
  openDialog(() => [
    t("scene.which"),
    choices.map(({ name, action }) => answer("", name, () => move(action, position))),
  ]);
}

/** @type {(grid: Grid, spot: Placed[], position: Scene.Position) => Page.Child} */
function drawSpot(grid, spot, position) {
  const { you, yourTurn } = position;
  const from = yourTurn && picked.turn === thisTurn() ? picked.cell : "";
  const endingIn = (/** @type {Scene.Cell} */ cell) =>
    cell.choices?.filter((each) => !each.from || String(each.from) === from) ?? [];
  const cells = spot.map((cell) => {
    const { piece, mark = "unmarked", row } = cell;
    const open = endingIn(cell).some(({ allowed }) => allowed);
    return h(
      `span.cell.${mark.replace("_", ".")}`,
      { is: { open }, vars: { row } },
      piece?.stone ? stone(piece.stone) : piece && h("i.sign", { key: piece.sign }, piece.sign),
      you && open && !piece && !from && stone(you, { is: { ghost: true } }),
    );
  });
  const label = { "aria-label": describe(grid, spot, position) };
  if (!you) return h("div.spot", { role: "img", ...label }, cells);
  const here = `${spot[0]?.row},${spot[0]?.column}`;
  const ending = spot.flatMap(endingIn);
  const begins = grid.rows
    .flat()
    .some(({ choices }) => choices?.some((each) => each.allowed && String(each.from) === here));
  const onclick = () => {
    picked = { turn: thisTurn(), cell: begins && !ending.length && here !== from ? here : "" };
    if (yourTurn) choose(ending, position);
  };
  const props = {
    type: "button",
    tabindex: here === "0,0" ? 0 : -1,
    "aria-disabled": !begins && !ending.some(({ allowed }) => allowed),
    "aria-pressed": begins ? here === from : null,
    // The second step often follows at once, and on the next cell.
    "data-close-set": begins,
  };
  return h("button.spot", { ...props, ...label, onclick }, cells);
}

/** @type {Scene.Draw<"grid">} */
export function grid(part, position) {
  const { rows, upright, scores } = part;
  const columns = rows[0]?.length ?? 0;
  const owners = scores.map((score, index) =>
    h(
      "span",
      stone(index + 1),
      h("b", position.names[index]),
      score !== null && h("strong", worded(score, position)),
    ),
  );
  const spots = spotsOf(part).flatMap((row) => row.map((spot) => drawSpot(part, spot, position)));
  const line = winningLine(part);
  /** @type {(side: string, all: string[]) => Page.Child} */
  const edge = (side, all) => all.length > 0 && h(`p.${side}`, { "aria-hidden": true }, each("b", all));
  return [
    owners.length > 0 && h("p.stone-owners.rows", owners),
    h(
      `div.board.${upright ? "upright" : "flat"}`,
      {
        is: { won: line },
        vars: { columns, rows: rows.length, "edge-width": part.row_names.length ? 0.6 : 0.2 },
      },
      edge("row-names", part.row_names),
      h(
        "div.spots",
        {
          role: "group",
          "aria-label": line ? gridSummary(part, position) : t("scene.board"),
          onkeydown: arrowsAcross(columns),
        },
        spots,
        line,
      ),
      edge("column-names", part.column_names),
    ),
  ];
}
