/** @file What leads off the leader's page: links that open beside it, and files to download. */

import { root } from "../../route.js";
import { language, t } from "../../text.js";
import { h, icon } from "../../ui.js";
import { JOBS } from "./job.js";

/**
 * @param {string} path
 * @param {Page.Child} label
 */
export function newTab(path, label, classes = ".small") {
  // With an opener, the new tab starts with this one's storage, and need not ask for the password.
  return h(`a.button${classes}`, { href: new URL(path, root).href, target: "_blank", rel: "opener" }, label);
}

/** @param {Page.Job} job */
export function guideLink(job) {
  return newTab(`guide/${JOBS[job].guide}${language}`, [icon("rules"), h("span", t("lead.guide"))]);
}

export { download } from "../../ui/download.js";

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
