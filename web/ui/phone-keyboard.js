/**
 * @file Keeps a game's question and the box for its answer in sight above a phone's keyboard.
 *
 * A browser sees only to the box. It does not say that the keyboard is up, but less of the page is in view.
 */

import { isTextBox } from "./typing.js";

/** The bars of a browser, which come and go too, are lower than this. */
const LOWEST_KEYBOARD = 140;
const MARGIN = 6;

/** The most that was in view since the phone was last turned. */
let whole = { width: 0, height: 0 };

export function followPhoneKeyboard() {
  window.visualViewport?.addEventListener("resize", keepQuestionInSight);
  addEventListener("focusin", ({ target }) => isTextBox(target) && keepQuestionInSight());
  keepQuestionInSight();
}

export function keepQuestionInSight() {
  const [view, box, page] = [window.visualViewport, document.activeElement, document.documentElement];
  if (!view) return;
  const [width, height] = [page.clientWidth, view.height * view.scale];
  whole = { width, height: Math.max(height, width === whole.width ? whole.height : 0) };
  const stage = isTextBox(box) && height < whole.height - LOWEST_KEYBOARD ? box.closest(".stage") : null;
  page.classList.toggle("phone-keyboard", Boolean(stage));
  if (!stage || !box) return;
  /** @param {string} selector */
  const place = (selector) => (stage.querySelector(selector) ?? box).getBoundingClientRect();
  const lowest = view.offsetTop + view.height - MARGIN;
  // If not everything fits, the box comes first, then the table, and then what is below the box.
  const wished = Math.min(place(".controls").bottom - lowest, place(".felt").top - view.offsetTop);
  scrollBy(0, Math.max(box.getBoundingClientRect().bottom - lowest, wished));
}
