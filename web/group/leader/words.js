/** @file The tab for words: the group's lists, the ways to bring a new one, and earlier lists. */

import { send } from "../../net/connection.js";
import { attempt } from "../../net/refusal.js";
import { go } from "../../route.js";
import { dateText, t } from "../../text.js";
import { VERBATIM, askFirst, button, buttons, form, h, iconButton, noted, section, tick } from "../../ui.js";
import { perGroup } from "../kept.js";
import { groupPath, here } from "../state.js";
import { showCopying } from "./copy-list.js";
import { fileButton } from "./links.js";
import { chooseNewestList } from "./list-choice.js";
import { fetchList, forgetList, listName, rememberedLists } from "./word-lists.js";
import { editList, openList, preview } from "./word-preview.js";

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

/**
 * @param {Page.Group} group
 * @param {Page.Child} [skip] The way to the next step, if this is one.
 */
export function words(group, skip) {
  return preview(group) ?? [newList(skip), groupLists(group), earlierLists()];
}

/** @param {Page.Child} skip */
function newList(skip) {
  return form(
    ".panel",
    () => openList("", new Blob([own().pasted]), () => (own().pasted = "")),
    h("h2", t("lead.words.new")),
    h("p", t("lead.words.how")),
    h("textarea", {
      ...VERBATIM,
      rows: 5,
      "aria-label": t("lead.words.paste"),
      placeholder: t("lead.words.example"),
      mounted: (area) => Object.assign(area, { value: own().pasted }),
      oninput: ({ target }) => (own().pasted = target.value),
    }),
    buttons(h("button.button.primary", t("lead.words.read")), fileButton(t("lead.words.file"), openFile)),
    h("p.hint", t("lead.words.files")),
    skip,
  );
}

/** @param {Page.Group} group */
function groupLists({ lists = [] }) {
  return (
    lists.length > 0 &&
    section(t("lead.lists"), h("ul.lines.rows", lists.map(listLine)), h("p.hint", t("lead.lists.open.why")))
  );
}

/** @param {Wire.ListRow} row */
function listLine({ title: list, entries, with_clue, open }) {
  const name = listName(list);
  /** @param {string} key */
  const labelled = (key) => ({ "aria-label": `${t(key)}: ${name}` });
  /** @param {{ target: HTMLInputElement }} change */
  const onchange = async ({ target }) => {
    if (!(await send("open_list", { list, open: target.checked }))) target.checked = open;
  };
  const edit = () => attempt(async () => editList(list, await fetchList(list), list));
  const erase = async () => (await send("set_words", { list, words: [] })) && chooseNewestList();
  return h(
    "li",
    { key: list },
    noted(
      name,
      t("lead.words.count", { count: entries }),
      with_clue < entries && t("lead.lists.no_clue", { count: entries - with_clue }),
    ),
    tick(t("lead.lists.open"), { checked: open, onchange, ...labelled("lead.lists.open") }),
    h(
      "div.beside",
      button(".small", t("lead.change"), edit, labelled("lead.change")),
      button(".small", t("lead.lists.copy"), () => showCopying(list), labelled("lead.lists.copy")),
      iconButton("close", t("lead.lists.delete", { name }), () =>
        askFirst("lead.lists.delete", erase, { name }),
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
  return (
    items.length > 0 &&
    section(t("lead.words.earlier"), h("p", t("lead.words.earlier.why")), h("ul.lines.rows", items))
  );
}
