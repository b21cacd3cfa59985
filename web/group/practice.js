/** @file A member's table for practice, which lasts as long as the URL names it. */

import { request } from "../net/connection.js";
import { Refusal, refusedAs } from "../net/refusal.js";
import { clearRoom } from "../net/room.js";
import { go, route } from "../route.js";
import { notify, state } from "../state.js";
import { groupPath, here } from "./state.js";

/** The connection that has asked for a table. The table ends with it, so the next one asks again. */
let askedOn = 0;

export async function followPractice() {
  if (route.page !== "practice") {
    askedOn = 0;
    if (!state.room?.practice) return;
    clearRoom();
    return request("leave");
  }
  if (askedOn === here.connection) return;
  askedOn = here.connection;
  try {
    await request("practise");
  } catch (error) {
    if (!(error instanceof Refusal) || refusedAs(error, "offline", "unanswered")) throw error;
    if (route.page === "practice") go(groupPath(), true);
    notify(error.sentence);
  }
}
