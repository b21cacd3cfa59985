/** @file Makes a list or a game as large as its box allows, so that it can be read from the back and nothing is cut. */

import { h } from "../../ui.js";

const MOST_COLUMNS = 6;
const LARGEST_REM = 2.4;
const TRIAL_PX = 20;

/**
 * @param {string} key Tells it from other content in the same place.
 * @param {Page.Sketch} content Its sizes are in em. A list is set in columns.
 */
export function fitted(key, content) {
  return h("div.fitted", { key, mounted: keepFitting }, content);
}

/** @param {HTMLElement} box */
function keepFitting(box) {
  const refit = () => fit(box);
  // A class may widen a text, as when a name turns bold. The style is left out, since fitting sets it.
  const changes = { childList: true, characterData: true, attributeFilter: ["class"], subtree: true };
  new MutationObserver(refit).observe(box, changes);
  new ResizeObserver(refit).observe(box);
  refit();
}

/** @param {HTMLElement} box */
function fit(box) {
  const content = box.firstElementChild;
  if (!(content instanceof HTMLElement) || !box.clientHeight) return;
  const largest = LARGEST_REM * parseFloat(getComputedStyle(document.documentElement).fontSize);
  const items = content.matches(".columns") ? content.children.length : 1;
  /**
   * @param {number} rows
   * @param {number} size
   * @returns {number} By how much it could grow.
   */
  const room = (rows, size) => {
    content.style.setProperty("--rows", String(rows));
    content.style.fontSize = `${size}px`;
    return Math.min(box.clientWidth / content.offsetWidth, box.clientHeight / content.offsetHeight);
  };
  content.style.width = "max-content";
  let best = { rows: 1, size: 0 };
  for (let columns = 1; columns <= Math.min(items, MOST_COLUMNS); columns++) {
    const rows = Math.ceil(items / columns);
    const size = Math.min(largest, TRIAL_PX * room(rows, TRIAL_PX));
    // Another column must be worth it.
    if (size > best.size * 1.05) best = { rows, size };
  }
  // Borders and letters are rounded to pixels, so they do not grow quite in step with the font.
  while (room(best.rows, best.size) < 1 && best.size > 1) best.size *= 0.98;
  content.style.width = "";
}
