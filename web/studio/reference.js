/** @file The page beside the editor that lists what a program can use. The editor's suggestions come from it too. */

import { fieldsOf, glossary } from "../kit/fields.js";
import { gameName, language, lookUp, t } from "../text.js";
import { button, buttons, h } from "../ui.js";
import { href } from "./place.js";

const PYTHONS =
  `False None True break continue elif else enumerate float import int len list max min range return
  sorted str sum while`.split(/\s+/);

/** @param {string} name The catalogue has its heading, and then a line for each piece of code and its meaning. */
function chapter(name) {
  const [title = "", ...lines] = t(`studio.reference.${name}`).split("\n");
  return { title, entries: lines.map((line) => line.split(" — ")) };
}

/** @param {string | null} bot */
export function completions(bot) {
  const entries = bot ? fieldsOf(bot) : chapter("functions").entries;
  const own = entries.map(([code = ""]) => {
    const [, label, detail] = /^(?:game\.)?([^(]*)(.*)/.exec(code) ?? [];
    return { label, detail, boost: 1 };
  });
  return [...own, ...[...PYTHONS, ...(bot ? ["print"] : [])].map((label) => ({ label }))];
}

export function lessonLink() {
  return h(
    "a.button.small",
    { href: href(`guide/lesson/${language}`), target: "_blank" },
    t("studio.lesson"),
  );
}

/** @param {string | null} bot */
export function reference(bot) {
  /** @param {string} name */
  const listed = (name) => [h("h2", chapter(name).title), glossary(chapter(name).entries)];
  return h(
    "div.reference.stack",
    bot
      ? [
          h("h2", t("kit.holds", { game: gameName(bot) })),
          glossary(fieldsOf(bot)),
          h("p", h("b", lookUp(`kit.returns.${bot}`) ?? t("kit.returns")), " ", t("studio.reference.bot")),
        ]
      : [listed("functions"), listed("header")],
    listed("modules"),
    !bot && [h("h2", t("studio.reference.limits")), h("p", t("studio.reference.limits.all"))],
    buttons(
      button(".small", t("studio.reference.print"), () => print()),
      lessonLink(),
    ),
  );
}
