/** @file The dialog into which a class list is pasted. It shows the names before they are added. */

import { send } from "../../net/connection.js";
import { attempt } from "../../net/refusal.js";
import { update } from "../../state.js";
import { t } from "../../text.js";
import { VERBATIM, chips, closeDialog, each, form, h, offerFocus, openDialog } from "../../ui.js";
import { readList } from "./word-lists.js";

/** Far more than the longest list that a group can hold. */
const MOST_CHARACTERS = 40_000;
/** The server reads the list once the typing has paused for this long. */
const PAUSE_MS = 400;

export function showClassList() {
  /** @type {string[]} */
  let names = [];
  let [text, timer] = ["", 0];
  const read = async () => {
    clearTimeout(timer);
    const sent = text;
    const list = await readList(new Blob([sent]), {}, "names");
    if (sent === text) names = list.names;
    update();
  };
  /** @param {{ target: { value: string } }} typed */
  const oninput = ({ target }) => {
    text = target.value;
    clearTimeout(timer);
    timer = setTimeout(attempt, PAUSE_MS, read);
  };
  // The names that are shown may be behind what has been typed.
  const add = async () =>
    (await attempt(read)) && names.length && (await send("add_members", { names })) && closeDialog();
  const body = () =>
    form(
      ".stack",
      add,
      h("p", t("lead.class_list.why")),
      h(
        "label.field.stack.tight",
        h("span", t("lead.class_list.names")),
        h("textarea", { ...VERBATIM, rows: 7, maxlength: MOST_CHARACTERS, oninput, mounted: offerFocus }),
      ),
      chips(each("span", names)),
      h(
        "button.button.primary",
        { "aria-disabled": !names.length },
        t("lead.class_list.add", { count: names.length }),
      ),
    );
  openDialog(() => [t("lead.class_list"), body()]);
}
