/** @file The waiting room: the invitation, who is in, and the host's buttons. */

import { request } from "../net/link.js";
import { attempt } from "../net/refusal.js";
import { state } from "../state.js";
import { t } from "../text.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { bubble, chat } from "./chat.js";
import { heading } from "./frame.js";
import { invitation } from "./invitation.js";
import { roster } from "./players.js";
import { roomBar } from "./room-bar.js";

/** @import { Snapshot } from "../wire.js" */

/**
 * @param {Snapshot} room
 * @returns {import("./frame.js").Screen}
 */
export function waiting(room) {
  const title = t("waiting.title", { count: room.seats.filter((player) => !player).length });
  const body = [
    h("div.felt", null, heading(title), invitation(room.code)),
    h(
      "div.side",
      null,
      h("div.panel", null, roster(room), room.you === room.host && hostButtons(room)),
      roomBar(room),
      chat(room),
    ),
    bubble(room),
  ];
  return { name: "waiting", title: `${room.code} · ${title}`, body, kind: room.kind };
}

/** @param {Snapshot} room */
function hostButtons(room) {
  const count = room.seats.filter(Boolean).length;
  const fewest = state.info?.games.find(({ kind }) => kind === room.kind)?.min_seats ?? 1;
  /** @param {string} level */
  const addBot = (level) =>
    button("", t(`waiting.add.${level}`), () => attempt(() => request("add_bot", { level })));
  return [
    h("div.pair", null, addBot("easy"), addBot("hard")),
    count >= fewest &&
      button(".primary", t("waiting.start", { count }), () => attempt(() => request("start"))),
  ];
}
