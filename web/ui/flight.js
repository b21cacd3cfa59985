/**
 * @file Lets coins and cards fly from where they were to where they are.
 *
 * A piece names itself in `data-piece`. One that was out of sight names in `data-from` the piece it comes from.
 */

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @returns {HTMLElement[]} */
const pieces = () => Array.from(document.querySelectorAll("[data-piece]"));

/** @param {() => void} redraw */
export function withFlights(redraw) {
  if (calm.matches) return redraw();
  const before = new Map(
    pieces().map((piece) => [piece.dataset.piece, { piece, box: piece.getBoundingClientRect() }]),
  );
  redraw();
  let flights = 0;
  for (const piece of pieces()) {
    const origin = before.get(piece.dataset.piece) ?? before.get(piece.dataset.from);
    if (origin && origin.piece !== piece) fly(piece, origin.box, 70 * flights++);
  }
}

/**
 * @param {HTMLElement} piece
 * @param {DOMRect} from
 * @param {number} delay
 */
function fly(piece, from, delay) {
  const to = piece.getBoundingClientRect();
  if (!to.height) return;
  const x = from.x + from.width / 2 - (to.x + to.width / 2);
  const y = from.y + from.height / 2 - (to.y + to.height / 2);
  piece.animate(
    { translate: [`${x}px ${y}px`, "0 0"], scale: [from.height / to.height, 1], zIndex: [5, 5] },
    { duration: 480, delay: Math.min(delay, 280), easing: "cubic-bezier(.4, 0, .2, 1)", fill: "backwards" },
  );
}
