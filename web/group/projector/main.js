/** @file A group on the projector. It only watches, so it has no secret to show and nothing to control. */

import { loadStyle } from "../../loading.js";
import { publicLink, typed } from "../../route.js";
import { connecting } from "../../screens/connecting.js";
import { heading } from "../../screens/frame.js";
import { qrCode } from "../../screens/invitation.js";
import { update } from "../../state.js";
import { dateText, dotted, t } from "../../text.js";
import { button, h } from "../../ui.js";
import { ready as clubReady } from "../club/ready.js";
import { contestName, here, memberOf, progress, racers, titleOf, waitingFor } from "../state.js";
import { followedOnBoards } from "./boards.js";
import { playOn } from "./playback.js";
import { contestViews, welcome } from "./views.js";

/** @import { View } from "./views.js" */

export const ready = Promise.all([clubReady, loadStyle("group/projector/projector.css")]);

const TURN_MS = 10_000;

/** What the views are about, since when, and which one was picked to stay. */
let showing = { subject: "", since: 0, picked: "" };

/** The contest whose players are in the room. Next week's class gets the code, and not this week's podium. */
let attended = 0;
let justOpened = true;

/** @returns {Page.Screen} */
export function screen() {
  const { group } = here;
  if (!group) return connecting();
  const contest =
    followedOnBoards(group) ??
    group.running ??
    recentContest(group) ??
    group.onBoards[group.onBoards.length - 1];
  justOpened &&= Boolean(group.closed);
  const subject = contest ? `${contest.number} ${contest.over}${contest.boards ? contest.stage : ""}` : "";
  if (subject !== showing.subject) showing = { subject, since: performance.now(), picked: "" };

  const subjectOfViews = contest ?? group.contest;
  const ofContest = subjectOfViews ? contestViews(group, subjectOfViews) : [];
  const ofWelcome = welcome(group);
  const views = [...ofContest, ...ofWelcome];
  const inTurn = contest && ofContest.length ? ofContest.filter(({ waits }) => !waits) : ofWelcome;
  const picked = views.filter(({ name }) => name === showing.picked);
  const turns = picked.length ? picked : inTurn;
  const view = turns[Math.floor((performance.now() - showing.since) / TURN_MS) % turns.length];
  const wait = waitingFor(group);
  const day = contest?.boards ? Date.now() : contest?.started_at;
  const about = contest && dotted(titleOf(group), dateText(day), progress(contest));
  const body = [
    h(
      "header.spread.loose",
      h("div", heading(contest ? contestName(contest) : titleOf(group)), about && h("p", about)),
      wait && h("p.wait.golden", { role: "timer" }, wait),
      view && !ofWelcome.includes(view) && corner(group),
    ),
    h("div.view.centred.loose", { key: view?.name }, view?.draw()),
    tabs(views, view),
  ];
  return { name: "group-board", title: titleOf(group), body };
}

export async function refresh() {
  const contest = here.group?.contest;
  // It may be the next view's turn.
  update();
  if (contest?.programs && !contest.race) await playOn();
}

/**
 * The finished contest, if it ended before those who are here now.
 * @param {Page.Group} group
 */
function recentContest(group) {
  const { contest } = group;
  if (!contest || contest.noResult) return null;
  const players = contest.race ? racers(contest) : contest.standings.filter(({ rank }) => rank !== null);
  const present = players.filter(({ member }) => memberOf(member)?.online).length;
  if (showing.subject === `${contest.number} false` || (justOpened && 2 * present > players.length))
    attended = contest.number;
  if (!contest.programs && !group.people.some(({ online }) => online)) attended = 0;
  return attended === contest.number ? contest : null;
}

/**
 * For latecomers.
 * @param {Page.Group} group
 */
function corner({ code }) {
  return h(
    "div.corner.beside",
    h("p.noted", h("span", typed(publicLink(""))), h("b.code", code)),
    qrCode(publicLink(`g/${code}`)),
  );
}

/**
 * A view that is picked stays, until it is picked again.
 * @param {View[]} views
 * @param {View | undefined} current
 */
function tabs(views, current) {
  const names = [...new Set(views.map(({ name }) => name))];
  const buttons = names.map((name) => {
    const picked = showing.picked === name ? "" : name;
    const pick = () => (showing = { ...showing, since: performance.now(), picked });
    return button(".small", t(name), pick, {
      key: name,
      is: { current: name === current?.name, golden: name === showing.picked },
      "aria-pressed": name === showing.picked,
    });
  });
  return (
    names.length > 1 && h("nav.views.wrapping.centred.tight", { "aria-label": t("projector.views") }, buttons)
  );
}
