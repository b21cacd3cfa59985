/** @file The dialog that takes a class list, pasted or as a file. It shows the names before they are added. */

import { send } from "../../net/connection.js";
import { attempt } from "../../net/refusal.js";
import { update } from "../../state.js";
import { t } from "../../text.js";
import { VERBATIM, buttons, chips, closeDialog, each, form, h, offerFocus, openDialog } from "../../ui.js";
import { fileButton } from "./links.js";
import { readList } from "./word-lists.js";
import { readingChoices } from "./word-reading.js";

/** Far more than the longest list that a group can hold. */
const MOST_CHARACTERS = 40_000;
/** The server reads the list once the typing has paused for this long. */
const PAUSE_MS = 400;
const MOST_SKIPPED_SHOWN = 5;

/** @typedef {{ source: Blob, choices: Record<string, string> }} Wish */

/** @param {string} title Its key in the catalogue, which has the explanation under `.why`. */
export function showClassList(title) {
  /** @type {Wish} */
  let wish = { source: new Blob([]), choices: {} };
  /** @type {(Wish & { list: Awaited<ReturnType<typeof readList>> }) | undefined} */
  let shown;
  let timer = 0;
  const names = () => shown?.list.names ?? [];
  /** @param {Wish} next */
  const read = (next) =>
    attempt(async () => {
      clearTimeout(timer);
      wish = next;
      const list = await readList(next.source, next.choices, "names");
      if (wish === next) shown = { ...next, list };
      update();
    });
  /** @param {{ target: { value: string } }} typed */
  const oninput = ({ target }) => {
    wish = { source: new Blob([target.value]), choices: {} };
    clearTimeout(timer);
    timer = setTimeout(read, PAUSE_MS, wish);
  };
  // The names that are shown may be behind what has been typed.
  const add = async () =>
    (shown?.source === wish.source || (await read(wish))) &&
    names().length &&
    (await send("add_members", { names: names() })) &&
    closeDialog();
  const body = () => {
    const skipped = shown?.list.skipped.map(({ text }) => text) ?? [];
    if (skipped.length > MOST_SKIPPED_SHOWN) skipped.splice(MOST_SKIPPED_SHOWN, Infinity, "…");
    return form(
      ".stack",
      add,
      h("p", t(`${title}.why`)),
      h(
        "label.field.stack.tight",
        h("span", t("lead.class_list.names")),
        h("textarea", { ...VERBATIM, rows: 5, maxlength: MOST_CHARACTERS, oninput, mounted: offerFocus }),
      ),
      buttons(fileButton(t("lead.words.file"), (source) => read({ source, choices: {} }))),
      shown && readingChoices(shown.list, shown.choices, (choices) => read({ ...wish, choices })),
      chips(each("span", names())),
      skipped.length > 0 && h("p.hint", t("lead.class_list.skipped", { lines: skipped.join(" / ") })),
      h(
        "button.button.primary",
        { "aria-disabled": !names().length },
        t("lead.class_list.add", { count: names().length }),
      ),
    );
  };
  openDialog(() => [t(title), body()]);
}
