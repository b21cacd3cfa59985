/** @file A group's table: an ordinary round, with the contest around it. */

import { withCode } from "../screens/frame.js";
import { play, rematchButton, reviewButton } from "../screens/play.js";
import { state } from "../state.js";
import { t } from "../text.js";
import { button, h, icon, link, offerFocus } from "../ui.js";
import { between, ownRank, wrongName } from "./member.js";
import { datedName, groupPath, progress, secondsUntil, stoppage, titleOf } from "./state.js";
import { isOver, moments } from "./tables.js";

/**
 * @param {Page.Group} group
 * @param {Wire.Snapshot} room
 */
export function atTable(group, room) {
  const { contest } = group;
  const racing = contest?.race ?? false;
  const values = { round: room.round, rounds: room.rounds ?? room.round };
  // The round itself tells of a pause.
  const outage = !group.paused && stoppage(group);
  const count = group.waiting?.length ?? 0;
  const ofWords = racing && room.kind !== "script";
  const counted = contest?.quiz ? "contest.question_of" : ofWords ? "contest.word_of" : "contest.round_of";
  const above = h(
    "div.table-line.hint.beside.centred.wrapping",
    !room.you && link(".button.small", groupPath(), [icon("back"), t("back")]),
    contest && !racing && !room.practice && h("span", progress(contest)),
    h("span", t(room.practice ? "practice.round" : counted, values)),
    room.practice && link(".button.small", groupPath(), t("practice.stop")),
    count > 0
      ? link(".button.small.primary", groupPath("contest"), t("group.to_lead.waiting", { count }))
      : room.you && group.leader && link(".button.small", groupPath("contest"), t("group.to_lead")),
    contest && between()?.idleNotice(group),
    h("div.stoppage", { role: "status" }, outage && h("p.golden", outage)),
  );
  const side = h(
    "section.panel",
    withCode(h("h2", titleOf(group)), group.code),
    contest && !room.practice && h("p.hint", datedName(contest)),
    room.you && !room.practice && [!racing && ownRank(group), wrongName(group)],
  );
  const exit = isOver(room) ? { label: t("group.to_standings"), go: () => (moments.lingerUntil = 0) } : null;
  const own = exit
    ? [button(".primary", exit.label, exit.go), reviewButton(room)]
    : !(state.hosted && !room.practice) && afterRound(room, racing);
  const actions = room.you ? own : link(".button", groupPath(), t("back"));
  return play(room, { above, side, actions, exit, chatOn: group.chat && room.kind !== "quiz" });
}

/**
 * @param {Wire.Snapshot} room
 * @param {boolean} racing
 */
function afterRound(room, racing) {
  const next = t(racing && room.kind !== "script" ? "group.next_word" : "group.next_round");
  const seconds = moments.nextRound !== null && !room.time_stopped && ` (${secondsUntil(moments.nextRound)})`;
  /** @param {boolean} ready */
  const label = (ready) => [
    ready && room.paused ? t("contest.paused") : ready && !racing ? t("rematch.asked") : next,
    h("span", { "aria-hidden": true }, seconds),
  ];
  return rematchButton(room, label, { mounted: offerFocus });
}
