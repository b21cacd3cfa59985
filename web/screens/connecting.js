/** @file The screens on which nothing can be played: no connection yet, the password, and what went wrong. */

import { givePassword } from "../net/connection.js";
import { currentPath, root } from "../route.js";
import { state } from "../state.js";
import { t } from "../text.js";
import { button, field, form, link } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { offerFocus } from "../ui/focus.js";
import { heading } from "./frame.js";

/** @import { Screen } from "../section.js" */

/** @returns {Screen} */
export function connecting() {
  return { name: "connecting", title: "", body: [h("i.coin"), heading(t("connection.connecting"))] };
}

/** @returns {Screen} */
export function password() {
  const body = form(
    ".panel",
    (values, typed) => {
      givePassword(values.password ?? "");
      // Nobody can read a wrong one, so the next try would be added to it.
      typed.reset();
    },
    heading(t("password.title")),
    h("p", t("password.why")),
    field(t("password"), {
      name: "password",
      type: "password",
      required: true,
      autocomplete: "current-password",
      mounted: offerFocus,
    }),
    h("button.button.primary", t("password.enter")),
  );
  return { name: "narrow", title: t("password"), body };
}

export function refused() {
  const { origin_allowed: allowed, local_url: local } = state.info ?? {};
  const byNumber = /^[\d.]+$|^\[/.test(root.hostname);
  return message(t("refused.title"), [
    local &&
      (byNumber || !allowed) && [
        h("p", t("refused.try_name")),
        h("a.button.primary", { href: `${local}/${currentPath()}` }, local.replace(/^\w+:\/\//, "")),
      ],
    h("p", t(allowed ? "refused.upgrade" : "refused.name", { host: root.host })),
    h("code", `--public-url ${root.href.slice(0, -1)}`),
    h("code", `--allow-origin ${root.origin}`),
  ]);
}

export function unreadable() {
  const reload = button(".primary", t("unreadable.reload"), () => location.reload());
  return message(t("unreadable.title"), [
    h("p", t("unreadable.why")),
    reload,
    link(".button", "", t("back")),
  ]);
}

/**
 * @param {string} title
 * @param {import("../ui/dom.js").Child} content
 * @returns {Screen}
 */
export function message(title, content) {
  return { name: "narrow", title, body: h("div.panel", heading(title), content) };
}
