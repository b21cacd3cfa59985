/** @file A script's board: squares if every cell is a sign or two, and otherwise a table. It shrinks to fit. */

import { move } from "../../net/room.js";
import { t } from "../../text.js";
import { arrowsAcross, h } from "../../ui.js";

/** The width of a square, in em. */
const SQUARE = 1.7;

/** @param {string} text About how many em it takes. */
function widthOf(text) {
  const signs = [...text.replace(/\u200d.|[\p{M}\p{Emoji_Modifier}]/gu, "")];
  return signs.reduce((sum, sign) => sum + (sign > "\u2000" ? 1.25 : 0.64), 0);
}

/** @param {HTMLElement} frame The oldest browsers have no unit for a share of an element's size. */
function reportSize(frame) {
  const report = () => {
    frame.style.setProperty("--width", `${frame.clientWidth}px`);
    frame.style.setProperty("--height", `${frame.clientHeight}px`);
  };
  new ResizeObserver(() => requestAnimationFrame(report)).observe(frame);
  report();
}

/** @type {Scene.Draw<"grid">} */
export function board({ rows, column_names: columns, row_names: rowNames }, position) {
  const widths = columns.map((_, column) =>
    Math.max(...rows.map((row) => widthOf(row[column]?.piece?.sign ?? ""))),
  );
  const squares = widths.every((width) => width < SQUARE);
  const across = widths.reduce((sum, width) => sum + (squares ? SQUARE : width + 0.8), 0);
  const first = rows.flat().find((cell) => cell.choices?.length);

  /** @type {(cell: Scene.Cell, row: number, column: number) => Page.Child} */
  const draw = (cell, row, column) => {
    const [sign, choice] = [cell.piece?.sign, cell.choices?.[0]];
    const shown = sign && h("span", { key: sign }, sign);
    if (!first) return h("td", shown);
    const where = { column: columns[column] ?? "", row: rowNames[row] ?? "", names: sign ?? "" };
    const props = {
      type: "button",
      tabindex: cell === first ? 0 : -1,
      "aria-label": t(sign ? "scene.cell" : "scene.cell.empty", where),
      "aria-disabled": !choice?.allowed,
      onclick: () => choice && position.yourTurn && move(choice.action, position),
    };
    return h("td", h("button", props, shown));
  };
  const props = {
    "aria-label": t("scene.board"),
    is: { squares },
    vars: { across, down: rows.length * (squares ? SQUARE : 1.5) },
    onkeydown: arrowsAcross(columns.length),
  };
  const lines = rows.map((cells, row) => h("tr", ...cells.map((cell, column) => draw(cell, row, column))));
  return h("div.script-board", { key: "board", mounted: reportSize }, h("table", props, h("tbody", lines)));
}
