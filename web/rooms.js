/** @file The section for everything outside groups: the home page, the lists, and single rooms. */

import { chosenKind, fetchRooms, fetchRounds, fetchStandings, findSpareSeats, kinds } from "./net/lists.js";
import { route } from "./route.js";
import { connecting } from "./screens/connecting.js";
import { home } from "./screens/home.js";
import { joining } from "./screens/join.js";
import { play } from "./screens/play.js";
import { projector } from "./screens/projector.js";
import { leaderboard, rounds } from "./screens/records.js";
import { waiting } from "./screens/waiting.js";
import { state } from "./state.js";

export { enter, exit, receive } from "./net/seating.js";

export function screen() {
  const { room } = state;
  if (room?.you || (room && route.page === "watch")) return room.game ? play(room) : waiting(room);
  if (route.room) return room || state.unwatchable ? joining(room) : connecting();
  if (route.page === "board") return projector();
  if (route.page === "leaderboard") return leaderboard();
  return route.page === "rounds" ? rounds() : home();
}

export async function refresh() {
  if (route.room) return state.room?.you || findSpareSeats();
  if (route.page === "board") return Promise.all([fetchRooms(), ...kinds().map(fetchStandings)]);
  if (route.page === "leaderboard") return fetchStandings(chosenKind() ?? kinds()[0] ?? "");
  return route.page === "rounds" ? fetchRounds() : Promise.all([fetchRooms(), findSpareSeats()]);
}
