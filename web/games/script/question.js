/** @file What a script asks a player: choices to tap, or a box to type in. */

import { move } from "../../net/room.js";
import { worded } from "../../scene/words.js";
import { t } from "../../text.js";
import { VERBATIM, button, form, h, icon, offerFocus } from "../../ui.js";

const LONGEST_ANSWER = 500;
/** An empty answer so soon after another is the second half of a double Enter. */
const DOUBLE_MS = 600;
/** From so many choices on, there is a box to search them. */
const MANY = 40;

/** @type {Map<string, { typing: boolean, answeredAt: number, sought: string }>} By round and seat. */
const memories = new Map();

/** @typedef {NonNullable<ReturnType<typeof memories.get>>} Memory */

/** @param {Scene.Position} position */
export function question(position) {
  const { scene, view } = position;
  const seat = `${position.round} ${position.you}`;
  const memory = memories.get(seat) ?? { typing: false, answeredAt: -Infinity, sought: "" };
  memories.set(seat, memory);
  // The box stays between two questions, and a phone's keyboard with it.
  if (view.question) memory.typing = !view.question.choices;
  else memory.sought = "";
  const prompt = worded(scene.prompt, position);
  return h(
    "div.script-question",
    prompt && h("p.key-line", prompt),
    typeof view.answer === "string" && h("p.hint", t("script.answered", { answer: view.answer })),
    scene.parts.map((part) => part.part === "buttons" && choices(part.buttons, position, memory)),
    memory.typing && box(prompt, position, memory),
  );
}

/** @type {(buttons: Scene.Button[], position: Scene.Position, memory: Memory) => Page.Child} */
function choices(buttons, position, memory) {
  const all = buttons.map(({ label, choice }) => ({ text: worded(label, position), choice }));
  const longest = Math.max(0, ...all.map(({ text }) => [...text].length));
  const sought = all.length < MANY ? "" : memory.sought.trim().toLowerCase();
  const found = all.filter(({ text }) => text.toLowerCase().includes(sought));
  const shown = found.map(({ text, choice }) => {
    const choose = () => {
      memory.sought = "";
      return position.yourTurn && move(choice.action, position);
    };
    return button("", text.trim() || "␣", choose, { "aria-disabled": !position.yourTurn });
  });
  const search = h("input", {
    ...VERBATIM,
    type: "search",
    placeholder: t("script.search"),
    "aria-label": t("script.search"),
    oninput: ({ target }) => (memory.sought = target.value),
  });
  // Other choices are other elements, so that a second Enter presses none of them.
  const key = JSON.stringify([position.scene.prompt, all.length, all[0]?.text, position.view.lines.length]);
  const props = { is: { long: longest > 24, "below-board": position.view.board }, vars: { longest } };
  return h("div.script-choices", { key }, all.length >= MANY && search, h("div.offered", props, shown));
}

/** @type {(prompt: string, position: Scene.Position, memory: Memory) => Page.Child} */
function box(prompt, position, memory) {
  /** @type {Parameters<typeof form>[1]} */
  const send = async ({ text = "" }, sent) => {
    const input = sent.querySelector("input");
    if (!input || !position.yourTurn || (!text && performance.now() - memory.answeredAt < DOUBLE_MS)) return;
    memory.answeredAt = performance.now();
    input.value = "";
    if (!(await move({ kind: "answer", text }, position))) input.value ||= text;
  };
  const input = h("input", {
    ...VERBATIM,
    name: "text",
    dir: "auto",
    maxlength: LONGEST_ANSWER,
    enterkeyhint: "send",
    "aria-label": prompt || t("quiz.your_answer"),
    // Beside an editor, the focus is not this box's to take.
    mounted: (element) => position.move || offerFocus(element),
    onkeydown: (/** @type {KeyboardEvent} */ press) =>
      press.key === "Enter" && press.repeat && press.preventDefault(),
  });
  const props = {
    "aria-label": t("scene.enter"),
    "aria-disabled": !position.yourTurn,
    onmousedown: (/** @type {MouseEvent} */ press) => press.preventDefault(),
  };
  return form(".row", send, input, h("button.button.primary", props, icon("send")));
}
