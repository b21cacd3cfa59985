/** @file Which key a letter belongs to, and whether a guess can be the word. The server has the last say. */

/** @typedef {Extract<Wire.View, { kind: "hangman" }>} View */

/** Letters that Unicode does not take apart into a key and an accent, or that have a key of their own. */
const KEYS = new Map(
  Object.entries({
    ß: "s",
    ø: "o",
    œ: "o",
    æ: "a",
    ł: "l",
    ı: "i",
    đ: "d",
    ð: "d",
    ħ: "h",
    þ: "t",
    ς: "σ",
    й: "й",
  }),
);

/** @type {Record<string, string>} */
const SPELLED_OUT = { ä: "ae", æ: "ae", ö: "oe", œ: "oe", ü: "ue", ß: "ss" };

/**
 * Undefined for what is on show from the start, and for a gap.
 * @param {string} character
 */
function keyOf(character) {
  const lower = character.toLowerCase();
  return /^[\p{Lu}\p{Ll}]$/u.test(character) ? (KEYS.get(lower) ?? lower.normalize("NFD")[0]) : undefined;
}

/**
 * The letters and gaps of a word or a pattern, in lower case.
 * @param {string} text
 */
export function lettersOf(text) {
  return [...text.toLowerCase()].filter((character) => character === "_" || keyOf(character));
}

/**
 * What was typed, as it is played.
 * @param {string} typed
 * @param {string | undefined} spelling
 */
export function asPlayed(typed, spelling) {
  const tidy = typed.trim().replace(/\s+/g, " ").normalize("NFC");
  return spelling === "natural"
    ? tidy
    : tidy.toLowerCase().replace(/[äöüß]/g, (letter) => SPELLED_OUT[letter] ?? letter);
}

/**
 * Whether a guess has the pattern's length and its uncovered letters.
 * @param {string} guess
 * @param {View} view
 */
export function couldFit(guess, { pattern, spelling }) {
  const [shown, typed] = [lettersOf(pattern ?? ""), lettersOf(asPlayed(guess, spelling))];
  /** @type {(letter: string | undefined, other: string | undefined) => boolean} */
  const alike = (letter, other) =>
    Boolean(letter && other && (letter === "_" || keyOf(letter) === keyOf(other)));
  /** @type {(letter: string, [first, second]: string[]) => boolean} */
  const spelledOut = (letter, [first, second]) =>
    spelling === "natural" &&
    Object.entries(SPELLED_OUT).some(
      ([one, two]) => [one, "_"].includes(letter) && alike(first, two[0]) && alike(second, two[1]),
    );

  // Each entry says how much of the pattern can stand for how much of the guess. The loop sees later ones too.
  const reached = new Map([["0 0", { i: 0, j: 0 }]]);
  /** @type {(i: number, j: number) => unknown} */
  const reach = (i, j) => reached.set(`${i} ${j}`, { i, j });
  for (const { i, j } of reached.values()) {
    const [letter = "", other = ""] = [shown[i], typed[j]];
    if (!alike(letter, other)) continue;
    reach(i + 1, j + 1);
    if (spelledOut(letter, typed.slice(j, j + 2))) reach(i + 1, j + 2);
    if (spelledOut(other, shown.slice(i, i + 2))) reach(i + 2, j + 1);
  }
  return reached.has(`${shown.length} ${typed.length}`);
}
