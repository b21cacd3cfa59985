/** @file A member's quizzes over the term, as columns that can be read aloud and printed. */

import { loadStyle } from "../loading.js";
import { dateText, locale, t } from "../text.js";
import { h } from "../ui.js";

export const ready = loadStyle("group/chart.css");

/** @param {Wire.Score[]} scores A member's `contests` from `progress`, oldest first. */
export function chart(scores) {
  if (!scores.length) return h("p.hint", t("chart.empty"));
  const percent = new Intl.NumberFormat(locale(), { style: "percent" });
  const day = new Intl.DateTimeFormat(locale(), { day: "numeric", month: "short" });
  const columns = scores.map(({ contest, started_at: date, asked, score }) => {
    const share = asked ? score / asked : 0;
    return h(
      "li",
      { key: contest, vars: { share } },
      h("time", { datetime: date, title: dateText(date) }, day.format(new Date(date))),
      h("b", percent.format(share)),
    );
  });
  return h("ol.chart.wrapping", { "aria-label": t("chart") }, columns);
}
