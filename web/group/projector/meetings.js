/** @file Who has played whom in the latest contest, which the snapshot is too small to hold. */

import { request } from "../../net/connection.js";
import { update } from "../../state.js";
import { here, isRace, roundsPlayed } from "../state.js";

/** @import { Contest, Meeting } from "../wire.js" */

/** @type {{ code?: string, contest?: number, played?: number, meetings: Meeting[] }} */
let known = { meetings: [] };

function isCurrent() {
  return known.code === here.group?.code && known.contest === here.group?.contest?.number;
}

/** Oldest first. */
export function meetings() {
  return isCurrent() ? known.meetings : [];
}

/** @param {Contest} contest */
export async function fetchMeetings(contest) {
  const code = here.group?.code;
  const played = roundsPlayed(contest);
  const wanted = contest.format === "league" || (contest.programs && !isRace(contest));
  if (!wanted || (isCurrent() && known.played === played)) return;
  known = { ...(await request("get_meetings")), code, played };
  update();
}
