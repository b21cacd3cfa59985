/** @file Fetches what the screens outside a game list. */

import { currentPath, go, onLoopback, route } from "../route.js";
import { notify, state, update } from "../state.js";
import { t } from "../text.js";
import { request } from "./connection.js";
import { refusedAs } from "./refusal.js";
import * as seats from "./saved-seats.js";

const ROUNDS_AT_ONCE = 20;

/** The games on this server. */
export function kinds() {
  return state.info?.games.map(({ kind }) => kind) ?? [];
}

/** The game that the URL picks, as in `#leaderboard=KIND`. */
export function chosenKind() {
  return kinds().find((kind) => kind === route.subject);
}

/** A connection over loopback outlasts a change of Wi-Fi, and the links and QR codes on show do not. */
export async function fetchAddress() {
  if (!onLoopback || !document.querySelector(".qr")) return;
  const { public_url: url } = await request("info");
  if (state.info && url !== state.info.public_url) update({ info: { ...state.info, public_url: url } });
}

export async function findSpareSeats() {
  update({ spareSeats: await seats.spare() });
}

export async function fetchRooms() {
  update({ rooms: (await request("list")).rooms });
}

/** @param {string} kind */
export async function fetchStandings(kind) {
  const { rows } = await request("leaderboard", { kind });
  update({ standings: { ...state.standings, [kind]: rows } });
}

/** Adds the newest rounds to those on show, or the next older ones. */
export async function fetchRounds(older = false) {
  const kind = chosenKind();
  const before = older ? state.rounds?.rows.slice(-1)[0]?.result : null;
  const { results } = await request("results", { kind, limit: ROUNDS_AT_ONCE, before });
  if (kind !== chosenKind()) return;
  const shown = state.rounds?.rows ?? [];
  const fresh = results.filter(({ result }) => !shown.some((row) => row.result === result));
  const more = results.length === ROUNDS_AT_ONCE;
  if (older) update({ rounds: { rows: [...shown, ...fresh], more } });
  // With none in common, rounds may be missing between the two.
  else if (fresh.length === results.length) update({ rounds: { rows: results, more } });
  else update({ rounds: { rows: [...fresh, ...shown], more: state.rounds?.more ?? more } });
}

/** Where a replay leads back to. */
export function pathBeforeReplay() {
  return route.back || (route.place ? currentPath().replace(/#.*/, "") : "#rounds");
}

export async function fetchReplay() {
  if (state.replay) return;
  const result = route.subject;
  try {
    const replay = await request("replay", { result });
    if (result === route.subject && !state.replay)
      update({ replay: { ...replay, result, step: 0, playing: false } });
  } catch (error) {
    if (refusedAs(error, "offline", "unanswered", "rate_limited")) throw error;
    go(pathBeforeReplay(), true);
    notify(t("error.no_such_result"));
  }
}
