/** @file A round being played or just finished, as a player or a spectator sees it. */

import { request } from "../net/link.js";
import { attempt } from "../net/refusal.js";
import { state } from "../state.js";
import { t } from "../text.js";
import { button, link } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/pictures.js";
import { bubble, chat } from "./chat.js";
import { heading } from "./frame.js";
import { livePlaques } from "./players.js";
import { roomBar } from "./room-bar.js";
import { roundOf } from "./round.js";

/** @import { Snapshot } from "../wire.js" */

/**
 * @param {Snapshot} room
 * @returns {import("./frame.js").Screen}
 */
export function table(room) {
  const round = roundOf(room);
  const { game, table, finished, won, headline } = round;
  const { yourTurn } = table;
  const body = [
    h(
      "div.stage",
      { is: { watched: !room.you } },
      h(
        "div.banner",
        { is: { yours: yourTurn, finished, won } },
        heading(headline),
        !finished && clock(room),
      ),
      livePlaques(room, table.names),
      h("div.felt", { key: table.round }, game.felt(table), h("p.caption", null, round.caption)),
      finished ? ending(room, round) : room.you && h("div.controls", null, game.controls(table)),
    ),
    h("div.side", null, roomBar(room), chat(room)),
    bubble(room),
  ];
  return {
    name: room.you ? "table" : "table.watching",
    title: `${yourTurn ? "▶ " : ""}${headline} · ${t(`game.${room.kind}`)}`,
    body,
    kind: room.kind,
    press: (key) => yourTurn && game.press(key, table),
  };
}

/** @param {Snapshot} room */
function clock({ turn_seconds: allowed, clock_ms: sent, seats }) {
  if (!allowed || state.deadline === null || state.link !== "online") return null;
  // The server's clock stands still while no human is online.
  const running = seats.some((player) => player?.online && !player.bot && !player.left);
  const left = Math.max(0, running ? state.deadline - performance.now() : (sent ?? 0)) / 1000;
  const count = Math.ceil(left);
  return h(
    "p.clock",
    {
      role: "timer",
      "aria-label": t("count.seconds", { count }),
      is: { low: count <= 5 },
      vars: { left: left / allowed },
    },
    icon("clock"),
    count,
  );
}

/**
 * @param {Snapshot} room
 * @param {ReturnType<typeof roundOf>} round
 */
function ending(room, { game, verdict }) {
  const asked = Boolean(room.you && room.seats[room.you - 1]?.rematch);
  const rematch = () => attempt(() => request("rematch"));
  const figures = game.figures?.(room.game);
  return h(
    "div.panel.ending",
    null,
    verdict && h("p", null, verdict),
    figures &&
      h(
        "ul.figures",
        null,
        figures.map((figure) => h("li", null, figure)),
      ),
    h(
      "div.row",
      null,
      room.you &&
        button(".primary", t(asked ? "rematch.asked" : "rematch"), rematch, { "aria-disabled": asked }),
      room.result && link(".button", `r/${room.code}#replay=${room.result}`, [icon("play"), t("replay")]),
    ),
  );
}
