/** @file A group on the projector. It only watches, so it has no secret to show and nothing to control. */

import { loadStyle } from "../../loading.js";
import { publicLink, route, typed } from "../../route.js";
import { connecting } from "../../screens/connecting.js";
import { heading } from "../../screens/frame.js";
import { qrCode } from "../../screens/invitation.js";
import { update } from "../../state.js";
import { dateText, dotted, t } from "../../text.js";
import { button, h } from "../../ui.js";
import { ready as clubReady } from "../club/ready.js";
import { contestName, here, memberOf, onProjector, progress, racers, titleOf, waitingFor } from "../state.js";
import { followedOnBoards } from "./boards.js";
import { followTables } from "./live.js";
import { revealAll, revealed } from "./reveal.js";
import { pick, pickedView, viewInTurn } from "./turns.js";
import { contestViews, welcome } from "./views.js";

/** @import { View } from "./views.js" */

export const ready = Promise.all([
  clubReady,
  ...["projector", "board", "podium"].map((name) => loadStyle(`group/projector/${name}.css`)),
]);

const TICK_MS = 500;

/** The contest whose players are in the room. Next week's class gets the code, and not this week's podium. */
let attended = 0;
/** @type {number | null} The latest contest at the last drawing. Programs may play a whole one between two snapshots. */
let latest = null;

setInterval(refresh, TICK_MS);

/** @returns {Page.Screen} */
export function screen() {
  const { group } = here;
  if (!group) return connecting();
  const whole =
    followedOnBoards(group) ??
    group.running ??
    recentContest(group) ??
    group.onBoards[group.onBoards.length - 1];
  const contest = whole && revealed(whole);
  if (whole && !whole.over) attended = whole.number;
  if (!group.closed) latest = group.contest?.number ?? 0;
  followTables(group);

  const ofWelcome = welcome(group);
  const ofContest = contest ? contestViews(group, contest) : [];
  const inTurn = ofContest.length ? ofContest.filter(({ waits }) => !waits) : ofWelcome;
  // What has not been revealed, or is not shown by itself, can be picked all the same.
  const offered = whole ?? group.contest;
  const views = [
    ...(offered && offered !== contest ? contestViews(group, offered) : ofContest),
    ...ofWelcome,
  ];
  // The true end of a contest of programs must not cut a round short.
  const isPlayedBack = whole?.programs && !whole.race;
  const subject = `${group.code} ${whole?.number} ${whole?.boards && whole.stage} ${!isPlayedBack && whole?.over}`;
  const view = viewInTurn(subject, inTurn, views);
  const wait = contest && !contest.over && waitingFor(group);
  const day = contest?.boards ? Date.now() : contest?.started_at;
  const about = contest && dotted(progress(contest), titleOf(group), dateText(day));
  const body = [
    h(
      "header.spread.loose",
      h("div.titles", heading(contest ? contestName(contest) : titleOf(group)), about && h("p", about)),
      wait && h("p.wait.golden", { role: "timer", is: { long: wait.length > 30 } }, wait),
      view && !ofWelcome.includes(view) && corner(group),
    ),
    h("div.view.centred.loose", { key: view?.name }, view?.draw()),
    tabs(views, view, ofWelcome),
  ];
  return { name: "group-board", title: titleOf(group), body };
}

/** It may be the next view's turn. Away from the projector's page, no table is watched. */
export function refresh() {
  if (onProjector() && route.page !== "replay") update();
  else followTables(null);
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
  if (latest === null ? 2 * present > players.length : contest.number > latest) attended = contest.number;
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
 * @param {View[]} views
 * @param {View | undefined} current
 * @param {View[]} ofWelcome These tell nothing of the contest.
 */
function tabs(views, current, ofWelcome) {
  const names = [...new Set(views.map(({ name }) => name))];
  const buttons = names.map((name) => {
    const press = () => {
      pick(name);
      if (name !== ofWelcome[0]?.name) revealAll();
    };
    return button(".small", t(name), press, {
      key: name,
      is: { current: name === current?.name, golden: name === pickedView() },
      "aria-pressed": name === pickedView(),
    });
  });
  return (
    names.length > 1 && h("nav.views.wrapping.centred.tight", { "aria-label": t("projector.views") }, buttons)
  );
}
