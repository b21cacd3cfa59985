/** @file What surrounds every screen: the top bar, the state of the connection, notices and dialogs. */

import { onLoopback } from "../route.js";
import { feltOf } from "../scene/drawing.js";
import { state, update } from "../state.js";
import { language, languageSwitch, switchLanguage, t } from "../text.js";
import { button, closeDialog, h, iconButton, link, render } from "../ui.js";
import { soundIsOn, switchSound } from "../ui/sound.js";
import { switchTheme, theme } from "../ui/theme.js";
import { showRules } from "./rules.js";

/**
 * @param {Page.Screen} screen
 * @param {boolean} [sounds] Whether the bar has the switch for sound.
 */
export function showFramed(screen, sounds = false) {
  document.documentElement.lang = language;
  document.documentElement.dataset.theme = theme();
  document.title = screen.title ? `${screen.title} · Parlor` : "Parlor";
  const away = state.connection === "reconnecting";
  render(/** @type {HTMLElement} */ (document.getElementById("app")), [
    bar(screen, sounds),
    h(
      `main.${screen.name}`,
      {
        key: screen.name.split(".")[0],
        tabindex: -1,
        inert: state.dialog !== null,
        ...feltOf(screen.kind),
        is: { away },
      },
      screen.body,
    ),
    h("div.notices", !state.dialog && notice()),
    h("div.notices.low", { role: "status" }, away && h("p.notice.reconnecting", h("i.coin"), excuse())),
    dialog(),
  ]);
}

/** A browser cannot tell a server that has stopped from a gap in the network, so it keeps trying. */
function excuse() {
  if (state.lost) return t(onLoopback ? "connection.lost.here" : "connection.lost");
  return t(state.info?.durable === false ? "connection.not_durable" : "connection.reconnecting");
}

/**
 * The main heading, which takes the focus when what had it is gone.
 * @param {Page.Child} text
 */
export function heading(text) {
  return h("h1", { tabindex: -1 }, text);
}

/**
 * A heading with the code of its room or group beside it, if that is known.
 * @param {Page.Child} title
 * @param {string | null} code
 */
export function withCode(title, code) {
  return h("div.spread.with-code.wrapping", title, code && h("span.code", code));
}

/** @type {(screen: Page.Screen, sounds: boolean) => Page.Child} */
function bar({ kind }, sounds) {
  const { tag, label } = languageSwitch();
  const speakOther = () => switchLanguage().then(() => update({ notice: null }));
  return h(
    "header.bar",
    { inert: state.dialog !== null, is: { full: kind && sounds } },
    link(".brand", "", [h("i.coin"), h("span", "Parlor")], { "aria-label": "Parlor" }),
    kind && button(".small", t("rules"), () => showRules(kind)),
    sounds &&
      iconButton(soundIsOn() ? "sound" : "silent", t("switch.sound"), switchSound, {
        "aria-pressed": soundIsOn(),
      }),
    button(".round", tag.toUpperCase(), speakOther, { lang: tag, "aria-label": label, title: label }),
    iconButton("theme", t("switch.dark"), switchTheme, { "aria-pressed": theme() === "dark" }),
  );
}

function notice() {
  const dismiss = iconButton("close", t("close"), () => update({ notice: null }));
  return h("div", { role: "alert" }, state.notice && h("p.notice", state.notice.text, dismiss));
}

/** Safari has `<dialog>` only from 15.4 on. */
function dialog() {
  if (!state.dialog) return null;
  const [title, ...content] = state.dialog();
  /** @param {MouseEvent} press */
  const onmousedown = (press) => press.target === press.currentTarget && closeDialog();
  return h(
    "div.backdrop",
    { onmousedown },
    h(
      "div.sheet.panel",
      { role: "dialog", "aria-modal": true, "aria-labelledby": "dialog-title", tabindex: -1 },
      h("div.spread", h("h2", { id: "dialog-title" }, title), iconButton("close", t("close"), closeDialog)),
      content,
      h("div.notices", notice()),
    ),
  );
}
