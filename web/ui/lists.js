/** @file Sections, tables and lists, as rooms and groups both show them. */

import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function section(title, ...content) {
  return h("section.panel", { key: title, "aria-label": title }, h("h2", title), content);
}

/**
 * @param {string} classes
 * @param {Child[]} headings
 * @param {Child} rows
 */
export function table(classes, headings, rows) {
  const head = headings.map((heading) => heading && h("th", { scope: "col" }, heading));
  return h(`table${classes}`, h("thead", h("tr", head)), h("tbody", rows));
}

/**
 * A medal takes a score.
 * @param {{ rank?: number | null, score: number }} row
 */
export function rankBadge({ rank, score }) {
  return h("span.rank", { "data-medal": rank && rank <= 3 && score > 0 ? rank : null }, rank ?? "–");
}

/**
 * A room or a group to go back to.
 * @param {Child} emblem
 * @param {{ name: string, code: string, note?: string, key?: string }} place
 * @param {Child[]} buttons
 */
export function savedRow(emblem, { name, code, note, key = code }, ...buttons) {
  const words = h("p", h("b", name), " ", h("span.code", code), note && [h("br"), h("small", note)]);
  return h("li.panel", { key }, emblem, words, buttons);
}
