/** @file What a bot's `game` holds, as the kit and the studio both list it. */

import { lookUp, t } from "../text.js";
import { h } from "../ui.js";

/**
 * The catalogue has a line for each field: its name, a colon, and what it means.
 * @param {string} kind
 */
export function fieldsOf(kind) {
  const lines = `${lookUp(`kit.fields.${kind}`) ?? ""}\n${t("kit.fields")}`.trim().split("\n");
  return lines.map((line) => {
    const [name, ...meaning] = line.split(": ");
    return [`game.${name}`, meaning.join(": ")];
  });
}

/** @param {string[][]} entries Each is a piece of code and what it means. */
export function glossary(entries) {
  const rows = entries.map(([code, meaning]) => [h("dt", h("code", h("b", code))), h("dd", meaning)]);
  return h("dl", rows);
}
