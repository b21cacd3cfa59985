/**
 * @file Getting into a group, getting back in, and leaving it.
 *
 * A browser is one member of a group, in however many tabs: scanning the code again opens a new tab, and must
 * not make a second member. The tab that was opened last has the connection.
 */

import { goConnected, reconnect, request } from "../net/connection.js";
import { dropOwnToken, oneLine, ownToken, withOwnToken } from "../net/identity.js";
import { Refusal, attempt, oneAtATime, refusedAs } from "../net/refusal.js";
import { clearRoom } from "../net/room.js";
import { go, route } from "../route.js";
import { notify, update } from "../state.js";
import { listenToTabs, parse, tabStorage, tellTabs } from "../storage.js";
import { t } from "../text.js";
import { forgetGroup, saveGroup, savedGroup } from "./saved.js";
import { here, memberOf, onProjector, readGroup } from "./state.js";
import { forgetTables, noteGroup, receiveAtTable } from "./tables.js";

/** The one with which this connection has entered. */
let token = "";
let enteredAsProjector = false;

// The window that is looked at gets the member. A phone that wakes up may find its own old connection in the way.
document.addEventListener("visibilitychange", () => here.elsewhere && !document.hidden && startAfresh());

// Whoever scans the code again while waiting must not look like two devices that want one name.
listenToTabs(({ asking }) => here.asking && asking === route.group && startAfresh());

/** Puts a new connection into the group that the URL names: as who this browser is there, or else to watch. */
export async function enter() {
  const { group } = route;
  here.connection++;
  forgetTables();
  token = "";
  enteredAsProjector = onProjector();
  if (!group) return;
  // The projector is often the leader's own browser, and must get nothing that only a leader may see.
  const saved = enteredAsProjector ? null : savedGroup(group);
  try {
    if (saved && (await resume(saved))) return;
    here.elsewhere = false;
    await request("watch_group", { group });
    const kept = !enteredAsProjector && parse(tabStorage.get("joining"));
    if (kept?.group === group) await attempt(() => ask(kept));
  } catch (error) {
    if (refusedAs(error, "seat_in_use")) return here.elsewhere || document.hidden ? stayOut() : startAfresh();
    if (!(error instanceof Refusal && refusedAs(error, "no_such_group"))) throw error;
    if (saved) forgetGroup(group, saved.token);
    goHome(saved ? t("group.deleted") : error.sentence);
  }
}

/** Back and Forward can lead from the projector's page to another of the same group. */
export function followRole() {
  if (enteredAsProjector !== onProjector()) startAfresh();
}

export function exit() {
  Object.assign(here, { group: null, elsewhere: false, nextStageAt: null });
  stopAsking();
}

/** @param {Wire.News} news */
export function receive(news) {
  if (news.type === "group") showGroup(readGroup(news));
  // The leader has let this device in, or has passed the lead to it.
  else if (news.type === "entered") keep(news);
  else if (news.type === "removed" && news.group) removed(news.reason);
  else receiveAtTable(news);
}

/**
 * @param {string} title
 * @param {Page.Job} job
 */
export function create(title, job) {
  const fields = { title: oneLine(title).trim() || undefined };
  return enterWith("create_group", fields, { server_full: "too_many_groups" }, job);
}

/**
 * Makes a request that is answered with `entered`, keeps the token, and shows the group.
 * @param {string} type
 * @param {Wire.Fields} fields
 * @param {Record<string, string>} [reworded] Error codes whose usual text does not fit, and those to say instead.
 * @param {Page.Job} [job] Of a new group.
 */
export function enterWith(type, fields, reworded = {}, job) {
  return oneAtATime(async () => {
    const entered = await request(type, fields).catch((error) => {
      const code = reworded[error.code];
      throw code ? new Refusal({ code }) : error;
    });
    keep(entered);
    if (job) saveGroup({ code: entered.group, token, job });
    goConnected(`g/${entered.group}`);
  });
}

/** Voids the leader's token on every other device, and in every spare key. */
export function signOutOthers() {
  return oneAtATime(async () =>
    keep(await withOwnToken(route.group, (token) => request("sign_out_others", { token }))),
  );
}

/**
 * @param {string} name
 * @param {boolean} again Whether this is a member already, on another device.
 */
export function join(name, again = false) {
  const { group } = route;
  return oneAtATime(async () => {
    // Another tab has joined since this one was opened.
    if (!token && savedGroup(group)) return startAfresh();
    const fields = { group, name: oneLine(name).trim() };
    if (here.group?.leader) keep(await request("join_group", fields));
    else await ask({ ...fields, again });
  });
}

/** @param {boolean} undo Whether the name was taken by mistake. */
export function leave(undo) {
  return oneAtATime(async () => {
    const leading = here.group?.leader;
    await request("leave_group", { undo });
    if (leading) return;
    forgetGroup(route.group, token);
    if (undo) startAfresh();
    else goHome();
  });
}

/** Deletes the group for everyone. */
export function erase() {
  // The server sends everyone out before it answers, and by then the page has hung up.
  return oneAtATime(() => request("delete_group").catch((error) => here.group && Promise.reject(error)));
}

/** Enters anew, as whoever this browser has saved, and takes over from any other window. */
export function startAfresh() {
  exit();
  clearRoom();
  reconnect();
}

/**
 * @param {{ token: string, leader?: boolean }} saved
 * @returns {Promise<boolean>} False if its token is void.
 */
async function resume(saved) {
  token = saved.token;
  try {
    // A tab that nobody is looking at does not take the member away from one in use.
    const polite = here.elsewhere || document.hidden;
    await request("resume_group", { group: route.group, token, only_if_offline: polite });
    stopAsking(route.group);
    here.elsewhere = false;
    return true;
  } catch (error) {
    if (!(error instanceof Refusal && refusedAs(error, "bad_token"))) throw error;
    // The reply to `signOutOthers` may have been lost.
    const newer = saved.leader && ownToken(route.group);
    if (newer && newer !== token) {
      keep({ group: route.group, token: newer });
      return resume({ ...saved, token: newer });
    }
    forgetGroup(route.group, token);
    token = "";
    const why = saved.leader ? "group.signed_out" : "group.name_released";
    notify(t(error.details.cause === "kicked" ? "group.kicked" : why), true);
    return false;
  }
}

function stayOut() {
  Object.assign(here, { group: null, elsewhere: true });
  clearRoom();
}

/** @param {{ group: string, token: string }} entered */
function keep(entered) {
  stopAsking(entered.group);
  token = entered.token;
  saveGroup({ code: entered.group, token });
  if (here.group) save(here.group);
}

/** @param {Page.Group} group */
function save({ code, title, leader, you }) {
  if (token && (leader || you !== null)) saveGroup({ code, token, title, leader, name: memberOf(you)?.name });
}

/** @param {Page.Group} group */
function showGroup(group) {
  const wait = group.contest?.next_ms;
  here.group = group;
  here.nextStageAt = typeof wait === "number" ? performance.now() + wait : null;
  here.questionEndsAt = performance.now() + (group.contest?.question?.clock_ms ?? 0);
  // A token that was given up must not come back with a snapshot that was on its way.
  if (savedGroup(group.code)?.token === token) save(group);
  noteGroup(group);
  update();
}

/** @param {string} reason */
function removed(reason) {
  if (reason === "turned_away") {
    notify(t("group.turned_away"), true);
    return startAfresh();
  }
  if (reason === "replaced") {
    // Either another window has taken over, or the token is void. Entering anew tells which.
    stayOut();
    return reconnect();
  }
  forgetGroup(route.group, token);
  goHome(t(reason === "kicked" ? "group.kicked" : "group.deleted"));
}

/** @param {string} [why] */
function goHome(why) {
  go("", true);
  if (why) notify(why, true);
}

/**
 * If it must wait for the leader, the answer comes unasked. The tab keeps it, to ask again on a new connection.
 * @param {{ group: string, name: string, again?: boolean }} fields
 */
async function ask(fields) {
  tabStorage.set("joining", JSON.stringify(fields));
  try {
    keep(await withOwnToken(fields.group, (token) => request("join_group", { ...fields, token })));
  } catch (error) {
    if (!(error instanceof Refusal && refusedAs(error, "needs_approval"))) {
      if (!refusedAs(error, "unanswered")) stopAsking();
      throw error;
    }
    here.asking = { name: fields.name, mark: String(error.details.mark), cause: String(error.details.cause) };
    tellTabs({ asking: fields.group });
    update();
  }
}

/** @param {string} [entered] The group, if the tab is in it now. Until then the leader may have admitted its token. */
function stopAsking(entered) {
  here.asking = null;
  tabStorage.set("joining", null);
  if (entered) dropOwnToken(entered);
}
