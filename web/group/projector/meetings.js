/** @file Who has played whom in the latest contest, which the snapshot is too small to hold. */

import { request } from "../../net/connection.js";
import { fetched } from "../kept.js";
import { latestContest } from "../state.js";

const known = fetched(() => request("get_meetings"), latestContest);

/** Oldest first. */
export function meetings() {
  return known.value()?.meetings ?? [];
}

/** @param {Page.Contest} contest */
export async function fetchMeetings(contest) {
  const wanted = contest.format === "league" || (contest.programs && !contest.race);
  if (wanted) await known.refresh(contest.roundsPlayed);
}
