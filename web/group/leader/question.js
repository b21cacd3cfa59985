/** @file A quiz that goes together: the question that everyone has, and the one button that leads on. */

import { send } from "../../net/connection.js";
import { t } from "../../text.js";
import { button, h, icon } from "../../ui.js";
import { here, progress, secondsUntil } from "../state.js";
import { wrongAnswersTo } from "./answers.js";

/** @param {Page.Contest} contest */
export function currentQuestion(contest) {
  const { question, rounds } = contest;
  if (!question || contest.noResult) return null;
  const { number, open, answered, asked, right, almost, wrong } = question;
  const { prompt, solution } = /** @type {{ prompt: string, solution?: string | null }} */ (question.game);
  const step = open ? "close" : contest.over || contest.ending || number >= rounds ? "finish" : "next";
  const isTimed = open && typeof question.clock_ms === "number" && !question.time_stopped;
  return h(
    "section.panel",
    { "aria-label": progress(contest) },
    h(
      "div.spread",
      h("h2", progress(contest)),
      isTimed && h("b.beside.tight", { role: "timer" }, icon("clock"), secondsUntil(here.questionEndsAt)),
    ),
    h("p.asked", h("b", prompt), solution && [" → ", h("b", solution)]),
    h(
      "p",
      { role: "status" },
      open
        ? t("lead.question.answered", { answered, asked })
        : t("lead.question.verdicts", { right, almost, wrong }),
    ),
    button(".primary.large", t(`lead.question.${step}`), () => send("next_question", { number, open })),
    !open && wrongAnswersTo(contest, number),
  );
}
