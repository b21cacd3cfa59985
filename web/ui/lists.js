/** @file Sections, tables and lists, as rooms and groups both show them. */

import { dotted } from "../text.js";
import { h } from "./dom.js";

/**
 * An element for each item that is not left out.
 * @type {(selector: string, items: Page.Child[]) => Page.Child[]}
 */
export const each = (selector, items) => items.map((item) => item && h(selector, item));

/** @type {(selector: string, items: Page.Child[], props?: Page.Props) => Page.Child} Nothing if it has no items. */
export const list = (selector, items, props = {}) =>
  items.some(Boolean) && h(selector, props, each("li", items));

/** @type {(name: Page.Child, ...notes: unknown[]) => Page.Sketch} A name with a line of notes below it. */
export const noted = (name, ...notes) => h("p.noted", h("b", name), h("small", dotted(...notes)));

/**
 * @param {string} title
 * @param {Page.Child[]} content
 */
export function section(title, ...content) {
  return h("section.panel", { key: title, "aria-label": title }, h("h2", title), content);
}

/**
 * @param {string} classes
 * @param {Page.Child[]} headings
 * @param {Page.Child} rows
 * @param {string} [label]
 */
export function table(classes, headings, rows, label) {
  const head = headings.map((heading) => heading && h("th", { scope: "col" }, heading));
  return h(`table${classes}`, { "aria-label": label }, h("thead", h("tr", head)), h("tbody", rows));
}

/**
 * A medal takes a score.
 * @param {{ rank?: number | null, score: number }} row
 */
export function rankBadge({ rank, score }) {
  return h("span.rank", { "data-medal": rank && rank <= 3 && score > 0 ? rank : null }, rank ?? "–");
}

/** @type {(items: Page.Child[], classes?: string) => Page.Child} Short things, many to a line. */
export const chips = (items, classes = "") => list(`ul.chips.wrapping.tight${classes}`, items);

/**
 * What is out of sight until its summary is tapped.
 * @param {string} summary
 * @param {Page.Child[]} content
 */
export function folded(summary, ...content) {
  /** @param {HTMLElement} details A browser cannot point at a wrong number that is out of sight. */
  const mounted = (details) =>
    details.addEventListener("invalid", () => details.setAttribute("open", ""), true);
  return h("details", { mounted }, h("summary", summary), h("div.stack", ...content));
}
