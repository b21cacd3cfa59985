/** @file The section for `/g` and all below it: picks the screen, and loads the parts that only some need. */

import { loadModule, loadStyle } from "../loading.js";
import { route } from "../route.js";
import { connecting } from "../screens/connecting.js";
import { state, update } from "../state.js";
import { followRole } from "./entering.js";
import { elsewhere, joining, waitingForLeader } from "./join.js";
import { betweenTables } from "./member.js";
import { atTable } from "./play.js";
import { here, onProjector } from "./state.js";
import { followWatching, moments, ownTable } from "./tables.js";

/** @typedef {{ ready: Promise<unknown>, screen(): Page.Screen, refresh(): Promise<unknown> }} Part */

export { enter, exit, receive } from "./entering.js";

export const ready = loadStyle("group/group.css");

const TICK_MS = 500;

const leader = whenNeeded(() => import("./leader/main.js"));
const projector = whenNeeded(() => import("./projector/main.js"));

// Keeps the countdowns going.
setInterval(() => {
  const last = Math.max(here.nextStageAt ?? 0, moments.nextRound ?? 0, moments.lingerUntil);
  if (performance.now() < last + 2 * TICK_MS) update();
}, TICK_MS);

/**
 * @param {() => Promise<Part>} load
 * @returns {() => Part} Until it is there, a part that shows that the page is waiting.
 */
function whenNeeded(load) {
  /** @type {Part | undefined} */
  let part;
  const fetchPart = async () => {
    part = await loadModule(load());
    update();
  };
  return () => (part ??= { ready: fetchPart(), screen: connecting, refresh: async () => {} });
}

/** Null for members, and for those who may become one. */
function currentPart() {
  if (onProjector()) return projector();
  return !route.group || here.group?.leader || route.page === "lead" ? leader() : null;
}

/** @returns {Page.Screen} */
export function screen() {
  const { group } = here;
  if (here.elsewhere) return elsewhere();
  if (!group) return route.group ? connecting() : leader().screen();
  if (here.asking) return waitingForLeader(group, here.asking);
  if (route.page === "watch" && !group.closed)
    return state.room?.code === route.subject ? atTable(group, state.room) : connecting();
  const table = ownTable();
  if (table && !(group.leader && route.page)) return atTable(group, table);
  return currentPart()?.screen() ?? (group.you === null ? joining(group) : betweenTables(group));
}

export async function refresh() {
  followRole();
  await Promise.all([followWatching(), currentPart()?.refresh()]);
}
