/** @file What a player answers with, and goes on with. */

import { send } from "../../net/connection.js";
import { move } from "../../net/room.js";
import { replayLink } from "../../screens/play.js";
import { notify, update } from "../../state.js";
import { t } from "../../text.js";
import { button, form, h, icon, offerFocus } from "../../ui.js";
import { answerBox, keepFocus, letterKeys } from "./box.js";
import { heldAnswer } from "./question.js";

/** @import { View } from "./question.js" */

/** So long a verdict stays at least. A second Enter that comes sooner belongs to the first. */
const READING_MS = 500;

/** The question on show and whether it is answered, and whether that has only just come. */
let step = { name: "", fresh: false };
let sending = false;

/** @type {NonNullable<Scene.Drawing<View>["lastingControls"]>} */
export function answering({ view, yourTurn }, room, exit) {
  const finished = room.status === "finished";
  const open = !finished && !room.held;
  // Practice goes on at a new table after a lost connection.
  noteStep(`${room.practice ? room.group : `${room.code} ${room.round}`} ${open} ${view.prompt}`);

  const onward = exit ?? (!room.together && { label: t("quiz.next"), go: () => send("rematch") });
  const mayGoOn = finished && onward && !step.fresh;
  const goOn = () => mayGoOn && onward.go();
  const label = finished && onward ? onward.label : t(open ? "quiz.answer" : "quiz.next");
  const waiting = !open && !(finished && onward) && t(finished ? "quiz.wait_next" : "quiz.wait");

  /** @param {Wire.Fields} action */
  const answer = async (action) => {
    if (open && room.paused) notify(t("error.paused"));
    if (!yourTurn || sending) return;
    sending = true;
    await move(action).finally(() => (sending = false));
  };
  const last = h(
    "div.beside.centred.wrapping.last-line",
    open && button(".small", t("quiz.pass"), () => answer({ kind: "pass" }), { onmousedown: keepFocus }),
    finished && room.paused ? h("p.key-line", t("error.paused")) : waiting && h("p.hint", waiting),
    finished && !room.group && replayLink(room),
  );

  if (view.choices) {
    const next = { "aria-disabled": !mayGoOn, mounted: offerFocus };
    return [
      choices(view, open, (index) => answer({ kind: "answer", index })),
      finished && onward ? button(".primary", label, goOn, next) : null,
      last,
    ];
  }
  /** @param {Record<string, string>} values An empty box is never sent, so a stray Enter costs nothing. */
  const submit = ({ text = "" }) => (open ? text.trim() && answer({ kind: "answer", text }) : goOn());
  const props = { "aria-disabled": !(open ? yourTurn : mayGoOn), onmousedown: keepFocus };
  return [
    form(".row", submit, answerBox(step.name, open), h("button.button.primary", props, label)),
    view.keys && letterKeys(view.keys),
    last,
  ];
}

/** @param {string} name */
function noteStep(name) {
  if (name === step.name) return;
  const begun = { name, fresh: true };
  step = begun;
  setTimeout(() => {
    begun.fresh = false;
    update();
  }, READING_MS);
}

/**
 * @param {View} view
 * @param {boolean} open
 * @param {(index: number) => unknown} choose
 */
function choices(view, open, choose) {
  const chosen = view.given ?? heldAnswer(view);
  const buttons = view.choices?.map((text, index) => {
    const right = text === view.solution;
    const wrong = text === view.given && !right;
    const sign = right ? icon("check") : wrong ? icon("close") : h("small", index + 1);
    return button("", [sign, h("bdi", text)], () => choose(index), {
      // The focus must not stay on a choice of the next question.
      key: `${index} ${step.name}`,
      is: { right, chosen: text === chosen },
      "aria-disabled": !open,
    });
  });
  return h("div.answers.tiled", buttons);
}
