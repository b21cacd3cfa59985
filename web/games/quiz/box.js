/** @file The box for a typed answer, and its keys. It is one element for all questions, so a phone's keyboard stays open. */

import { parse, tabStorage } from "../../storage.js";
import { t } from "../../text.js";
import { VERBATIM, arrowsAcross, button, h, offerFocus } from "../../ui.js";

const LONGEST = 200;

/** What Safari gives for the Enter that ends a composition. It has set `isComposing` back by then. */
const COMPOSING = 229;

/** The step that the text in the box belongs to. */
let boxStep = "";

/** @returns {HTMLInputElement | null} */
const findBox = () => document.querySelector("#answer");

/** For a button's `onmousedown`, so that a tap on it does not close the keyboard. */
export const keepFocus = (/** @type {MouseEvent} */ press) => press.preventDefault();

/**
 * @param {string} step The box is emptied when this changes.
 * @param {boolean} open Whether an answer is wanted.
 */
export function answerBox(step, open) {
  const label = t("quiz.your_answer");
  return [
    h("label.unseen", { for: "answer", key: step, mounted: () => begin(step) }, label),
    h("input", {
      ...VERBATIM,
      id: "answer",
      name: "text",
      dir: "auto",
      maxlength: LONGEST,
      enterkeyhint: "send",
      writingsuggestions: "false",
      placeholder: open ? label : null,
      oninput: saveDraft,
      onkeydown: ignoreOtherEnters,
    }),
  ];
}

/** @param {string} step */
function begin(step) {
  const box = findBox();
  if (!box) return;
  const draft = parse(tabStorage.get("answer"));
  boxStep = step;
  box.value = draft?.step === step ? draft.text : "";
  saveDraft();
  offerFocus(box);
}

/** For a reload, or a screen that comes between. */
function saveDraft() {
  tabStorage.set("answer", JSON.stringify({ step: boxStep, text: findBox()?.value }));
}

/** @param {KeyboardEvent} press An Enter that is held down, or picks a word in an input method, sends nothing. */
function ignoreOtherEnters(press) {
  if (press.key === "Enter" && (press.repeat || press.isComposing || press.keyCode === COMPOSING))
    press.preventDefault();
}

/** @param {string} letters */
export function letterKeys(letters) {
  const keys = [...letters].map((letter, index) =>
    button("", letter, () => insert(letter), { tabindex: index ? -1 : 0 }),
  );
  const props = {
    role: "toolbar",
    dir: "auto",
    "aria-label": t("scene.keyboard"),
    "data-repeats": true,
    onmousedown: keepFocus,
    onkeydown: arrowsAcross(1),
  };
  return h("div.letter-keys.wrapping.centred.tight", props, keys);
}

/** @param {string} letter */
function insert(letter) {
  const box = findBox();
  box?.setRangeText(letter, box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
  saveDraft();
}
