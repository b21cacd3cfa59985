/** @file What the snapshot is too small to hold. It is fetched when a screen wants it, and again when it has changed. */

import { sleep } from "../../loading.js";
import { request } from "../../net/connection.js";
import { Refusal, refusedAs } from "../../net/refusal.js";
import { route } from "../../route.js";
import { update } from "../../state.js";
import { here, readContest } from "../state.js";

/** Between two requests, so that a busy contest does not use up the connection's allowance. */
const PAUSE_MS = 250;
const RETRY_MS = 2000;

/**
 * @template Subject, Value
 * @param {(subject: Subject) => Promise<Value>} load
 * @returns {(subject: Subject, stamp: unknown) => Value | null | undefined} Undefined until it is there, and null if
 *   it is refused. While the stamp stays the same, what is known is up to date.
 */
export function onDemand(load) {
  /** @type {{ key?: string, stamp?: unknown, value?: Value | null }} */
  let known = {};
  let busy = false;
  /** @type {(key: string, subject: Subject, stamp: unknown) => Promise<void>} */
  const ask = async (key, subject, stamp) => {
    busy = true;
    try {
      known = { key, stamp, value: await load(subject) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (refusedAs(error, "offline", "unanswered", "rate_limited")) await sleep(RETRY_MS);
      else known = { key, stamp, value: null };
    }
    update();
    await sleep(PAUSE_MS);
    busy = false;
    update();
  };
  return (subject, stamp) => {
    const key = `${route.group} ${subject}`;
    if (!busy && (known.key !== key || known.stamp !== stamp)) ask(key, subject, stamp);
    return known.key === key ? known.value : undefined;
  };
}

const earlier = onDemand(async (contest) => readContest(await request("get_contest", { contest })));
const meetings = onDemand((contest) => request("get_meetings", { contest }));

/**
 * @param {Page.Group} group
 * @param {number} number
 */
export function contestOf(group, number) {
  return [group.contest, ...group.onBoards].find((each) => each?.number === number) ?? earlier(number, group);
}

/**
 * Who has played whom, oldest first.
 * @param {Page.Contest} contest
 */
export function meetingsOf({ number, boards, started_at, roundsPlayed, standings }) {
  // On real boards, any snapshot may come of a correction.
  return meetings(number, boards ? here.group : `${started_at} ${roundsPlayed} ${standings.length}`)
    ?.meetings;
}
