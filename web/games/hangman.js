/** @file What hangman has beyond its scene: the picture with the misses, the setter's form, and its own rules. */

import { fromScene } from "../scene/drawing.js";
import { keys, moveInOrder, textBox } from "../scene/keys.js";
import { spelled, worded } from "../scene/words.js";
import { notify, state } from "../state.js";
import { language, named, t } from "../text.js";
import { each, h } from "../ui.js";
import { picture, pictureChoice, showsFlower } from "./hangman/picture.js";
import { afterSetting, wordForm } from "./hangman/setting.js";
import { couldFit, lettersOf } from "./hangman/spelling.js";

/** @typedef {import("./hangman/spelling.js").View} View */
/** @typedef {Scene.Position<View>} Position */

/** Stands for a wrong word whose text the viewer is not shown. */
const WITHHELD = "***";

/** @param {View} view */
const misses = (view) => t("misses", { misses: view.misses, max: view.max_misses });

/** @param {Position} position */
function draw(position) {
  const { view, scene } = position;
  const all = scene.parts.flatMap((part) => (part.part === "keys" ? part.buttons : []));
  const isWrong = (/** @type {string} */ key) =>
    all.some(({ tone, choice }) => tone === "bad" && choice.name === key);
  const wrong = [
    ...[...view.letters].filter(isWrong).map((key) => h("li", key.toUpperCase())),
    ...view.wrong_words.map((tried) => h("li", tried === WITHHELD ? t("hangman.some_word") : tried)),
  ];
  const tally = h(
    "div.misses.stack.tight",
    h("p.key-line", misses(view)),
    h("ul.wrapping", { "aria-label": t("hangman.wrong_guesses") }, wrong),
    h(
      "small.wrapping",
      h("span", t("count.attempts", { count: view.attempts })),
      !view.own_words && h("span", named("language", view.language)),
    ),
  );
  const parts = scene.parts.filter(({ part }) => part !== "counter");
  return [
    h("div.scaffold.beside.centred.loose", picture(view), tally),
    !view.pattern &&
      h(
        "p.word.wrapping.centred.unset",
        { "aria-hidden": true },
        h("span.wrapping.centred", each("span", [..."???"])),
      ),
    fromScene.draw({ ...position, scene: { ...scene, parts } }),
  ];
}

/** @param {Position} position */
function controls(position) {
  const { view, scene, you, yourTurn } = position;
  if (!view.pattern) return yourTurn && wordForm(position);
  if (you === view.setter) return afterSetting(position);
  /** @param {string} typed A word that cannot fit is not sent, so that it costs nothing. */
  const read = (typed) => {
    const text = typed.trim().normalize("NFC");
    if ([...text].length === 1) return { kind: "letter", letter: text };
    if (couldFit(text, view)) return { kind: "word", word: text };
    return notify(t("hangman.no_fit", { count: lettersOf(view.pattern ?? "").length }));
  };
  return scene.parts.map((part) => {
    if (part.part === "keys") return keys({ ...part, part: "keys" }, position);
    return (
      part.part === "text_box" &&
      textBox({ ...part, label: t("hangman.whole") }, position, t("hangman.solve"), read)
    );
  });
}

/** @param {Wire.Setup} setup */
function rules({ picker, spelling }) {
  const server = picker === "server";
  const parts = [
    server ? "server_picks" : "player_picks",
    "guesses",
    spelling === "natural" ? "natural" : "ascii",
    showsFlower() ? "flower" : "gallows",
    !server && "setter_wins",
    "points",
  ];
  return parts.flatMap((part) => (part ? t(`hangman.rules.${part}`) : []));
}

/** @type {Partial<Scene.Drawing<View>>} */
const drawing = {
  emblem: () => picture(showsFlower() ? { misses: 0, max_misses: 8 } : { misses: 11, max_misses: 12 }),
  tagline: () => t(showsFlower() ? "tagline.hangman.1.flower" : "tagline.hangman"),
  settings: pictureChoice,
  rules,
  suggest(chosen, seats) {
    const own = state.info?.own_words;
    return {
      language: own ? null : language,
      picker: seats === 1 ? null : "player",
      spelling: own && (seats === 1 || chosen.picker === "server") ? "natural" : "ascii",
    };
  },
  together: ({ picker }) => picker === "server",
  draw,
  controls,
  // A letter with an accent is on no key, and the server finds the one that it belongs to.
  press: (letter, position) =>
    position.view.pattern && /^\p{L}$/u.test(letter) && moveInOrder({ kind: "letter", letter }, position),
  // The scene's own has the picture in it, drawn in signs.
  summary(position) {
    const { view, scene } = position;
    const word = scene.parts.find((part) => part.part === "letters");
    if (view.word || !word) return worded(scene.ending[0] ?? null, position);
    return `${spelled(word)}. ${misses(view)}. ${view.clue && !view.last ? t("hangman.clue_is", { clue: view.clue }) : ""}`;
  },
};

export default drawing;
