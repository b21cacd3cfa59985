/** @file The tab for words: the group's list, the ways to bring a new one, and earlier lists. */

import { request } from "../../net/connection.js";
import { attempt } from "../../net/refusal.js";
import { go } from "../../route.js";
import { update } from "../../state.js";
import { language, t } from "../../text.js";
import { VERBATIM, askFirst, button, form, iconButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { section } from "../../ui/lists.js";
import { groupPath, here } from "../state.js";
import { fileButton } from "./links.js";
import { perGroup } from "./per-group.js";
import { editList, openList, preview } from "./word-preview.js";
import { forgetList, rememberedLists, sendWords } from "./word-lists.js";

/** @import { Entry, Group } from "../wire.js" */

/** The group's list, and what was pasted, which is still there if the preview is thrown away. */
const own = perGroup(() => ({ entries: /** @type {Entry[]} */ ([]), pasted: "" }));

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

export async function fetchWords() {
  const known = own();
  const { words: entries } = await request("get_words");
  if (JSON.stringify(entries) === JSON.stringify(known.entries)) return;
  known.entries = entries;
  update();
}

/** @param {Group} group */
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
      mounted: (/** @type {HTMLTextAreaElement} */ area) => (area.value = own().pasted),
      oninput: (/** @type {{ target: HTMLTextAreaElement }} */ { target }) => (own().pasted = target.value),
    }),
    h(
      "div.buttons",
      h("button.button.primary", t("lead.words.read")),
      fileButton(t("lead.words.file"), openFile),
    ),
    h("p.hint", t("lead.words.files")),
  );
}

/** @param {Group} group */
function groupList({ word_count: count }) {
  const { entries } = own();
  if (!count || !entries.length) return null;
  const items = entries.map(({ word, clue }) => h("li", h("span", { title: clue }, word)));
  return section(
    t("lead.words.current", { count }),
    h("ul.chips", items),
    h(
      "div.buttons",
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
    const facts = `${t("lead.words.count", { count: entries.length })} · ${new Date(saved).toLocaleDateString(language)}`;
    const forget = () => {
      forgetList(list);
      update();
    };
    return h(
      "li",
      { key: saved },
      h("p", h("b", name), h("small", facts)),
      button(".small", t("lead.words.open"), () => editList(name, entries), {
        "aria-label": `${t("lead.words.open")}: ${name}`,
      }),
      iconButton("close", t("lead.words.forget", { name }), () =>
        askFirst("lead.words.forget", forget, { name }),
      ),
    );
  });
  return items.length > 0 && section(t("lead.words.earlier"), h("ul.lines", items));
}
