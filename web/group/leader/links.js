/** @file What leads off the leader's page: links that open beside it, and files to download. */

import { root } from "../../route.js";
import { language, t } from "../../text.js";
import { h, icon } from "../../ui.js";

/**
 * @param {string} path
 * @param {Page.Child} label
 */
export function newTab(path, label) {
  // With an opener, the new tab starts with this one's storage, and need not ask for the password.
  return h("a.button.small", { href: new URL(path, root).href, target: "_blank", rel: "opener" }, label);
}

export function guideLink() {
  return newTab(`guide/${language}`, [icon("rules"), t("lead.guide")]);
}

/**
 * @param {unknown[]} nameParts
 * @param {"csv" | "json"} extension
 * @param {string} text
 */
export function download(nameParts, extension, text) {
  const name = nameParts
    .join(" ")
    .match(/[\p{L}\p{M}\p{N}]+/gu)
    ?.join("-");
  const type = extension === "csv" ? "text/csv" : "application/json";
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: `${name}.${extension}` }).click();
  // Safari reads it only after it has asked where to save it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A button that opens a file.
 * @param {string} label
 * @param {(file: File) => unknown} open
 */
export function fileButton(label, open) {
  /** @param {{ target: HTMLInputElement }} change */
  const onchange = ({ target }) => {
    const file = target.files?.[0];
    // The same file, chosen again after an edit, must be a change too.
    target.value = "";
    if (file) open(file);
  };
  return h("label.button.file", label, h("input", { type: "file", onchange }));
}
