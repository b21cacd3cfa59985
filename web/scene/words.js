/** @file A scene's texts in the player's language, and the parts that are made of text. */

import { listed, t } from "../text.js";
import { chips, each, h } from "../ui.js";

const LETTER = /[\p{Lu}\p{Ll}]/u;

/** To keep a longer word on one line of a small phone, its letters would have to be too small to read. */
const LONGEST_UNBROKEN = 20;

/** @param {string} text The letters of its longest word that is not to be broken. */
export function longestWord(text) {
  const lengths = text.split(/\s/).map((word) => [...word].length);
  return Math.max(1, ...lengths.filter((length) => length <= LONGEST_UNBROKEN));
}

/**
 * @param {Scene.Text} text
 * @param {{ names: string[] }} position
 * @returns {string}
 */
export function worded(text, position) {
  if (text === null || typeof text !== "object") return String(text ?? "");
  if ("seat" in text) return position.names[text.seat - 1] ?? "";
  if ("list" in text) {
    const items = text.list.map((item) => worded(item, position));
    return text.by === null ? listed(items) : items.join(text.by);
  }
  // A number stays one, since it chooses the plural.
  const value = (/** @type {Scene.Text} */ given) =>
    typeof given === "number" ? given : worded(given, position);
  const values = Object.entries(text.with).map(([name, given]) => [name, value(given)]);
  return t(text.key, Object.fromEntries(values));
}

/** @param {Scene.Position} position */
export function lastMove(position) {
  return worded({ list: [...position.scene.recalled, ...position.scene.told], by: " " }, position);
}

/** @param {Scene.Position} position */
export function figures(position) {
  const all = position.scene.ending.flatMap((text) =>
    text instanceof Object && "list" in text ? text.list : text,
  );
  const items = all.map((text) => worded(text, position));
  return chips(each("b", items), ".figures.centred");
}

/** @type {Scene.Draw<"line">} */
export function line({ spans }, position) {
  const shown = spans.map(([text, tone]) => {
    const [, figure, rest] = /^(\d*)(.*)/s.exec(worded(text, position)) ?? [];
    return h(`span.tone-${tone}`, figure && h("span", figure), rest);
  });
  return h("p.line", shown);
}

/** @type {Scene.Draw<"counter">} */
export function counter({ label, count, of, note }, position) {
  const text = worded(label, position);
  return h(
    "p.line",
    text,
    " ",
    h("meter", { value: count, max: of, "aria-label": text }),
    " ",
    worded(note, position),
  );
}

/** @param {Scene.PartOf<"letters">} part */
export function spelled({ letters }) {
  /** @type {Record<string, string>} */
  const spoken = { _: t("scene.blank"), " ": t("scene.space") };
  const count = letters.filter(([letter]) => letter === "_" || LETTER.test(letter)).length;
  const all = letters.map(([letter]) => spoken[letter] ?? letter.toLowerCase());
  return t("scene.spelled", { count, letters: all.join(", ") });
}

/**
 * A line breaks between words, if it can.
 * @param {Scene.PartOf<"letters">} part
 */
export function letters(part) {
  /** @type {Page.Sketch[][]} */
  const words = [[]];
  for (const [letter, tone] of part.letters) {
    const is = {
      given: letter !== "_" && !LETTER.test(letter),
      found: tone === "good",
      missed: tone === "bad",
    };
    if (letter === " ") words.push([]);
    else words[words.length - 1]?.push(h("span", { is }, letter !== "_" && letter));
  }
  const longest = longestWord(part.letters.map(([letter]) => letter).join(""));
  const vars = { letters: part.letters.length, longest };
  const props = { role: "img", "aria-label": spelled(part), vars, is: { long: longest > 12 } };
  return h("p.word.wrapping.centred", props, each("span.wrapping.centred", words));
}
