/** @file Which of the group's lists the next quiz or race takes, and what it leaves out of them. */

import { t } from "../../text.js";
import { h, link, tick } from "../../ui.js";
import { perGroup } from "../kept.js";
import { groupPath } from "../state.js";
import { listName } from "./word-lists.js";

/** Null stands for the list that was saved last. */
const ticked = perGroup(() => ({ titles: /** @type {string[] | null} */ (null) }));

export function chooseNewestList() {
  ticked().titles = null;
}

/** @param {Page.Group} group */
export function chosenLists({ lists = [] }) {
  const { titles } = ticked();
  return titles && lists.length > 1 ? lists.filter(({ title }) => titles.includes(title)) : lists.slice(0, 1);
}

/**
 * How many entries of the chosen lists can be played, and how many cannot.
 * @param {Page.Group} group
 * @param {string} format
 */
export function countEntries(group, format) {
  /** @param {"entries" | "with_clue" | "playable"} figure */
  const sum = (figure) => chosenLists(group).reduce((all, list) => all + list[figure], 0);
  const usable = sum(format === "race" ? "playable" : "with_clue");
  return { usable, leftOut: sum("entries") - usable };
}

/**
 * @param {Page.Group} group
 * @param {string} format
 */
export function listChoice(group, format) {
  const { lists = [] } = group;
  if (!lists.length)
    return h(
      "div.spread.inset.wrapping",
      h("b", t("lead.new.server_words")),
      link(".button.small", groupPath("words"), t("lead.new.add_words")),
    );
  const titles = chosenLists(group).map(({ title }) => title);
  const ticks = lists.map(({ title, entries }) => {
    const checked = titles.includes(title);
    const onchange = () =>
      (ticked().titles = checked ? titles.filter((other) => other !== title) : [...titles, title]);
    const label = `${listName(title)} (${t("lead.words.count", { count: entries })})`;
    return h("li", { key: title }, lists.length > 1 ? tick(label, { checked, onchange }) : label);
  });
  const { leftOut } = countEntries(group, format);
  return h(
    "div.list-choice.inset.stack.tight",
    { role: "group", "aria-label": t("lead.new.lists") },
    h(
      "div.spread.wrapping",
      h("b", t("lead.new.lists")),
      link("", groupPath("words"), t("lead.new.change_words")),
    ),
    h("ul.tiled.tight", ticks),
    leftOut > 0 && h("p.hint", t(`lead.new.left_out.${format}`, { count: leftOut })),
  );
}
