/** @file The tab for words: the group's list, the ways to bring a new one, and earlier lists. */

import { request } from "../../net/connection.js";
import { attempt } from "../../net/refusal.js";
import { go } from "../../route.js";
import { dateText, t } from "../../text.js";
import { VERBATIM, askFirst, button, buttons, chips, form, h, iconButton, noted, section } from "../../ui.js";
import { fetched, perGroup } from "../kept.js";
import { groupPath, here } from "../state.js";
import { fileButton } from "./links.js";
import { forgetList, rememberedLists, sendWords } from "./word-lists.js";
import { editList, openList, preview } from "./word-preview.js";

export const groupWords = fetched(() => request("get_words"));

/** What was pasted is still there if the preview is thrown away. */
const own = perGroup(() => ({ pasted: "" }));

// A file that misses its target would replace the page, so the whole page is the target.
addEventListener("dragover", (drag) => takesFiles(drag) && drag.preventDefault());
addEventListener("drop", (drop) => {
  const file = takesFiles(drop) && drop.dataTransfer?.files[0];
  if (!file) return;
  drop.preventDefault();
  go(groupPath("words"));
  openFile(file);
});

/** @param {DragEvent} drag */
function takesFiles({ dataTransfer }) {
  return here.group?.leader && dataTransfer?.types.includes("Files");
}

/** @param {File} file */
function openFile(file) {
  openList(file.name.replace(/\.\w+$/, ""), file);
}

/** @param {Page.Group} group */
export function words(group) {
  return preview(group) ?? [newList(), groupList(group), earlierLists()];
}

function newList() {
  return form(
    ".panel",
    () => openList("", new Blob([own().pasted])),
    h("h2", t("lead.words.new")),
    h("p", t("lead.words.how")),
    h("textarea", {
      ...VERBATIM,
      rows: 7,
      "aria-label": t("lead.words.paste"),
      placeholder: t("lead.words.example"),
      mounted: (area) => Object.assign(area, { value: own().pasted }),
      oninput: ({ target }) => (own().pasted = target.value),
    }),
    buttons(h("button.button.primary", t("lead.words.read")), fileButton(t("lead.words.file"), openFile)),
    h("p.hint", t("lead.words.files")),
  );
}

/** @param {Page.Group} group */
function groupList({ word_count: count }) {
  const entries = groupWords.value()?.words ?? [];
  if (!count || !entries.length) return null;
  return section(
    t("lead.words.current", { count }),
    chips(entries.map(({ word, clue }) => h("span", { title: clue }, word))),
    buttons(
      button(".small", t("lead.change"), () => editList("", entries)),
      button(".small", t("lead.words.clear"), () =>
        askFirst("lead.words.clear", () => attempt(() => sendWords([]))),
      ),
    ),
  );
}

function earlierLists() {
  const items = rememberedLists().map((list) => {
    const { name, saved, entries } = list;
    return h(
      "li",
      { key: saved },
      noted(name, t("lead.words.count", { count: entries.length }), dateText(saved)),
      button(".small", t("lead.words.open"), () => editList(name, entries), {
        "aria-label": `${t("lead.words.open")}: ${name}`,
      }),
      iconButton("close", t("lead.words.forget", { name }), () =>
        askFirst("lead.words.forget", () => forgetList(list), { name }),
      ),
    );
  });
  return items.length > 0 && section(t("lead.words.earlier"), h("ul.lines.rows", items));
}
