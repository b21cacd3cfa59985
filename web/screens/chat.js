/** @file The chat in a room. */

import { send } from "../net/connection.js";
import { oneLine } from "../net/identity.js";
import { state } from "../state.js";
import { playerName, t } from "../text.js";
import { h, icon, lineForm } from "../ui.js";

/** @param {Wire.Chat} line */
const said = ({ name, seat, text }) => [h("b", playerName(name, seat)), " ", h("bdi", text)];

/** @param {Wire.Snapshot} room */
export function chat(room) {
  if (!state.info?.chat || !(room.you || state.chat.length)) return null;
  /** @param {HTMLElement} line */
  const mounted = (line) => line.parentElement?.scrollTo(0, line.parentElement.scrollHeight);
  const lines = state.chat.map((line) => h(`p.seat-${line.seat}`, { key: line.number, mounted }, said(line)));
  const submit = h("button.button.round", { "aria-label": t("chat.send") }, icon("send"));
  return h(
    "section.panel.chat",
    // The key keeps a half-typed line, and the focus, when the room around it changes.
    { key: "chat" },
    h("h2", { id: "chat-title" }, t("chat")),
    h(
      "div.stack.tight",
      { role: "log", tabindex: lines.length ? 0 : null, "aria-labelledby": "chat-title" },
      lines,
    ),
    room.you && lineForm(t("chat.say"), (text) => send("chat", { text: oneLine(text) }), submit),
  );
}

/**
 * On a phone the chat is below the table, so the newest line also shows above it for a moment.
 * @param {Wire.Snapshot} room
 */
export function bubble(room) {
  const line = state.justSaid;
  return line && line.seat !== room.you && h("p.bubble", { "aria-hidden": true }, said(line));
}
