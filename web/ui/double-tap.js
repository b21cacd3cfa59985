/**
 * @file Makes a double tap count once.
 *
 * The first tap often puts something else under the finger: the next card, or Rematch. So the spot is covered
 * for a moment, as far around as a second touch strays. A button that is meant to be tapped fast says so with
 * `data-repeats`, and keys whose neighbours are tapped fast with `data-close-set`.
 */

import { isTextBox } from "./typing.js";

const COVERED_MS = 500;

export function ignoreDoubleTaps() {
  addEventListener(
    "click",
    ({ target, detail, clientX, clientY }) => {
      const byKeyboard = detail === 0;
      if (byKeyboard || !(target instanceof Element)) return;
      if (!target.closest("button, a") || target.closest("[data-repeats]")) return;
      const cover = document.body.appendChild(document.createElement("div"));
      cover.className = "tap-cover";
      cover.classList.toggle("narrow", target.closest("[data-close-set]") !== null);
      Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
      // The focus stays where the first tap has put it, unless the player is about to type.
      cover.onmousedown = (press) => {
        press.preventDefault();
        const [, below] = document.elementsFromPoint(press.clientX, press.clientY);
        if (isTextBox(below)) below.focus();
      };
      setTimeout(() => cover.remove(), COVERED_MS);
    },
    true,
  );
}
