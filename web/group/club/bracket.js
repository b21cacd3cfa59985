/** @file A knock-out's bracket, whole or in the parts that a projector can show legibly. */

import { t } from "../../text.js";
import { h, upTo } from "../../ui.js";
import { here, nameOf, scoreWriter } from "../state.js";

/** As many matches as can be read from the back, one above the other. */
const MOST_HIGH = 8;

/**
 * @param {Wire.Match[][]} levels All of them.
 * @param {number} from The index of the first that is shown.
 * @param {number} part Which of `parts` equal parts, from 0. A part ends where it meets the others.
 */
export function bracket(levels, from = 0, part = 0, parts = 1) {
  const columns = levels.slice(from).map((level, index) => {
    const matches = level.filter(({ third }) => !third);
    const [size, third] = [matches.length / parts, level.find((match) => match.third)];
    const own = matches.slice(part * size, (part + 1) * size);
    // A level that nobody has reached stays narrow, and leaves the room to the names.
    const isReached = own.some(({ members }) => members.some(Boolean));
    return (
      size >= 1 &&
      h(
        "div.round-of",
        h("p", isReached || parts === 1 ? levelName(matches.length) : "\xa0"),
        h(
          "ol",
          own.map((match) => h("li", box(match, from + index === 0))),
          third && h("li.third", h("p", t("club.level.third")), box(third, false)),
        ),
      )
    );
  });
  return h("div.bracket", columns);
}

/** @param {number} matches */
const levelName = (matches) =>
  matches <= 4 ? t(`club.level.${matches}`) : t("club.level.more", { count: 2 * matches });

/**
 * @param {Wire.Match} match
 * @param {boolean} isFirst In the first level, an empty place is a bye.
 */
function box({ members, scores, winner }, isFirst) {
  const text = scoreWriter(scores.map((score) => ({ score })));
  const sides = members.map((member, seat) =>
    h(
      "p",
      { is: { through: member && member === winner, own: member && member === here.group?.you } },
      member
        ? h(member === winner ? "strong" : "bdi", nameOf(member))
        : h("i", isFirst ? t("club.bye") : "\xa0"),
      scores.some(Boolean) && h("span", text(scores[seat] ?? 0)),
    ),
  );
  return h("div.match", sides);
}

/**
 * The screens of a projector. A large field is shown from its current level on, in two parts to a screen.
 * @param {Wire.Match[][]} levels
 */
export function bracketScreens(levels) {
  const from = levels.findIndex((level) => level.length <= MOST_HIGH || level.some(({ winner }) => !winner));
  const parts = (levels[from]?.length ?? 0) / MOST_HIGH;
  if (parts <= 1) return [h("div.brackets", bracket(levels, from))];
  return upTo(parts / 2 - 1, 0).map((screen) =>
    h(
      "div.brackets",
      [0, 1].map((side) => bracket(levels, from, 2 * screen + side, parts)),
    ),
  );
}

/**
 * What may be wider than a phone. The keyboard can scroll it too.
 * @param {string} label
 * @param {Page.Child} content
 */
export const scrolling = (label, content) =>
  h("div.scrolls", { role: "group", "aria-label": label, tabindex: 0 }, content);
