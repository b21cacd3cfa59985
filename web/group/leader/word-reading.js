/** @file Where a file can be read in several ways: says which was taken, and offers the others. */

import { t } from "../../text.js";
import { h } from "../../ui.js";

/** Those in which Windows and Macs save Western, Central European, Cyrillic and Greek text. */
const ENCODINGS = ["windows-1252", "macintosh", "dos", "windows-1250", "windows-1251", "windows-1253"];

/**
 * @param {Wire.ReadList} list
 * @param {Record<string, string>} choices What the leader has chosen so far.
 * @param {(choices: Record<string, string>) => unknown} reread
 */
export function readingChoices({ reading }, choices, reread) {
  const { words, clues, columns, guessed, sheet, sheets, encoding } = reading;
  /** @type {[string | number, string][]} */
  const named = columns.map(({ number, heading, sample }) => [number, heading ?? `${sample} …`]);
  /** @param {string} name */
  const pick = (name) => (/** @type {string} */ value) => reread({ ...choices, [name]: value });
  const butClues = Object.fromEntries(Object.entries(choices).filter(([name]) => name !== "clues"));
  const menus = [
    sheets.length > 1 &&
      menu(
        t("lead.reading.sheet"),
        sheets.map((name, index) => [index + 1, name]),
        sheet,
        // Another sheet has other columns.
        (value) => reread({ sheet: value }),
      ),
    columns.length > 1 && [
      menu(t("lead.reading.words"), [...named, ["all", t("lead.reading.all")]], words, (value) =>
        reread({ ...butClues, words: value }),
      ),
      words !== "all" &&
        menu(
          t("lead.reading.clues"),
          [...named.filter(([number]) => number !== words), ["none", t("lead.reading.none")]],
          clues ?? "none",
          pick("clues"),
        ),
    ],
    encoding &&
      menu(
        t("lead.reading.encoding"),
        [...new Set([encoding, ...ENCODINGS])].map((name) => [name, name]),
        encoding,
        pick("encoding"),
      ),
  ];
  return menus.some(Boolean) && [guessed && h("p", t("lead.reading.guessed")), h("div.options.pair", menus)];
}

/**
 * @param {string} label
 * @param {[string | number, string][]} options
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
