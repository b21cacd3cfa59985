/** @file A script's only table, live. */

import { seatScreen } from "../../scene/seat-screen.js";
import { livePlaques } from "../../screens/players.js";
import { roundOf } from "../../screens/round.js";
import { state } from "../../state.js";
import { h } from "../../ui.js";
import { projectedTable } from "../tables.js";

/** @returns {import("./views.js").View[] | null} */
export function liveTable() {
  const { room } = state;
  if (!room?.scene || room.code !== projectedTable()) return null;
  const draw = () => h("div.live-table", seatScreen(room), livePlaques(room, roundOf(room).position.names));
  return [{ name: "contest.tables", draw }];
}
