/** @file Which view is on the projector. They take turns, but none gives way while it plays a round back. */

import { isPlaying, stopPlayback } from "./playback.js";

/** @import { View } from "./views.js" */

const TURN_MS = 10_000;

let showing = { subject: "", picked: "", first: "", turn: 0, since: 0 };

export const pickedView = () => showing.picked;

/** @param {string} name It stays, until it is picked again. */
export function pick(name) {
  begin({ picked: showing.picked === name ? "" : name });
}

/** @param {Partial<typeof showing>} changes */
function begin(changes) {
  showing = { ...showing, turn: 0, since: performance.now(), ...changes };
  stopPlayback();
}

/**
 * @param {string} subject What the views are about. Another undoes what was picked.
 * @param {View[]} inTurn
 * @param {View[]} offered
 */
export function viewInTurn(subject, inTurn, offered) {
  if (subject !== showing.subject) begin({ subject, picked: "" });
  const picked = offered.filter(({ name }) => name === showing.picked);
  const views = picked.length ? picked : inTurn;
  // A stage begins with its live boards, and the end with the podium.
  const first = views[0]?.name ?? "";
  if (first !== showing.first) begin({ first });
  const lasts = TURN_MS * (views[showing.turn % views.length]?.turns ?? 1);
  if (views.length > 1 && performance.now() - showing.since >= lasts && !isPlaying())
    begin({ turn: showing.turn + 1 });
  return views[showing.turn % views.length];
}
