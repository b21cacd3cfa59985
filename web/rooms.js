/** @file The section for everything outside groups: the home page, the lists, and single rooms. */

import { loadModule, whenNeeded } from "./loading.js";
import { chosenKind, fetchRooms, fetchRounds, fetchStandings, findSpareSeats, kinds } from "./net/lists.js";
import { route } from "./route.js";
import { connecting } from "./screens/connecting.js";
import { joining } from "./screens/join.js";
import { play } from "./screens/play.js";
import { waiting } from "./screens/waiting.js";
import { state } from "./state.js";

export { enter, exit, receive } from "./net/seating.js";

const homePage = whenNeeded(() => import("./screens/home/main.js"));
const board = whenNeeded(() => import("./screens/projector.js"));
const records = whenNeeded(() => import("./screens/records.js"));

export function screen() {
  const { room } = state;
  // A group's page never fetches it, and any other has it before it is wanted.
  const home = homePage()?.home ?? connecting;
  if (room?.you || (room && route.page === "watch")) return room.game ? play(room) : waiting(room);
  if (route.room) return room || state.unwatchable ? joining(room) : connecting();
  if (route.page === "board") return board()?.projector() ?? connecting();
  if (route.page === "leaderboard" || route.page === "rounds")
    return records()?.[route.page]() ?? connecting();
  return home();
}

export async function refresh() {
  if (route.room) return state.room?.you || findSpareSeats();
  if (/[?&]script=/.test(location.search))
    return (await loadModule(import("./games/script/shared.js"))).followLink();
  if (route.page === "board") return Promise.all([fetchRooms(), ...kinds().map(fetchStandings)]);
  if (route.page === "leaderboard") return fetchStandings(chosenKind() ?? kinds()[0] ?? "");
  return route.page === "rounds" ? fetchRounds() : Promise.all([fetchRooms(), findSpareSeats()]);
}
