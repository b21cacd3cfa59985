/** @file Where a finished round was lost, and what would have been better. */

import { request } from "../net/connection.js";
import { Refusal, refusedAs } from "../net/refusal.js";
import { worded } from "../scene/words.js";
import { state, update } from "../state.js";
import { t } from "../text.js";
import { button, h } from "../ui.js";
import { mayBeReviewed } from "./round.js";

/** @typedef {NonNullable<typeof state.replay>} Replay */

/** @type {{ views?: unknown, review?: Wire.Review, refusal?: Refusal }} Of the replay on show, known by its views. */
let asked = {};

/**
 * Asks the server once each time that a replay is opened.
 * @param {Replay} round
 */
export function reviewOf(round) {
  if (!mayBeReviewed(round, round.names, round.scenes?.[0])) return null;
  if (asked.views !== round.views) ask(round);
  return refusedAs(asked.refusal, "wrong_action") ? null : asked;
}

/** @param {Replay} round */
async function ask({ views, result }) {
  const mine = (asked = { views });
  try {
    Object.assign(mine, { review: await request("review", { result }) });
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    Object.assign(mine, { refusal });
  }
  update();
}

/**
 * What the review has found, in sentences.
 * @param {Replay} round
 * @param {string[]} names
 */
function findings(round, names) {
  const { review, refusal } = asked;
  if (refusal) return [refusal.details.cause === "table_playing" ? t("review.later") : refusal.sentence];
  if (!review) return [t("review.working")];
  const { mistake } = review;
  if (!mistake) return [t(review.lost_from_start ? "review.from_start" : "review.none")];
  /** @param {Scene.Scene | null} [scene] */
  const told = (scene) => worded({ list: scene?.told ?? [], by: " " }, { names });
  return [
    t(mistake.certain ? "review.lost" : "review.probably", { move: told(round.scenes?.[mistake.turn + 1]) }),
    t("review.better", { move: told(mistake.scene) }),
    !mistake.certain && t("review.estimate"),
  ];
}

/**
 * The question, and once it is asked the answer.
 * @param {Replay} round
 * @param {string[]} names
 * @param {(step: number, better: boolean) => void} show
 */
export function reviewPanel(round, names, show) {
  const found = reviewOf(round);
  if (!found) return null;
  if (state.reviewing !== round.result)
    return button("", t("review"), () => update({ reviewing: round.result }), { key: "review" });
  const mistake = found.review?.mistake;
  /** @type {(better: boolean, props?: Page.Props) => Page.Child} */
  const shows = (better, props) => {
    const step = (mistake?.turn ?? 0) + 1;
    const on = round.step === step && Boolean(round.better) === better;
    const label = t(better ? "review.show.better" : "review.show.played");
    return button(".small", label, () => show(step, better), {
      "aria-pressed": on,
      is: { primary: on },
      ...props,
    });
  };
  /** @param {HTMLElement} element */
  const begin = (element) => {
    element.focus({ preventScroll: true });
    show((mistake?.turn ?? 0) + 1, true);
  };
  return h(
    "div.review.stack.tight",
    { key: "review" },
    mistake && h("div.pair", { "data-repeats": true }, shows(false), shows(true, { mounted: begin })),
    h(
      "div",
      { role: "status" },
      findings(round, names).map((sentence) => sentence && h("p", sentence)),
    ),
    found.refusal && button(".small", t("review.again"), () => ask(round)),
  );
}
