/** @file The screens before a connection: waiting for it, the password, and a server that refuses this page. */

import { givePassword } from "../net/link.js";
import { root } from "../route.js";
import { state } from "../state.js";
import { t } from "../text.js";
import { field, form } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { heading } from "./frame.js";

/** @import { Screen } from "./frame.js" */

/** @returns {Screen} */
export function connecting() {
  return { name: "connecting", title: "", body: [h("i.coin"), heading(t("link.connecting"))] };
}

/** @returns {Screen} */
export function password() {
  const body = form(
    ".panel",
    (values) => givePassword(values.password ?? ""),
    heading(t("password.title")),
    h("p", null, t("password.why")),
    field(t("password"), {
      name: "password",
      type: "password",
      required: true,
      autocomplete: "current-password",
      mounted: (/** @type {HTMLElement} */ input) => input.focus(),
    }),
    h("button.button.primary", null, t("password.enter")),
  );
  return { name: "gate", title: t("password"), body };
}

/** @returns {Screen} */
export function refused() {
  const body = h(
    "div.panel",
    null,
    heading(t("refused.title")),
    h("p", null, t(state.info?.origin_allowed ? "refused.upgrade" : "refused.name", { host: root.host })),
    h("code", null, `--public-url ${root.href.slice(0, -1)}`),
    h("code", null, `--allow-origin ${root.origin}`),
  );
  return { name: "gate", title: t("refused.title"), body };
}
