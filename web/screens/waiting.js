/** @file The waiting room: the invitation, who is in, and the host's buttons. */

import { send } from "../net/connection.js";
import { state } from "../state.js";
import { named, t } from "../text.js";
import { button, h } from "../ui.js";
import { bubble, chat } from "./chat.js";
import { heading } from "./frame.js";
import { invitation } from "./invitation.js";
import { LEVELS, roster } from "./players.js";
import { roomBar } from "./room-bar.js";
import { scriptOf } from "./scripts.js";

/**
 * @param {Wire.Snapshot} room
 * @returns {Page.Screen}
 */
export function waiting(room) {
  const taken = room.seats.filter(Boolean).length;
  // A script's spare seats are only an offer.
  const count = (scriptOf(room.setup)?.min_seats ?? room.seats.length) - taken;
  const title = count > 0 ? t("waiting.title", { count }) : t("waiting.enough");
  const steering = room.you === room.host && hostButtons(room);
  const body = [
    h("div.felt.roomy", heading(title), invitation(room.code)),
    h(
      "div.side",
      { key: "side" },
      // Below a long list, the buttons would be out of sight, and move with each who comes.
      h("div.panel", room.seats.length > 4 ? [steering, roster(room)] : [roster(room), steering]),
      roomBar(room),
      chat(room),
    ),
    bubble(room),
  ];
  return { name: "room.waiting", title: `${room.code} · ${title}`, body, kind: room.kind };
}

/** @param {Wire.Snapshot} room */
function hostButtons(room) {
  const count = room.seats.filter(Boolean).length;
  const script = scriptOf(room.setup);
  const game = script ?? state.info?.games.find(({ kind }) => kind === room.kind);
  const bots = LEVELS.map((level) =>
    button("", named("level", level), () => send("add_bot", { level }), {
      "aria-label": t(`waiting.add.${level}`),
    }),
  );
  return [
    script
      ? button("", t("waiting.add"), () => send("add_bot"), { "data-repeats": true })
      : h("div.add-bots.sharing.wrapping.tight", h("b", t("waiting.add")), bots),
    game && count >= game.min_seats && button(".primary", t("waiting.start", { count }), () => send("start")),
  ];
}
