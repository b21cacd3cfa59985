/** @file What a guesser moves with: the keyboard, and the field for a letter or the whole word. */

import { notify } from "../../state.js";
import { language, t } from "../../text.js";
import { VERBATIM, form, takeText } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { couldFit, isInWord, lettersOf } from "./spelling.js";

/** @import { Fields } from "../../wire.js" */
/** @typedef {import("../game.js").Position<import("./view.js").View>} Position */

const QWERTY = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const QWERTZ = ["qwertzuiop", "asdfghjkl", "yxcvbnm"];
const MOST_IN_A_ROW = 11;

/** Each guess waits for the one before, so that a fast typist's second letter answers the right turn. */
let guesses = Promise.resolve(true);

/**
 * @param {Position} position
 * @param {Fields} action
 */
export function guess({ move }, action) {
  guesses = guesses.then(() => move(action));
  return guesses;
}

/**
 * The Latin letters lie as on the player's own keyboard, and others in the order of their alphabet.
 * @param {string[]} keys
 */
function rowsOf(keys) {
  if (keys.every((key) => /[a-z]/.test(key)))
    return (language === "de" ? QWERTZ : QWERTY).map((row) => [...row]);
  const count = Math.ceil(keys.length / MOST_IN_A_ROW);
  /** @param {number} row */
  const start = (row) => Math.ceil((row * keys.length) / count);
  return Array.from({ length: count }, (_, row) => keys.slice(start(row), start(row + 1)));
}

/**
 * The keyboard is one stop for the Tab key, and the arrows move within it.
 * @param {KeyboardEvent & { currentTarget: HTMLElement, target: HTMLButtonElement }} press
 * @param {number} across
 */
function moveFocus(press, across) {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[press.key];
  if (!step) return;
  press.preventDefault();
  const keys = [...press.currentTarget.querySelectorAll("button")];
  keys[Math.max(0, Math.min(keys.indexOf(press.target) + step, keys.length - 1))]?.focus();
}

/** @param {Position} position */
function keyboard(position) {
  const { view, allows } = position;
  const rows = rowsOf(view.keys ?? []);
  const across = rows[0]?.length ?? 0;
  /** @param {string} letter */
  const key = (letter) => {
    const verdict = view.letters.includes(letter) && (isInWord(letter, view) ? "right" : "wrong");
    const action = { kind: "letter", letter };
    return h(
      `button.key.${verdict || "fresh"}`,
      {
        type: "button",
        tabindex: letter === rows[0]?.[0] ? 0 : -1,
        "aria-label": verdict ? t(`hangman.key.${verdict}`, { letter }) : letter,
        "aria-disabled": Boolean(verdict) || !allows(action),
        onclick: () => verdict || guess(position, action),
      },
      letter,
    );
  };
  return h(
    "div.keyboard",
    {
      role: "toolbar",
      "data-close-set": true,
      "aria-label": t("hangman.keyboard"),
      is: { tall: rows.length > 3 },
      vars: { across },
      onkeydown: (/** @type {any} */ press) => moveFocus(press, across),
    },
    rows.map((row) => h("div", null, row.map(key))),
  );
}

/**
 * @param {Position} position
 * @param {string} typed
 */
function guessTyped(position, typed) {
  const text = typed.trim().normalize("NFC");
  if ([...text].length === 1) return guess(position, { kind: "letter", letter: text });
  if (!couldFit(text, position.view)) {
    notify(t("hangman.cannot_fit", { count: lettersOf(position.view.pattern ?? "").length }));
    return false;
  }
  if (position.yourTurn) return guess(position, { kind: "word", word: text });
  notify(t(position.paused ? "error.paused" : "error.not_your_turn"));
  return false;
}

/** @param {Position} position */
export function guessing(position) {
  const label = t("hangman.whole");
  return [
    keyboard(position),
    form(
      ".row.solve",
      (_, sent) => takeText(sent, (typed) => guessTyped(position, typed)),
      h("input", {
        ...VERBATIM,
        name: "word",
        enterkeyhint: "send",
        placeholder: label,
        "aria-label": label,
      }),
      h("button.button", { "aria-disabled": !position.yourTurn }, t("hangman.solve")),
    ),
  ];
}
