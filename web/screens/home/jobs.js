/** @file The four things that a group is started for, each with its picture and its guide. */

import { root } from "../../route.js";
import { language, t } from "../../text.js";
import { PAWN, ROBOT, h, link } from "../../ui.js";

/** @type {(colour: string, d: string, transform?: string) => Page.Child} */
const shape = (colour, d, transform) => h(`path.${colour}`, { d, transform });

/** @type {(seat: number, x: number, y: number, d?: string) => Page.Child} */
const figure = (seat, x, y, d = PAWN) => shape(`seat-${seat}`, d, `translate(${x} ${y}) scale(.85)`);

const STAR = "M0-6l1.8 4 4.2.4-3.2 2.9 1 4.2L0 3.3l-3.8 2.2 1-4.2L-6-1.6l4.2-.4z";

/** The pictures are drawn on 100 × 80. */
const JOBS = [
  {
    job: "lesson",
    guide: "guide",
    felt: "#175c47",
    picture: [
      shape("cream", "M12 4h76q4 0 4 4v42q0 4-4 4H12q-4 0-4-4V8q0-4 4-4z"),
      shape("line", "M19 34l8-21 8 21M22 27h10M49 21v13M49 27.5a5.5 6 0 1 0 0 .01"),
      shape("gold", "M72 12a12 12 0 1 0 .01 0z"),
      shape("line", "M66 24l4.5 5 8-9"),
      [figure(1, 9, 45), figure(2, 36.5, 45), figure(3, 64, 45)],
    ],
  },
  {
    job: "club",
    guide: "guide/clubs",
    felt: "#25415e",
    picture: [
      shape("handles", "M35 12H23q0 18 16 19M65 12h12q0 18-16 19"),
      shape("gold", "M33 5h34v14q0 18-13 22v9l8 5H38l8-5v-9q-13-4-13-22z"),
      shape("cream", STAR, "translate(50 21) scale(1.3)"),
      shape("cream", "M33 55h34v21H33z"),
      shape("line", "M47 63l4-3v11"),
      [figure(2, 2, 45), figure(1, 71, 45)],
    ],
  },
  {
    job: "evening",
    guide: "guide/evening",
    felt: "#782638",
    picture: [
      shape("gold", "M92 24A16 16 0 1 1 73 3a14 14 0 0 0 19 21z"),
      [shape("gold", STAR, "translate(46 10)"), shape("gold", STAR, "translate(14 12) scale(.8)")],
      shape("cream", "M12 24h26q4 0 4 4v40q0 4-4 4H12q-4 0-4-4V28q0-4 4-4z", "rotate(-10 25 48)"),
      shape("seat-1", "M25 58c-16-12-7-24 0-15 7-9 16 3 0 15z", "rotate(-10 25 48)"),
      shape("cream", "M42 44h19q5 0 5 5v19q0 5-5 5H42q-5 0-5-5V49q0-5 5-5z", "rotate(9 52 58)"),
      shape("pips", "M44 51v.01M59 51v.01M51.5 58.5v.01M44 66v.01M59 66v.01", "rotate(9 52 58)"),
      figure(4, 70, 45),
    ],
  },
  {
    job: "programming",
    guide: "guide/lesson",
    felt: "#4a3566",
    picture: [
      shape("cream", "M14 10h60q4 0 4 4v46H10V14q0-4 4-4z"),
      shape("line", "M31 25l-10 10 10 10M57 25l10 10-10 10M48 22l-8 26"),
      shape("gold", "M3 60h82q0 9-9 9H12q-9 0-9-9z"),
      figure(6, 70, 45, ROBOT),
    ],
  },
];

export function jobs() {
  const cards = JOBS.map(({ job, felt, picture }) =>
    h(
      "li.panel.tile",
      h("div.emblem", { vars: { felt }, "aria-hidden": true }, h("svg", { viewBox: "0 0 100 80" }, picture)),
      h(
        "div.stack.tight",
        link(".opens", `g#${job}`, t(`home.job.${job}`)),
        h("small", t(`home.job.${job}.why`)),
      ),
    ),
  );
  return h("ul.jobs.stack", cards);
}

export function guides() {
  const links = JOBS.map(({ job, guide }) => {
    const [href, name] = [new URL(`${guide}/${language}`, root).href, t(`home.job.${job}`)];
    return h("a", { href, "aria-label": t("home.guide", { job: name }) }, name);
  });
  return h("p.wrapping.centred", h("b", `${t("home.guides")}:`), links);
}
