/** @file A group's table: an ordinary round, with the contest around it. */

import { send } from "../net/connection.js";
import { withCode } from "../screens/frame.js";
import { play } from "../screens/play.js";
import { t } from "../text.js";
import { button, link } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { offerFocus } from "../ui/focus.js";
import { icon } from "../ui/pictures.js";
import { ownRank, wrongName } from "./member.js";
import { datedName, groupPath, isRace, progress, secondsUntil, stoppage, titleOf } from "./state.js";
import { isOver, moments, stopLingering } from "./tables.js";

/** @import { Snapshot } from "../wire.js" */
/** @import { Group } from "./wire.js" */

/**
 * @param {Group} group
 * @param {Snapshot} room
 */
export function atTable(group, room) {
  const { contest } = group;
  const racing = contest !== null && isRace(contest);
  const values = { round: room.round, rounds: room.rounds ?? room.round };
  // The round itself tells of a pause.
  const outage = !group.paused && stoppage(group);
  const count = group.waiting?.length ?? 0;
  const above = h(
    "div.table-line",
    !room.you && link(".button.small", groupPath(), [icon("back"), t("back")]),
    contest && !racing && h("span", progress(contest)),
    h("span", t(racing ? "contest.word_of" : "contest.round_of", values)),
    count > 0
      ? link(".button.small.primary", groupPath("contest"), t("group.to_lead.waiting", { count }))
      : room.you && group.leader && link(".button.small", groupPath("contest"), t("group.to_lead")),
    h("div.stoppage", { role: "status" }, outage && h("p", outage)),
  );
  const side = h(
    "section.panel",
    withCode(h("h2", titleOf(group)), group.code),
    contest && h("p.hint", datedName(contest)),
    room.you && [contest && !racing && ownRank(group, contest), wrongName(group)],
  );
  const actions = room.you ? afterRound(room, racing) : link(".button", groupPath(), t("back"));
  return play(room, {
    above,
    side,
    actions,
    chatOn: group.chat,
  });
}

/**
 * @param {Snapshot} room
 * @param {boolean} racing
 */
function afterRound(room, racing) {
  if (isOver(room)) return button(".primary", t("group.to_standings"), stopLingering);
  const ready = Boolean(room.you && room.seats[room.you - 1]?.rematch);
  const next = t(racing ? "group.next_word" : "group.next_round");
  const label = ready && room.paused ? t("contest.paused") : ready && !racing ? t("rematch.asked") : next;
  const seconds = moments.nextRound !== null && !room.time_stopped && ` (${secondsUntil(moments.nextRound)})`;
  return button(
    ".primary",
    [label, h("span", { "aria-hidden": true }, seconds)],
    () => ready || send("rematch"),
    {
      "aria-disabled": ready,
      mounted: offerFocus,
    },
  );
}
