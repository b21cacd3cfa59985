/** @file A field that picks one member by name. */

import { t } from "../../text.js";
import { h } from "../../ui.js";
import { nameOf } from "../state.js";
import { byAlphabet } from "./pairing.js";

/**
 * @param {string} label
 * @param {number[]} members
 * @param {number | undefined} chosen
 * @param {Page.Props} props The `select`'s.
 */
export function memberChoice(label, members, chosen, props) {
  const options = [...members]
    .sort(byAlphabet)
    .map((id) => h("option", { key: id, value: id, selected: id === chosen }, nameOf(id)));
  return h(
    "label.field.stack.tight",
    h("span", label),
    h("select", props, h("option", { value: "" }, t("club.choose")), options),
  );
}
