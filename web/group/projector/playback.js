/** @file Programs play too fast to watch, so the projector plays their recent rounds back at a human pace. */

import { sleep } from "../../loading.js";
import { request } from "../../net/connection.js";
import { feltOf } from "../../scene/drawing.js";
import { moment } from "../../screens/replay.js";
import { update } from "../../state.js";
import { t } from "../../text.js";
import { h, upTo } from "../../ui.js";
import { meetingsOf } from "../club/asking.js";
import { here } from "../state.js";

const STEP_MS = 1000;

/** How many steps the last position stays for. */
const LAST_STEPS = 3;

/** @type {typeof import("../../state.js").state.replay} */
let round = null;
let playing = false;

/** @type {Set<string>} */
const shown = new Set();

const meetings = () => (here.group?.contest && meetingsOf(here.group.contest)) ?? [];

/** Starts on the newest round that has not been shown, unless one is playing. */
export async function playOn() {
  const all = meetings().flatMap(({ result }) => result ?? []);
  if (playing || !all.length) return;
  if (all.every((result) => shown.has(result))) shown.clear();
  const result = all.filter((each) => !shown.has(each)).pop() ?? "";
  shown.add(result);
  playing = true;
  try {
    const replay = await request("replay", { result });
    const last = replay.views.length - 1;
    for (let step = 0; step < last + LAST_STEPS; step++) {
      round = { ...replay, result, step: Math.min(step, last), playing };
      update();
      await sleep(STEP_MS);
    }
  } finally {
    playing = false;
  }
}

export function playback() {
  const current = meetings().length > 0 && round;
  if (!current) return h("div.felt.roomy.playback", h("p", t("projector.no_round")));
  // Programs sit in people's seats.
  const { table, verdict, caption } = moment({ ...current, bots: upTo(current.names.length) });
  const stage = h("div.stage", table(verdict || caption, ""));
  return h("section.stack.pane.playback", feltOf(current.kind), h("h2", t("projector.playback")), stage);
}
