/** @file The button that puts a text on the clipboard. */

import { sleep } from "../loading.js";
import { notify, update } from "../state.js";
import { t } from "../text.js";
import { button } from "./controls.js";
import { icon } from "./pictures.js";

const THANKS_MS = 2500;

let copied = "";

/**
 * @param {string} text
 * @param {string} id That of the element which shows the text.
 * @param {string} excuse For a browser that does not let the page copy.
 */
export function copyButton(text, id, excuse) {
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // A page on plain http:// has no `navigator.clipboard`.
      const shown = document.getElementById(id);
      shown?.focus();
      if (shown instanceof HTMLInputElement) shown.setSelectionRange(0, text.length);
      else if (shown) getSelection()?.selectAllChildren(shown);
      if (!document.execCommand("copy")) return notify(excuse);
    }
    copied = text;
    update();
    await sleep(THANKS_MS);
    copied = "";
  };
  const label = copied === text ? [icon("check"), t("invite.copied")] : [icon("copy"), t("invite.copy")];
  return button("", label, copy, { "aria-live": "polite" });
}
