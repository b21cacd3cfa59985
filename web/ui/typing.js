/**
 * @file Keeps typing that is meant for a text box away from the game's keys.
 *
 * A click on any button takes the focus out of a box, and a new screen can take the box away in mid-word. So the
 * keys stay with the last box until the player presses Escape, or leaves it empty and turns to the game.
 */

const TEXT_BOX = "textarea, input:not([type=checkbox], [type=radio], [type=file], [readonly])";

/** After a gap this long, someone whose box has gone has looked up from the keys. */
const TYPING_GAP_MS = 1500;

/** @type {HTMLInputElement | null} */
let box = null;
/** When the last character of an unsent text was typed. */
let typedAt = -Infinity;
/** Whether the Tab key put the focus where it is, so that Space is meant to press that. */
let tabbed = false;

/**
 * @param {unknown} element
 * @returns {element is HTMLInputElement}
 */
export function isTextBox(element) {
  return element instanceof Element && element.matches(TEXT_BOX);
}

const isAtTable = () => document.querySelector("main.play:not([inert])") !== null;

addEventListener("focusin", follow);
addEventListener("pointerdown", (press) => {
  [typedAt, tabbed] = [-Infinity, false];
  follow(press);
});
// It comes before the screen's own keys.
addEventListener("keydown", (press) => isAtTable() && keepForTextBox(press) && press.stopPropagation(), true);

/** @param {Event} event */
function follow({ target }) {
  if (!(target instanceof Element) || target.closest("[role=dialog]")) return;
  if (isTextBox(target)) box = target;
  else if (target.closest(".felt, .controls") && !box?.value && !box?.form?.contains(target)) box = null;
}

/**
 * Whether a key is meant for a text box. If so it goes there or, if the box has gone, nowhere.
 * @param {KeyboardEvent} press
 */
function keepForTextBox(press) {
  const { key, timeStamp: now } = press;
  if (key === "Escape") box = null;
  if (key === "Tab") tabbed = true;
  const shortcut = (press.ctrlKey || press.metaKey) && !press.getModifierState("AltGraph");
  if (!box || shortcut) return false;
  const writes = [...key].length === 1 || ["Backspace", "Dead", "Process"].includes(key);
  if (!box.isConnected) {
    if (now - typedAt > TYPING_GAP_MS || !(writes || key === "Enter")) return false;
    press.preventDefault();
  } else if (writes && !(key === " " && tabbed)) {
    box.focus();
    tabbed = false;
  }
  if (writes) typedAt = now;
  else if (key === "Enter") typedAt = -Infinity;
  return writes;
}
