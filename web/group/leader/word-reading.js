/** @file Where a file can be read in several ways: shows which was taken, and offers the others. */

import { t } from "../../text.js";
import { button, buttons, h } from "../../ui.js";

/** Those in which Windows and Macs save Western, Central European, Cyrillic and Greek text. */
const ENCODINGS = ["windows-1252", "macintosh", "dos", "windows-1250", "windows-1251", "windows-1253"];

/** @typedef {[value: string | number, label: Page.Child]} Option */

/**
 * @param {Wire.ReadList & { names?: string[] }} list
 * @param {Record<string, string>} choices What the leader has chosen so far.
 * @param {(choices: Record<string, string>) => unknown} reread
 */
export function readingChoices({ reading, names }, choices, reread) {
  const { words, columns, guessed, sheet, sheets, encoding } = reading;
  // In a class list, `clues` chooses the last names, and the reading does not tell them.
  const clues = names ? Number(choices.clues) || null : reading.clues;
  /** @type {Option[]} */
  const named = columns.map(({ number, heading, sample }) => [
    number,
    [heading && h("b", heading), " ", h("bdi", `${sample} …`)],
  ]);
  /** @param {string} name */
  const pick = (name) => (/** @type {string} */ value) => reread({ ...choices, [name]: value });
  /** @param {string} value */
  const pickWords = (value) => {
    /** @type {Record<string, string>} */
    const next = { ...choices, words: value };
    delete next.clues;
    if (value === String(clues)) next.clues = String(words);
    return reread(next);
  };
  const hasColumns = columns.length > 1;
  const menus = [
    sheets.length > 1 &&
      menu(
        t("lead.reading.sheet"),
        sheets.map((name, index) => [index + 1, name]),
        sheet,
        // Another sheet has other columns.
        (value) => reread({ sheet: value }),
      ),
    encoding &&
      menu(
        t("lead.reading.encoding"),
        [...new Set([encoding, ...ENCODINGS])].map((name) => [name, name]),
        encoding,
        pick("encoding"),
      ),
  ];
  const isChosen = "words" in choices || "clues" in choices;
  const offersSecond = words !== "all" && (names ? isChosen : columns.length > 2 || clues === null);
  return [
    guessed &&
      !isChosen &&
      h("p.inset.guessed", t(hasColumns ? "lead.reading.guessed" : "lead.reading.unsure")),
    menus.some(Boolean) && h("div.options.pair", menus),
    hasColumns && [
      columnButtons(
        t(names ? "lead.reading.names" : "lead.reading.words"),
        [...named, ["all", t("lead.reading.all")]],
        words,
        pickWords,
      ),
      offersSecond &&
        columnButtons(
          t(names ? "lead.reading.last_names" : "lead.reading.clues"),
          [
            ...named.filter(([number]) => number !== words),
            ["none", t(names ? "lead.reading.no_last_names" : "lead.reading.none")],
          ],
          clues ?? "none",
          pick("clues"),
        ),
    ],
    names && isChosen && buttons(button(".small", t("lead.reading.undo"), () => reread({}))),
  ];
}

/**
 * @param {string} label
 * @param {Option[]} options
 * @param {string | number} chosen
 * @param {(value: string) => unknown} choose
 */
function columnButtons(label, options, chosen, choose) {
  const items = options.map(([value, text]) =>
    button(".small", text, () => choose(String(value)), { key: value, "aria-pressed": value === chosen }),
  );
  return h("fieldset.columns", h("legend", label), h("div.wrapping", items));
}

/**
 * @param {string} label
 * @param {Option[]} options
 * @param {string | number | null} chosen
 * @param {(value: string) => unknown} choose
 */
function menu(label, options, chosen, choose) {
  const items = options.map(([value, text]) =>
    h("option", { key: `${value} ${value === chosen}`, value, selected: value === chosen }, text),
  );
  return h(
    "label.field.stack.tight",
    h("span", label),
    h("select", { onchange: ({ target }) => choose(target.value) }, items),
  );
}
