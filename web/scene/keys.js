/** @file What a player writes with: a keyboard on the screen, and a text box. */

import { move } from "../net/room.js";
import { notify, state } from "../state.js";
import { language, lookUp, t } from "../text.js";
import { VERBATIM, arrowsAcross, h, lineForm, parts } from "../ui.js";
import { worded } from "./words.js";

const QWERTY = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const QWERTZ = ["qwertzuiop", "asdfghjkl", "yxcvbnm"];
const MOST_IN_A_ROW = 11;

let lastTyped = Promise.resolve(true);

/**
 * Each move waits for the one before, so that a fast typist's second letter answers the right turn.
 * @param {Wire.Fields} action
 * @param {Scene.Position} [position]
 */
export function moveInOrder(action, position) {
  return (lastTyped = lastTyped.then(() => move(action, position)));
}

/**
 * The Latin letters lie as on the player's own keyboard, and others in the order given.
 * @param {Scene.Button[]} buttons
 */
function rowsOf(buttons) {
  if (!buttons.every(({ choice }) => /^[a-z]$/.test(choice.name))) return parts(buttons, MOST_IN_A_ROW);
  const named = (/** @type {string} */ letter) => buttons.filter(({ choice }) => choice.name === letter);
  return (language === "de" ? QWERTZ : QWERTY).map((row) => [...row].flatMap(named));
}

/** @type {Scene.Draw<"keys">} */
export function keys({ buttons }, position) {
  const rows = rowsOf(buttons);
  const across = rows[0]?.length ?? 0;
  /** @param {Scene.Button} each */
  const key = ({ label, tone, choice }) => {
    const props = {
      type: "button",
      tabindex: choice === rows[0]?.[0]?.choice ? 0 : -1,
      "aria-label": lookUp(`scene.key.${tone}`, { key: choice.name }) ?? choice.name,
      "aria-disabled": !choice.allowed,
      onclick: () => tone === "plain" && moveInOrder(choice.action, position),
    };
    return h(`button.button.key.${tone}`, props, worded(label, position));
  };
  const props = {
    role: "toolbar",
    "aria-label": t("scene.keyboard"),
    "data-close-set": true,
    vars: { across },
  };
  const shown = rows.map((row) => h("div.centred", row.map(key)));
  return h(
    "div.keyboard.tight.stack",
    { ...props, is: { tall: rows.length > 3 }, onkeydown: arrowsAcross(across) },
    shown,
  );
}

/**
 * @param {Scene.PartOf<"text_box">} part
 * @param {Scene.Position} position
 * @param {string} verb On its button.
 * @param {(text: string) => Wire.Fields | void} read The move that a text makes, if any.
 */
export function textBox(
  part,
  position,
  verb = t("scene.enter"),
  read = (text) => ({ ...part.action, [part.field]: text }),
) {
  /** @param {string} text */
  const send = (text) => {
    const action = read(text);
    if (action && !position.yourTurn) notify(t(state.room?.paused ? "error.paused" : "error.not_your_turn"));
    return action && position.yourTurn ? moveInOrder(action, position) : false;
  };
  const submit = h("button.button", { "aria-disabled": !position.yourTurn }, verb);
  const type = part.secret ? "password" : "text";
  return lineForm(worded(part.label, position), send, submit, { ...VERBATIM, type });
}
