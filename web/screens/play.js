/** @file A round being played or just finished, as a player or a spectator sees it. */

import { send } from "../net/connection.js";
import { currentPath, returning } from "../route.js";
import { figures } from "../scene/words.js";
import { state } from "../state.js";
import { gameName, t } from "../text.js";
import { button, link } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/pictures.js";
import { bubble, chat } from "./chat.js";
import { heading } from "./frame.js";
import { offers } from "./offers.js";
import { livePlaques } from "./players.js";
import { roomBar } from "./room-bar.js";
import { roundOf } from "./round.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Snapshot } from "../wire.js" */

/**
 * @param {Snapshot} room
 * @param {object} [parts] What a group's table has in place of a single room's.
 * @param {Child} [parts.above] A line above the headline.
 * @param {Child} [parts.side] Beside the game, or below it on a phone.
 * @param {Child} [parts.actions] The buttons at a round's end.
 * @param {boolean} [parts.chatOn]
 * @returns {import("../section.js").Screen}
 */
export function play(room, { above, side = roomBar(room), actions = afterRound(room), chatOn = true } = {}) {
  const round = roundOf(room);
  const { drawing, position, finished, won, headline, verdict, notes } = round;
  const { yourTurn } = position;
  const body = [
    h(
      "div.stage",
      { is: { watched: !room.you, finished } },
      above,
      h(
        "div.banner",
        { is: { yours: yourTurn, finished, won } },
        heading(headline),
        !finished && clock(room),
      ),
      livePlaques(room, position.names),
      h("div.felt", { key: position.round }, drawing.draw(position), captioned(round.caption, notes)),
      finished
        ? h(
            "div.panel.ending",
            verdict && h("p", verdict),
            figures(position),
            room.paused && h("p", t("error.paused")),
            h("div.row", actions),
          )
        : room.you && h("div.controls", { key: `controls ${position.round}` }, drawing.controls(position)),
    ),
    h("div.side", { key: "side" }, offers(room), side, chatOn && chat(room)),
    bubble(room),
  ];
  return {
    name: room.you ? "room.play" : "room.play.watching",
    scene: `${position.round} ${finished}`,
    title: `${yourTurn ? "▶ " : ""}${headline} · ${gameName(room.kind)}`,
    body,
    kind: room.kind,
    press: (key) => yourTurn && drawing.press(key, position),
  };
}

/**
 * The last move, and what stands out about who made it.
 * @param {string} caption
 * @param {string} notes
 */
export function captioned(caption, notes) {
  return h("p.caption", h("span", caption, notes && [" ", h("mark", notes)]));
}

/** @param {Snapshot} room */
function clock({ turn_seconds: allowed, clock_ms: sent, seats, group, time_stopped: stopped }) {
  if (!allowed || state.deadline === null || state.connection !== "online") return null;
  // A single room's clock stands still while no human is online.
  const running = group ? !stopped : seats.some((player) => player?.online && !player.bot && !player.left);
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

/** @param {Snapshot} room */
function afterRound(room) {
  const asked = Boolean(room.you && room.seats[room.you - 1]?.rematch);
  const rematch = () => asked || send("rematch");
  const replay = returning(`${currentPath().replace(/#.*/, "")}#replay=${room.result}`);
  return [
    room.you &&
      button(".primary", t(asked ? "rematch.asked" : "rematch"), rematch, { "aria-disabled": asked }),
    room.result && link(".button", replay, [icon("play"), t("replay")]),
  ];
}
