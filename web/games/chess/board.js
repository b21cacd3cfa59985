/** @file The sixty-four squares with their pieces and marks, the choice at a promotion, and the arrow of a review. */

import { t } from "../../text.js";
import { arrowsAcross, h, icon } from "../../ui.js";
import { grab } from "./dragging.js";
import { pieceName } from "./notation.js";
import { piece } from "./pieces.js";
import { SQUARES, checked, coloured, endsOf, fileOf, rankOf, squaresWith } from "./squares.js";

/** @typedef {import("./table.js").Table} Table */

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** Whether the click to come ends a press that the board has taken already. */
let pressed = false;
addEventListener("keydown", () => (pressed = false), true);

/** @type {(click: MouseEvent) => boolean} A key or a screen reader clicks without a pointer. */
function isPointerless({ detail }) {
  const taken = pressed;
  pressed = false;
  return !taken || detail === 0;
}

/** @type {(table: Table, square: string) => [column: number, row: number]} From the top left. */
function placeOf({ whiteBelow }, square) {
  return whiteBelow ? [fileOf(square), 7 - rankOf(square)] : [7 - fileOf(square), rankOf(square)];
}

/** @param {Table} table */
export function board(table) {
  const { board: now, last } = table.shown;
  const { targets, chosen, drag, premove, drawn, position } = table;
  const check = checked(now, true) ?? checked(now, false);
  const cursor = table.cursor || (table.white ? "e2" : "e7");
  const plays = Boolean(position.you && position.live);
  table.drawn = now;

  /** @type {(square: string, index: number) => Page.Child} */
  const drawSquare = (square, index) => {
    const letter = now[square];
    const is = {
      dark: (fileOf(square) + rankOf(square)) % 2 === 0,
      moved: endsOf(last).includes(square),
      check: square === check,
      chosen: square === chosen,
      target: targets.has(square),
      premoved: endsOf(premove).includes(square),
      over: drag?.over === square && targets.has(square),
      lifted: drag?.from === square,
      movable: table.owns(square),
      occupied: letter,
    };
    const marks = /** @type {const} */ (["target", "check", "moved", "premoved"]).filter((mark) => is[mark]);
    const label = [square, letter && pieceName(letter), ...marks.map((mark) => t(`board.is.${mark}`))];
    const props = {
      key: square,
      is,
      "data-square": square,
      "data-file": index >= 56 && square[0],
      "data-rank": index % 8 === 0 && square[1],
      "aria-label": label.filter(Boolean).join(", "),
    };
    const slide = (/** @type {Element} */ element) => slideIn(element, table, square, drawn);
    const standing = letter && piece(letter, { mounted: slide });
    if (!plays) return h("div.square", { ...props, role: "img" }, standing);
    const handling = {
      type: "button",
      tabindex: square === cursor ? 0 : -1,
      "aria-pressed": is.movable ? is.chosen : null,
      onfocus: () => (table.cursor = square),
      onclick: (/** @type {MouseEvent} */ click) =>
        isPointerless(click) && (is.chosen ? table.letGo() : table.touch(square)),
    };
    return h("button.square", { ...props, ...handling }, standing);
  };

  const handling = {
    onpointerdown: (/** @type {Parameters<typeof grab>[1]} */ press) => {
      pressed = true;
      grab(table, press);
    },
    oncontextmenu: (/** @type {Event} */ menu) => menu.preventDefault(),
    onkeydown: arrowsAcross(8),
  };
  const squares = (table.whiteBelow ? SQUARES : [...SQUARES].reverse()).map(drawSquare);
  return h(
    "div.chessboard",
    {
      "data-repeats": true,
      is: { early: !table.onTurn },
      onkeydown: (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && callOff(table),
    },
    h("div.squares", { role: "group", "aria-label": t("scene.board"), ...(plays && handling) }, squares),
    position.better && arrow(table, String(position.better.uci)),
    table.promoting && promotion(table),
  );
}

/**
 * A piece that has appeared comes from the nearest square that has lost one like it.
 * @param {Element} element
 * @param {Table} table
 * @param {string} square
 * @param {import("./squares.js").Board} before
 */
function slideIn(element, table, square, before) {
  const now = table.drawn;
  const [column, row] = placeOf(table, square);
  const [way] = squaresWith(before, now[square] ?? "")
    .filter((origin) => now[origin] !== before[origin])
    .map((origin) => placeOf(table, origin))
    .map(([x, y]) => ({ x: x - column, y: y - row }))
    .sort((one, other) => Math.hypot(one.x, one.y) - Math.hypot(other.x, other.y));
  if (!way || calm.matches) return;
  const frames = { translate: [`${100 * way.x}% ${100 * way.y}%`, "0 0"], zIndex: [3, 3] };
  element.animate(frames, { duration: 190, easing: "ease-out" });
}

/** @param {Table} table The keyboard's focus goes back from the choice to the board. */
function callOff(table, then = () => table.letGo()) {
  const square = document.activeElement?.closest(".chessboard")?.querySelector(".square[tabindex='0']");
  if (square instanceof HTMLElement) square.focus({ preventScroll: true });
  then();
}

/** @param {Table} table */
function promotion(table) {
  const { promoting } = table;
  const [column, row] = placeOf(table, endsOf(promoting)[1]);
  // The tap that has opened the choice ends on it, with a click that is not meant for it.
  const taking = (/** @type {() => unknown} */ act) => (/** @type {MouseEvent} */ click) => {
    click.stopPropagation();
    if (isPointerless(click)) callOff(table, act);
  };
  const pieces = [..."qnrb"].map((kind, index) => {
    const letter = coloured(kind, table.white);
    const props = {
      type: "button",
      "aria-label": pieceName(letter),
      onclick: taking(() => table.play(promoting + kind)),
      mounted: (/** @type {HTMLElement} */ element) => index || element.focus({ preventScroll: true }),
    };
    return h("button", props, piece(letter));
  });
  const cancel = h("button", { type: "button", "aria-label": t("board.cancel") }, icon("close"));
  return h(
    "div.promotion",
    { onpointerdown: () => (pressed = false), onclick: taking(() => table.letGo()) },
    h(
      "div",
      {
        role: "group",
        "aria-label": t("board.promote"),
        is: { rising: row > 0 },
        vars: { column },
        onkeydown: arrowsAcross(row > 0 ? -1 : 1),
      },
      pieces,
      cancel,
    ),
  );
}

/** @type {(table: Table, uci: string) => Page.Child} */
function arrow(table, uci) {
  const [from, to] = endsOf(uci);
  const [[x, y], [endX, endY]] = [placeOf(table, from), placeOf(table, to)];
  const neck = Math.hypot(endX - x, endY - y) - 0.62;
  const turn = (Math.atan2(endY - y, endX - x) * 180) / Math.PI;
  const d = `M0 -.09H${neck}v-.17l.42 .26l-.42 .26v-.17H0z`;
  const transform = `translate(${x + 0.5} ${y + 0.5}) rotate(${turn})`;
  return h("svg.arrow", { viewBox: "0 0 8 8", "aria-hidden": true }, h("path", { d, transform }));
}
