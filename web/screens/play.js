/** @file A round being played or just finished, as a player or a spectator sees it. */

import { send } from "../net/connection.js";
import { currentPath, go, returning } from "../route.js";
import { figures } from "../scene/words.js";
import { state } from "../state.js";
import { t } from "../text.js";
import { button, h, icon, link } from "../ui.js";
import { bubble, chat } from "./chat.js";
import { heading } from "./frame.js";
import { offers } from "./offers.js";
import { livePlaques } from "./players.js";
import { roomBar } from "./room-bar.js";
import { mayBeReviewed, roundOf } from "./round.js";
import { titleOfGame } from "./scripts.js";

/**
 * @param {Wire.Snapshot} room
 * @param {object} [parts] What a group's table has in place of a single room's.
 * @param {Page.Child} [parts.above] A line above the headline.
 * @param {Page.Child} [parts.side] Beside the game, or below it on a phone.
 * @param {Page.Child} [parts.actions] The buttons at a round's end.
 * @param {Scene.Exit | null} [parts.exit] The same, for controls that last.
 * @param {boolean} [parts.chatOn]
 * @returns {Page.Screen}
 */
export function play(
  room,
  { above, side = roomBar(room), actions = afterRound(room), exit = null, chatOn = true } = {},
) {
  const round = roundOf(room);
  const { drawing, position, finished, won, hosted, headline, verdict, notes } = round;
  const { yourTurn } = position;
  const plays = room.you && !hosted;
  const lasting = plays ? drawing.lastingControls : undefined;
  const body = [
    h(
      "div.stage",
      { is: { watched: !room.you, finished } },
      above,
      h(
        "div.banner.beside.centred",
        { is: { golden: yourTurn || won, finished, won } },
        heading(headline),
        !finished && clock(room),
      ),
      !drawing.showsPlayers && livePlaques(room, position.names),
      h(
        "div.felt",
        { key: position.round },
        drawing.draw(position),
        captioned(lasting ? "" : round.caption, notes),
      ),
      lasting
        ? h("div.controls", { key: "lasting" }, lasting(position, room, exit))
        : finished
          ? h(
              "div.panel.ending",
              verdict && h("p.key-line", verdict),
              figures(position),
              room.paused && h("p.key-line", t("error.paused")),
              h("div.row.wrapping.centred.sharing", actions),
            )
          : plays && h("div.controls", { key: `controls ${position.round}` }, drawing.controls(position)),
    ),
    h(
      "div.side",
      { key: "side" },
      drawing.side?.(position),
      !hosted && offers(room),
      side,
      chatOn && chat(room),
    ),
    bubble(room),
  ];
  return {
    name: room.you ? "room.play" : "room.play.watching",
    scene: `${position.round} ${finished}`,
    title: `${yourTurn ? "▶ " : ""}${headline} · ${titleOfGame(room)}`,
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

/** @param {Wire.Snapshot} room */
function clock({ turn_seconds: allowed, clock_ms: sent, seats, group, time_stopped: stopped }) {
  if (!allowed || state.deadline === null || state.connection !== "online") return null;
  // A single room's clock stands still while no human is online.
  const running = group ? !stopped : seats.some((player) => player?.online && !player.bot && !player.left);
  const left = Math.max(0, running ? state.deadline - Date.now() : (sent ?? 0)) / 1000;
  const count = Math.ceil(left);
  return h(
    "p.clock.beside.tight.pill",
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

/** @param {Wire.Snapshot} room */
function afterRound(room) {
  return [
    room.you && rematchButton(room, (asked) => t(asked ? "rematch.asked" : "rematch")),
    replayLink(room),
    reviewButton(room),
  ];
}

/** @param {string} result */
const replayPath = (result) => returning(`${currentPath().replace(/#.*/, "")}#replay=${result}`);

/** @param {Wire.Snapshot} room */
export function replayLink({ result }) {
  return result && link(".button", replayPath(result), [icon("play"), t("replay")]);
}

/** @param {Wire.Snapshot} room */
export function reviewButton(room) {
  const { result, seats, scene } = room;
  if (!result || !mayBeReviewed(room, seats, scene)) return null;
  return button("", t("review"), () => {
    state.reviewing = result;
    go(replayPath(result));
  });
}

/** @type {(room: Wire.Snapshot, label: (asked: boolean) => Page.Child, props?: Page.Props) => Page.Child} */
export function rematchButton(room, label, props) {
  const asked = Boolean(room.you && room.seats[room.you - 1]?.rematch);
  return button(".primary", label(asked), () => asked || send("rematch"), {
    "aria-disabled": asked,
    ...props,
  });
}
