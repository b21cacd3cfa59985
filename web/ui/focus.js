/** @file Keeps the keyboard's focus in a useful place while the page changes. */

/** @type {Element | null} What had the focus when the dialog opened. */
let opener = null;

/** @returns {HTMLElement | null} */
const openDialog = () => document.querySelector("[role=dialog]");

// Safari knows `inert` only from 15.5 on.
addEventListener("focusin", keepInDialog);

export function isTyping() {
  return Boolean(document.activeElement?.matches("textarea, select, input:not([type=checkbox], [readonly])"));
}

export function focusHeading() {
  const heading = document.querySelector("main h1") ?? document.querySelector("main");
  if (heading instanceof HTMLElement) heading.focus({ preventScroll: true });
}

/**
 * For a field's `mounted`. It leaves the focus alone while the player types elsewhere.
 * @param {HTMLElement} field
 */
export function offerFocus(field) {
  if (!isTyping()) field.focus();
}

/**
 * For the `onkeydown` of a keyboard or a board. That is one stop for the Tab key, and the arrows move within it.
 * @param {number} across How many buttons a row has.
 * @returns {(press: KeyboardEvent & { currentTarget: HTMLElement, target: HTMLButtonElement }) => void}
 */
export const arrowsAcross = (across) => (press) => {
  const right = getComputedStyle(press.currentTarget).direction === "rtl" ? -1 : 1;
  const step = { ArrowLeft: -right, ArrowRight: right, ArrowUp: -across, ArrowDown: across }[press.key];
  if (!step) return;
  press.preventDefault();
  const buttons = [...press.currentTarget.querySelectorAll("button")];
  buttons[buttons.indexOf(press.target) + step]?.focus();
};

/** @param {() => void} redraw */
export function keepingFocus(redraw) {
  const focused = document.activeElement;
  const wasOpen = openDialog();
  redraw();
  if (!wasOpen) opener = focused;
  else if (!openDialog() && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  keepInDialog();
  // A card that was played, or a screen that was left, must not send the keyboard back to the page's top.
  if (!focused?.isConnected && document.activeElement === document.body) focusHeading();
}

function keepInDialog() {
  const dialog = openDialog();
  if (dialog && !dialog.contains(document.activeElement)) dialog.focus({ preventScroll: true });
}
