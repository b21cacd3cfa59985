/** @file A member's own progress: their quizzes over the term, and the words that they have yet to learn. */

import { request } from "../net/connection.js";
import { refreshing } from "../net/refusal.js";
import { route } from "../route.js";
import { connecting } from "../screens/connecting.js";
import { headed } from "../screens/records.js";
import { t } from "../text.js";
import { h, link, list, section } from "../ui.js";
import { chart } from "./chart.js";
import { fetched } from "./kept.js";
import { groupPath, here } from "./state.js";

export { ready } from "./chart.js";

/** @type {() => Promise<Wire.Progress>} */
const load = () => request("progress", { member: here.group?.you });

// Each visit has a `route` of its own, and so fetches anew.
const progress = fetched(load, () => route);

export const refresh = () => progress.refresh("once");

// The page's own refresh came before this module did.
refreshing(refresh());

/** @returns {Page.Screen} */
export function screen() {
  const own = progress.value()?.members[0];
  if (!own) return connecting();
  const words = own.words ?? [];
  const missed = words.filter(({ last }) => last !== "right");
  const rows = missed.map(({ word, clue, right, asked }) => [
    h("p.noted", h("span", h("b", word)), h("span", h("bdi", clue))),
    h("small", t("learning.times", { right, asked })),
  ]);
  const title = t("learning");
  const body = [
    headed(title, groupPath()),
    section(t("learning.quizzes"), chart(own.contests)),
    section(
      t("learning.missed"),
      words.length > 0 &&
        h("p.hint", t("learning.known", { known: words.length - missed.length, all: words.length })),
      link(".button.primary", groupPath("practice"), t("practice")),
      list("ul.missed-words.rows.stack", rows) || (words.length > 0 && h("p", t("learning.none_missed"))),
    ),
  ];
  return { name: "group-learning.medium", title, body };
}
