/** @file Hangman: the word with its clue, the misses, and what is said of them. */

import { state } from "../state.js";
import { language, listed, named, t } from "../text.js";
import { h } from "../ui/dom.js";
import { guess, guessing } from "./hangman/guessing.js";
import { picture, pictureChoice, showsFlower } from "./hangman/picture.js";
import { afterSetting, wordForm } from "./hangman/setting.js";
import { isInWord, keyOf, lettersOf } from "./hangman/spelling.js";

/** @import { Game, Position } from "./game.js" */
/** @import { View } from "./hangman/view.js" */
/** @import { Setup } from "../wire.js" */

/** Stands for a wrong word whose text the viewer is not shown. */
const WITHHELD = "***";

/** @param {View} view */
function spelled({ pattern }) {
  /** @type {Record<string, string>} */
  const spoken = { _: t("hangman.blank"), " ": t("hangman.space") };
  const letters = [...(pattern ?? "")].map((character) => spoken[character] ?? character).join(", ");
  return t("hangman.spelled", { count: lettersOf(pattern ?? "").length, letters });
}

/** @param {View} view */
function word(view) {
  const { pattern, spelling } = view;
  const answer = view.word?.split(" ") ?? [];
  const parts = (pattern ?? "???").split(" ").map((part, number) => {
    const letters = [...part].map((character, index) => {
      const gap = character === "_";
      const missed = gap && answer[number]?.[index];
      const found = Boolean(keyOf(character));
      return h("span", { is: { found, missed, given: pattern && !gap && !found } }, gap ? missed : character);
    });
    return h("span", null, letters);
  });
  if (!pattern) return h("p.word.unset", { "aria-hidden": true }, parts);
  return h(
    "p.word",
    {
      role: "img",
      "aria-label": view.word ?? spelled(view),
      is: { natural: spelling === "natural" },
      vars: { letters: pattern.length },
    },
    parts,
  );
}

/** @param {Position<View>} position */
function draw({ view }) {
  const wrong = [
    ...[...view.letters].filter((key) => !isInWord(key, view)).map((key) => key.toUpperCase()),
    ...view.wrong_words.map((tried) => (tried === WITHHELD ? t("hangman.some_word") : tried)),
  ];
  const facts = [
    t("count.attempts", { count: view.attempts }),
    !view.own_words && named("language", view.language),
  ];
  return [
    h(
      "div.scaffold",
      null,
      picture(view.misses, view.max_misses),
      h(
        "div.misses",
        null,
        h("p", null, t("misses", { misses: view.misses, max: view.max_misses })),
        h(
          "ul",
          { "aria-label": t("hangman.wrong_guesses") },
          wrong.map((tried) => h("li", null, tried)),
        ),
        h(
          "small",
          null,
          facts.map((fact) => fact && h("span", null, fact)),
        ),
      ),
    ),
    word(view),
    view.clue && h("p.clue", null, `${t("hangman.clue")}: `, h("b", null, view.clue)),
  ];
}

/** @param {Position<View>} position */
function lastMove({ view, names, you, stoodIn }) {
  const { last, pattern, setter } = view;
  if (!pattern) return "";
  const name = names[(last?.seat ?? setter ?? 0) - 1] ?? "";
  if (!last) {
    const chosen = setter && !(stoodIn && you === setter);
    return t(chosen ? "move.word_set" : "move.word_picked", { name, count: lettersOf(pattern).length });
  }
  if (last.guess === WITHHELD) return t("hangman.guessed_some_word", { name });
  const right = last.guess.length === 1 ? isInWord(last.guess, view) : !view.wrong_words.includes(last.guess);
  return t(right ? "move.guess_right" : "move.guess_wrong", { name, guess: last.guess });
}

/** @param {View} view */
const revealed = ({ written, word }) => t("outcome.word", { word: written ?? word ?? "" });

/** @param {Position<View>} position */
function figures({ view, names }) {
  const guessers = names.filter((_, index) => index + 1 !== view.setter);
  const earned = { names: listed(guessers), count: guessers.length, points: view.points ?? 0 };
  return [
    revealed(view),
    t("count.attempts", { count: view.attempts }),
    t("count.seconds", { count: view.seconds ?? 0 }),
    t(view.points ? "hangman.points" : "hangman.no_points", earned),
  ];
}

/** @param {Setup} setup */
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
  return parts.flatMap((part) => (part ? t(`hangman.rules.${part}`) : [])).join("\n");
}

/** @type {Game<View>} */
const game = {
  minutes: 0.7,
  emblem: () => (showsFlower() ? picture(0, 8) : picture(11, 12)),
  tagline: () => t(showsFlower() ? "hangman.tagline.flower" : "tagline.hangman"),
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
  terms: (setup) => [
    setup.language ? named("language", setup.language) : "",
    setup.spelling === "natural" ? t("hangman.natural") : "",
    t("hangman.misses", { count: setup.max_misses ?? 0 }),
  ],
  together: ({ picker }) => picker === "server",
  draw,
  controls(position) {
    const { view, you, yourTurn } = position;
    if (!view.pattern) return yourTurn && wordForm(position);
    return you === view.setter ? afterSetting(position) : guessing(position);
  },
  press(key, position) {
    if (position.view.pattern && /^\p{L}$/u.test(key)) guess(position, { kind: "letter", letter: key });
  },
  lastMove,
  summary({ view }) {
    if (view.word) return revealed(view);
    if (!view.pattern) return "";
    const clue = view.clue && !view.last ? ` ${t("hangman.clue")}: ${view.clue}` : "";
    return `${spelled(view)}. ${t("misses", { misses: view.misses, max: view.max_misses })}.${clue}`;
  },
  turnKey: (view) => (view.pattern ? "turn" : "turn.set_word"),
  figures,
};

export default game;
