/** @file The screens on which nothing can be played: no connection yet, the password, and what went wrong. */

import { givePassword } from "../net/connection.js";
import { currentPath, root } from "../route.js";
import { state } from "../state.js";
import { t } from "../text.js";
import { button, field, form, h, link, offerFocus } from "../ui.js";
import { heading } from "./frame.js";

/** @returns {Page.Screen} */
export function connecting() {
  return { name: "connecting", title: "", body: [h("i.coin"), heading(t("connection.connecting"))] };
}

/** @returns {Page.Screen} */
export function password() {
  /** @type {(values: Record<string, string>, typed: HTMLFormElement) => void} */
  const submit = (values, typed) => {
    givePassword(values.password ?? "");
    // Nobody can read a wrong one, so the next try would be added to it.
    typed.reset();
  };
  const box = { name: "password", type: "password", required: true, autocomplete: "current-password" };
  const fields = [
    field(t("password"), { ...box, mounted: offerFocus }),
    h("button.button.primary", t("password.enter")),
  ];
  return message(t("password.title"), [h("p", t("password.why")), form(".stack", submit, fields)]);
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
    h("code.inset", `--public-url ${root.href.slice(0, -1)}`),
    h("code.inset", `--allow-origin ${root.origin}`),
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
 * @param {Page.Child} content
 * @returns {Page.Screen}
 */
export function message(title, content) {
  return { name: "narrow", title, body: h("div.panel", heading(title), content) };
}
