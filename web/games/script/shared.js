/** @file The form for a room with a script that a link names: `?script=ID`, perhaps with `&title=…&seats=LEAST-MOST`. */

import { request } from "../../net/connection.js";
import { Refusal, attempt } from "../../net/refusal.js";
import { go } from "../../route.js";
import { showNewRoom } from "../../screens/new-room.js";
import { scriptGame, scriptOf } from "../../screens/scripts.js";

export async function followLink() {
  const query = new URLSearchParams(location.search);
  const script = query.get("script");
  if (!script) return;
  go("", true);
  await attempt(async () => {
    const offered = scriptOf({ script });
    if (offered?.title) return showNewRoom(offered, false, true);
    const [, least = 0, most = 0] = /^(\d+)-(\d+)$/.exec(query.get("seats") ?? "")?.map(Number) ?? [];
    const seats = least >= 1 && least <= most && most <= 12 ? [least, most] : await seatsOf(script);
    showNewRoom(scriptGame({ script, title: query.get("title")?.slice(0, 60) ?? "", seats }), false, true);
  });
}

/** @param {string} script No room has no seats, and the refusal says how many this one may have. */
async function seatsOf(script) {
  try {
    await request("create", { game: { kind: "script", script }, seats: 0 });
  } catch (error) {
    if (!(error instanceof Refusal) || error.details.field !== "seats") throw error;
    return [Number(error.details.min), Number(error.details.max)];
  }
  return [];
}
