/** @file The twelve chess pieces, drawn in a square of 100 by 100. */

import { h } from "../../ui.js";

const INK = "#1c1814";
const WHITE = { fill: "#fffdf6", line: INK };
const BLACK = { fill: "#37312c", line: "#e9e0cc" };

/** @type {(x: number, y: number, radius: number) => string} */
const ball = (x, y, radius) => `M${x} ${y - radius}a${radius} ${radius} 0 1 0 .01 0z`;

/** @type {(y: number, width: number) => string} A ring around a piece, seen from the side. */
const ring = (y, width) =>
  `M${50 - width / 2} ${y}h${width}a3.7 3.7 0 0 1 0 7.4h-${width}a3.7 3.7 0 0 1 0-7.4z`;

const FOOT = "M22 89v-4c0-4 3-7 8-7h40c5 0 8 3 8 7v4z";

/**
 * Each piece's outlines from back to front, the lines on it, and the lines that only a black one needs, since its
 * outlines do not show against it.
 * @type {Record<string, { shapes: string[], lines?: string, lights: string }>}
 */
const PIECES = {
  p: {
    shapes: [
      "M43 50c0 13-4 22-11 29h36c-7-7-11-16-11-29z",
      ball(50, 32, 12),
      ring(43, 22),
      "M26 89v-4c0-4 3-7 8-7h32c5 0 8 3 8 7v4z",
    ],
    lights: "",
  },
  r: {
    shapes: [
      "M35 37l-3 35h36l-3-35z",
      "M26 15h11v9h7.5v-9h11v9H63v-9h11v16l-9 8H35l-9-8z",
      ring(70.6, 38),
      FOOT,
    ],
    lights: "M37 39h26M35 70h30M31 78.5h38",
  },
  n: {
    shapes: [
      "M31 79c0-13 14-17 17-31-4 4-9 5-13 6-3 2-4 8-9 8-2 0-3-1-4-2-5 0-8-4-7-8 3-7 9-13 11-20 1-4 5-8 9-10l-1-11 10 8 6-9 4 10c19 4 25 28 20 59z",
      FOOT,
    ],
    lines: `${ball(36, 33.5, 1.3)}M21.5 51l.5-1M57 28c9 6 12 22 10 42`,
    lights: "M31 78.5h38",
  },
  b: {
    shapes: [
      "M42 66c0 6-4 10-10 13h36c-6-3-10-7-10-13z",
      "M50 18C39 26 31 36 31 46c0 7 4 12 9 15h20c5-3 9-8 9-15 0-10-8-20-19-28z",
      ball(50, 14, 5),
      ring(60, 26),
      FOOT,
    ],
    lines: "M50 35v16M43 42h14",
    lights: "M40 60.5h20M35 78.5h30",
  },
  q: {
    shapes: [
      "M31 72c-2-11-10-22-16-39l18 19-2-30 13 27 6-32 6 32 13-27-2 30 18-19c-6 17-14 28-16 39z",
      ball(14, 30, 4.5) + ball(30.5, 19, 4.5) + ball(50, 14, 4.5) + ball(69.5, 19, 4.5) + ball(86, 30, 4.5),
      ring(70.6, 38),
      FOOT,
    ],
    lines: "M33 63c10-4 24-4 34 0",
    lights: "M34 70.5h32M31 78.5h38",
  },
  k: {
    shapes: [
      "M46.5 6h7v6h6.5v7h-6.5v11h-7V19H40v-7h6.5z",
      "M50 27c-7 0-10 6-9 12 1 6 6 12 9 19 3-7 8-13 9-19 1-6-2-12-9-12z",
      "M31 72c-2-9-17-13-17-25 0-8 7-13 15-13 10 0 18 9 21 21 3-12 11-21 21-21 8 0 15 5 15 13 0 12-15 16-17 25z",
      ring(70.6, 38),
      FOOT,
    ],
    lines: "M50 55v14",
    lights:
      "M34 70.5h32M31 78.5h38M50 57c-4-11-11-17-20-17-5 0-9 3-9 7 0 7 9 10 13 16M50 57c4-11 11-17 20-17 5 0 9 3 9 7 0 7-9 10-13 16",
  },
};

/**
 * @param {string} letter As in a FEN: `K` is the white king, and `k` the black one.
 * @param {Page.Props} [props]
 */
export function piece(letter, props) {
  const black = letter === letter.toLowerCase();
  const { shapes = [], lines = "", lights = "" } = PIECES[letter.toLowerCase()] ?? {};
  const { fill, line } = black ? BLACK : WHITE;
  const pen = { stroke: INK, "stroke-width": 3.2, "stroke-linejoin": "round", "stroke-linecap": "round" };
  return h(
    "svg.chessman",
    { key: letter, viewBox: "0 0 100 100", "aria-hidden": true, fill, ...pen, ...props },
    shapes.map((d) => h("path", { d })),
    h("path", { d: lines + (black ? lights : ""), fill: "none", stroke: line, "stroke-width": 2.8 }),
  );
}
