/** @file Fetches what the screens outside a game show, and keeps their lists up to date. */

import { go, route } from "../route.js";
import { notify, state, update } from "../state.js";
import { request } from "./link.js";
import { Refusal, refusedAs } from "./refusal.js";
import { spareTickets } from "./tickets.js";

/** @import { Kind } from "../wire.js" */

const ROUNDS_AT_ONCE = 20;

/** Fetches what the present screen lacks, and whatever on it may have changed. */
export async function refresh() {
  try {
    await Promise.all(fetches());
  } catch (error) {
    // The next refresh tries again.
    if (!(error instanceof Refusal)) throw error;
  }
}

/** The games on this server. */
export function kinds() {
  return state.info?.games.map(({ kind }) => kind) ?? [];
}

/** The game that the URL picks, as in `#leaderboard=tricks`. */
export function chosenKind() {
  return kinds().find((kind) => kind === route.subject);
}

function fetches() {
  if (route.page === "replay") return state.replay ? [] : [fetchReplay()];
  if (route.room) return state.room?.you ? [] : [findOffers()];
  if (route.page === "board") return [fetchRooms(), ...kinds().map(fetchStandings)];
  if (route.page === "leaderboard") return [fetchStandings(chosenKind() ?? "coins")];
  if (route.page === "rounds") return state.rounds ? [] : [fetchRounds()];
  return [fetchRooms(), findOffers()];
}

async function findOffers() {
  update({ offers: await spareTickets() });
}

async function fetchRooms() {
  update({ rooms: (await request("list")).rooms });
}

/** @param {Kind} kind */
async function fetchStandings(kind) {
  const { rows } = await request("leaderboard", { kind });
  update({ standings: { ...state.standings, [kind]: rows } });
}

/** Adds the next older rounds to those on show. */
export async function fetchRounds() {
  const kind = chosenKind();
  const shown = state.rounds?.rows ?? [];
  const { results } = await request("results", { kind, limit: ROUNDS_AT_ONCE, before: shown.at(-1)?.result });
  if (kind !== chosenKind()) return;
  update({ rounds: { rows: [...shown, ...results], more: results.length === ROUNDS_AT_ONCE } });
}

async function fetchReplay() {
  const result = route.subject;
  try {
    const replay = await request("replay", { result });
    if (result === route.subject) update({ replay: { ...replay, step: 0, playing: false } });
  } catch (error) {
    if (!refusedAs(error, "no_such_result", "bad_message")) throw error;
    go(route.room ? `r/${route.room}` : "#rounds", true);
    notify(new Refusal({ code: "no_such_result" }).sentence);
  }
}
