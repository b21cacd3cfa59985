/** @file What surrounds every screen: the top bar, the state of the connection, notices and dialogs. */

import { state, update } from "../state.js";
import { language, speak, t } from "../text.js";
import { button, closeDialog, iconButton, link } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { switchTheme, theme } from "../ui/theme.js";
import { showRules } from "./rules.js";

/**
 * @typedef {object} Screen
 * @property {string} name Its class in the style sheets.
 * @property {string} title For the tab.
 * @property {import("../ui/dom.js").Child} body
 * @property {import("../wire.js").Kind} [kind] The game that it shows.
 * @property {(key: string) => void} [press] Takes keys that are pressed outside any field.
 */

/** @param {Screen} screen */
export function frame(screen) {
  const away = state.link === "reconnecting";
  // A browser cannot tell a server that has stopped from a gap in the network, so it keeps trying.
  const excuse = state.info?.durable === false ? t("link.not_durable") : t("link.reconnecting");
  return [
    bar(screen),
    h(
      `main.${screen.name}`,
      { key: screen.name, tabindex: -1, "data-kind": screen.kind, is: { away } },
      screen.body,
    ),
    h(
      "div.notices",
      null,
      h("div", { role: "status" }, away && h("p.notice.reconnecting", null, h("i.coin"), excuse)),
      !state.dialog && notice(),
    ),
    dialog(),
  ];
}

/**
 * The main heading, which takes the focus when what had it is gone.
 * @param {import("../ui/dom.js").Child} text
 */
export function heading(text, classes = "") {
  return h(`h1${classes}`, { tabindex: -1 }, text);
}

/** @param {Screen} screen */
function bar({ kind }) {
  const other = language === "de" ? "en" : "de";
  const switchLanguage = () => {
    speak(other);
    update({ notice: null });
  };
  return h(
    "header.bar",
    null,
    link(".brand", "", [h("i.coin"), "Parlor"]),
    kind && button(".small", t("rules"), () => showRules(kind)),
    button(".round", other.toUpperCase(), switchLanguage, {
      lang: other,
      "aria-label": t("switch.language"),
      title: t("switch.language"),
    }),
    iconButton("theme", t("switch.dark"), switchTheme, { "aria-pressed": theme() === "dark" }),
  );
}

function notice() {
  const dismiss = iconButton("close", t("close"), () => update({ notice: null }));
  return h("div", { role: "alert" }, state.notice && h("p.notice", null, state.notice.text, dismiss));
}

function dialog() {
  const open = state.dialog;
  if (!open) return null;
  return h(
    "dialog",
    {
      "aria-labelledby": "dialog-title",
      mounted: (/** @type {HTMLDialogElement} */ element) => element.showModal(),
      onclose: () => state.dialog === open && update({ dialog: null }),
      /** @param {MouseEvent} press On the dialog itself, rather than its sheet, it is on the backdrop. */
      onmousedown: (press) => press.target === press.currentTarget && closeDialog(),
    },
    h(
      "div.sheet",
      null,
      h(
        "div.titled",
        null,
        h("h2", { id: "dialog-title" }, open.title()),
        iconButton("close", t("close"), closeDialog),
      ),
      open.body(),
    ),
    h("div.notices", null, notice()),
  );
}
