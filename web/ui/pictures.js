/** @file The icons and pawns, drawn in SVG so that they look the same on every device. */

import { h } from "./dom.js";

const ICONS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "M6 5l7 7-7 7M18 5v14",
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M4 13l5 5L20 7",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  send: "M4 12h15M13 5l7 7-7 7",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 .01 0",
  rules: "M8 8.5c0-5.5 8-5.5 8 0 0 3-4 3-4 6.5M12 19.5v.01",
  theme: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z",
  sound: "M3 9.5h4L12 5v14l-5-4.5H3zM16 9q2.5 3 0 6M19 6q5 6 0 12",
  silent: "M3 9.5h4L12 5v14l-5-4.5H3zM16.5 9.5l5 5M21.5 9.5l-5 5",
  crown: "M4 18L3 7l5.5 4L12 5l3.5 6L21 7l-1 11z",
  clock: "M12 3a9 9 0 1 0 .01 0M12 7v5l3 2",
  screen: "M3 4h18v12H3zM12 16v4M8 20h8",
  people: "M9 4a3.5 3.5 0 1 0 .01 0M2 20c0-8 14-8 14 0M16 4.5c4 1 4 5.5 0 6.5M19 15c2 1 3 3 3 5",
  gear: "M12 5.5a6.5 6.5 0 1 0 .01 0M12 10a2 2 0 1 0 .01 0M12 2.5v3m0 13v3M3.8 7.2l2.6 1.5m11.2 6.6l2.6 1.5M3.8 16.8l2.6-1.5m11.2-6.6l2.6-1.5",
  leave: "M10 4H4v16h6M10 12h11M17 8l4 4-4 4",
};

export const PAWN = "M16 2a7 7 0 0 1 4.4 12.4C21 21 25 26 29 31v5H3v-5c4-5 8-10 8.6-16.6A7 7 0 0 1 16 2z";
export const ROBOT = "M16 1v4h8v10h-4c1 6 5 11 9 16v5H3v-5c4-5 8-10 9-16H8V5h8zM13 9v2M19 9v2";

/** @param {keyof ICONS} name */
export function icon(name) {
  return h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));
}

/**
 * A seat's playing piece. It bears the seat's number, so that its colour is never needed.
 * @param {number} seat
 * @param {"human" | "bot" | "free"} holder
 */
export function pawn(seat, holder = "human") {
  return h(
    `svg.pawn.seat-${seat}.${holder}`,
    { viewBox: "0 0 32 38", "aria-hidden": true },
    h("path", { d: holder === "bot" ? ROBOT : PAWN }),
    h("text", { x: 16, y: 33 }, seat),
  );
}
