/** @file Moves a piece by a finger or a mouse: two taps, or one drag. */

import { update } from "../../state.js";

/** A finger that strays less than this has tapped. */
const SLOP_PX = 5;

/**
 * For the board's `onpointerdown`.
 * @param {import("./table.js").Table} table
 * @param {PointerEvent & { currentTarget: HTMLElement }} press
 */
export function grab(table, press) {
  const square = press.target instanceof Element && press.target.closest("[data-square]");
  if (!(square instanceof HTMLElement)) return;
  // A second finger or the right button calls everything off.
  if (!press.isPrimary || press.button !== 0) return table.letGo();
  const from = square.dataset.square ?? "";
  const again = table.chosen === from;
  table.touch(from);
  const piece = square.querySelector("svg");
  if (table.chosen === from && piece) follow(table, press, piece, again);
}

/**
 * The piece is moved without a redraw, which comes only when it reaches another square.
 * @param {import("./table.js").Table} table
 * @param {PointerEvent & { currentTarget: HTMLElement }} press
 * @param {SVGElement} piece
 * @param {boolean} again Whether it was chosen already, so that a tap lets go of it.
 */
function follow(table, press, piece, again) {
  const [board, from] = [press.currentTarget, table.chosen];
  const held = () => table.chosen === from && piece.isConnected;
  let lifted = false;

  /** @param {PointerEvent} event */
  const squareAt = ({ clientX, clientY }) => {
    const below = document.elementsFromPoint(clientX, clientY).find((each) => each.matches("[data-square]"));
    return (below && board.contains(below) && below.getAttribute("data-square")) || "";
  };
  /** @param {PointerEvent} event */
  const moved = (event) => {
    if (event.pointerId !== press.pointerId || !held()) return;
    lifted ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLOP_PX;
    const home = piece.parentElement?.getBoundingClientRect();
    if (!lifted || !home) return;
    // Beyond the window's edge, it would make the page wider.
    const x = Math.min(event.clientX, innerWidth) - home.x - home.width / 2;
    piece.style.setProperty("--carried", `${x}px ${event.clientY - home.y - home.height / 2}px`);
    const over = squareAt(event);
    if (table.drag?.over === over) return;
    table.drag = { from, over };
    update();
  };
  /** @param {PointerEvent} event */
  const ended = (event) => {
    if (event.pointerId !== press.pointerId) return;
    removeEventListener("pointermove", moved);
    removeEventListener("pointerup", ended);
    removeEventListener("pointercancel", ended);
    const to = event.type === "pointerup" ? squareAt(event) : "";
    const wanted = held() && lifted && table.targets.get(to);
    table.drag = null;
    if (wanted) {
      // It is there already, and must not slide.
      table.drawn = { ...table.drawn, [from]: "" };
      table.play(wanted);
    } else if (held() && (again || to !== from)) table.chosen = "";
    update();
  };
  addEventListener("pointermove", moved);
  addEventListener("pointerup", ended);
  addEventListener("pointercancel", ended);
}
