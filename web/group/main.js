/** @file The section for `/g` and all below it: picks the screen, and loads the parts that only some need. */

import { loadStyle, whenNeeded } from "../loading.js";
import { route } from "../route.js";
import { connecting } from "../screens/connecting.js";
import { state, update } from "../state.js";
import { followRole } from "./entering.js";
import { elsewhere, joining, waitingForLeader } from "./join.js";
import { betweenTables } from "./member.js";
import { atTable } from "./play.js";
import { followPractice } from "./practice.js";
import { fetchShelf } from "./shelf.js";
import { here, onProjector } from "./state.js";
import { followWatching, moments, ownTable } from "./tables.js";

export { enter, exit, receive } from "./entering.js";

export const ready = loadStyle("group/group.css");

const TICK_MS = 500;

const leader = whenNeeded(() => import("./leader/main.js"));
const club = whenNeeded(() => import("./club/main.js"));
const learning = whenNeeded(() => import("./learning.js"));
const projector = whenNeeded(() => import("./projector/main.js"));

// Keeps the countdowns going.
setInterval(() => {
  const last = Math.max(
    here.nextStageAt ?? 0,
    here.questionEndsAt,
    moments.nextRound ?? 0,
    moments.lingerUntil,
  );
  if (performance.now() < last + 2 * TICK_MS) update();
}, TICK_MS);

/** Null for what every member loads. */
function currentPart() {
  if (onProjector()) return projector;
  if (!route.group || here.group?.leader || route.page === "lead") return leader;
  // It holds solutions, so the server keeps it back during a race.
  return route.page === "progress" && here.group?.you && !here.group.running?.race ? learning : null;
}

/** @param {Page.Group} group Whoever only looks for their real board need not join. */
function isForClub({ contest, onBoards, running, you }) {
  if (route.page === "season" || route.subject) return Boolean(contest);
  return you ? contest?.boards : !route.page && !running && (contest?.boards || onBoards.length);
}

/** @returns {Page.Screen} */
export function screen() {
  const { group } = here;
  if (here.elsewhere) return elsewhere();
  if (!group) return (!route.group && leader()?.screen()) || connecting();
  if (here.asking) return waitingForLeader(group, here.asking);
  if (route.page === "watch" && !group.closed)
    return state.room?.code === route.subject ? atTable(group, state.room) : connecting();
  const table = ownTable();
  if (table && (table.practice || !(group.leader && route.page))) return atTable(group, table);
  const part = currentPart();
  if (part) return part()?.screen() ?? connecting();
  if (isForClub(group)) return club()?.screen(group) ?? connecting();
  return group.you === null ? joining(group) : betweenTables(group);
}

export async function refresh() {
  followRole();
  const { group } = here;
  const shelf =
    group && !group.running && (group.leader || group.you) && fetchShelf(group.leader ? 2000 : 6000);
  await Promise.all([shelf, followWatching(), followPractice(), currentPart()?.()?.refresh()]);
}
