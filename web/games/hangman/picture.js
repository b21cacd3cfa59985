/** @file The picture of the misses: a gallows in chalk or, for young children, a flower that loses its petals. */

import { browserStorage } from "../../storage.js";
import { t } from "../../text.js";
import { choice, h } from "../../ui.js";

const STROKES = [
  "M6 114q40-3 84 0",
  "M26 113q-2-52 0-105",
  "M22 9q30-2 62 0",
  "M26 32L49 9",
  "M78 9v17",
  "M78 26a11 11 0 1 0 .1 0",
  "M78 48q1 15 0 29",
  "M78 55L63 68",
  "M78 55l15 13",
  "M78 77L66 98",
  "M78 77l12 21",
  "M74 34v1M82 34v1M74 42q4-3 8 0",
];

/** @typedef {{ misses: number, max_misses: number }} Tally */

/** @param {Tally} tally The last miss completes it, however many the room allows. */
function gallows({ misses, max_misses: most }) {
  /** @param {number} count */
  const strokesFor = (count) => Math.floor((count * STROKES.length) / most);
  const earlier = strokesFor(Math.max(0, misses - 1));
  return h(
    "svg.gallows",
    { viewBox: "0 0 104 120", "aria-hidden": true },
    h("path.outline", { d: STROKES.slice(0, -1).join("") }),
    STROKES.map((d, index) =>
      h("path.stroke", {
        d,
        pathLength: 1,
        is: { drawn: index < strokesFor(misses) },
        vars: { wait: Math.max(0, index - earlier) },
      }),
    ),
  );
}

/** @param {Tally} tally */
function flower({ misses, max_misses: most }) {
  const petals = Array.from({ length: most }, (_, index) =>
    h("ellipse.petal", {
      cx: 52,
      cy: 19,
      rx: Math.min(12, 78 / most),
      ry: 15,
      transform: `rotate(${(360 * index) / most} 52 44)`,
      is: { fallen: index < misses },
    }),
  );
  return h(
    "svg.flower",
    { viewBox: "0 0 104 120", "aria-hidden": true },
    h("path.stem", { d: "M52 56q-4 32 0 60M51 108q6-20 26-18-4 18-26 18" }),
    petals,
    h("circle", { cx: 52, cy: 44, r: 13 }),
    h("path.face", { d: "M47 40v1M57 40v1M46 47q6 6 12 0" }),
  );
}

export function showsFlower() {
  return browserStorage.get("picture") === "flower";
}

/** @param {Tally} tally */
export function picture(tally) {
  return showsFlower() ? flower(tally) : gallows(tally);
}

export function pictureChoice() {
  const chosen = showsFlower() ? "flower" : "gallows";
  const options = { name: "hangman.picture", values: ["gallows", "flower"], chosen };
  return choice(t("hangman.picture"), options, (name) => browserStorage.set("picture", name));
}
