/** @file The question that the whole class has: first how many have answered, then the solution and how they did. */

import { t } from "../../text.js";
import { h, icon, list } from "../../ui.js";
import { here, secondsUntil } from "../state.js";

/** @import { View } from "../../games/quiz/question.js" */

const VERDICTS = /** @type {const} */ (["right", "almost", "wrong"]);

/** @param {Wire.Question} question */
export function sharedQuestion(question) {
  const { prompt, choices = [], solution } = /** @type {View} */ (/** @type {unknown} */ (question.game));
  const offered = choices.map((text, index) =>
    h(
      "p.beside",
      { is: { golden: text === solution } },
      text === solution ? icon("check") : h("small", index + 1),
      h("bdi", text),
    ),
  );
  const letters = [prompt, ...(choices.length ? choices : [solution ?? ""])].join("").length;
  return h(
    "div.question.stack",
    { vars: { shrink: Math.min(1, (50 / letters) ** 0.36) } },
    h(
      "div.felt.roomy",
      h("p.asked", { dir: "auto" }, prompt),
      list("ol.pair", offered) || (solution && h("p.solved.golden", { dir: "auto" }, solution)),
    ),
    h("div.panel.even", question.open ? answers(question) : verdicts(question)),
  );
}

/** @param {Wire.Question} question */
function answers({ answered, asked, clock_ms: sent, time_stopped: stopped }) {
  const count =
    typeof sent === "number" && (stopped ? Math.ceil(sent / 1000) : secondsUntil(here.questionEndsAt));
  return h(
    "div.beside.loose",
    share(t("projector.answered", { answered, asked }), answered, asked),
    count !== false &&
      h(
        "p.countdown.beside.tight.pill",
        { role: "timer", "aria-label": t("count.seconds", { count }), is: { golden: count <= 5 } },
        icon("clock"),
        count,
      ),
  );
}

/** @param {Wire.Question} question */
function verdicts(question) {
  const all = question.right + question.almost + question.wrong;
  return VERDICTS.filter((verdict) => verdict !== "almost" || question.almost > 0).map((verdict) =>
    share(`${t(`projector.${verdict}`)}: ${question[verdict]}`, question[verdict], all, `.${verdict}`),
  );
}

/** @type {(label: string, count: number, of: number, classes?: string) => Page.Child} */
const share = (label, count, of, classes = "") =>
  h(`p.noted${classes}`, h("b", label), h("span.lane", { vars: { played: count / (of || 1) } }));
