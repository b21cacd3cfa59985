/** @file Keeps the browser's drafts and the server's alike. Where both have changed, both are kept. */

import { request } from "../net/connection.js";
import { oneLine } from "../net/identity.js";
import { Refusal, refusedAs } from "../net/refusal.js";
import { go, route } from "../route.js";
import { notify, update } from "../state.js";
import { t } from "../text.js";
import * as drafts from "./drafts.js";
import { canSave, isOwn, pathTo, place, shutsOut } from "./place.js";
import { sendSource, wellFormed } from "./sending.js";

const TYPING_MS = 700;
const POLL_MS = 2500;

/** @type {Map<string, string>} By draft: why the server will not take it. */
export const refusals = new Map();

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * One job after another, so that no list is older than a change which this tab has sent.
 * @template Result
 * @param {() => Promise<Result>} job
 */
function inTurn(job) {
  const done = queue.then(job);
  queue = done.catch(() => {}).then(() => update());
  return done;
}

/** @param {Wire.Draft} draft */
function adopt({ draft: id, revision, title, source = "", bot = null, saved_at: savedAt }) {
  drafts.store(`draft:${id}`, { id, revision, title, source, bot, at: Date.parse(savedAt) });
  drafts.store(`sent:${id}`, { saved: revision, known: [revision] });
}

/**
 * Sets what was typed here beside a draft that has changed elsewhere. The editor stays with what was typed.
 * @param {Studio.Draft} ours
 */
export function keepBoth(ours) {
  // Two tabs that find the same conflict make the same copy.
  const copy = drafts.writeDraft({ ...ours, id: ours.revision, title: drafts.copysTitle(ours) });
  if (route.subject === encodeURIComponent(ours.id)) go(pathTo("draft", copy.id), true);
  notify(t("studio.conflict", { title: drafts.titleOf(ours), copy: copy.title }), true);
  return copy;
}

/** @param {Studio.Draft} draft */
async function push({ id, revision, title, source, bot }) {
  const before = drafts.sentOf(id);
  // It is noted first, since the server may take it and the reply be lost.
  const known = [...new Set([...before.known.slice(-30), before.saved ?? revision, revision])];
  if (!refusals.has(id)) drafts.store(`sent:${id}`, { ...before, known });
  const fields = { draft: id, revision, after: known, title: oneLine(wellFormed(title)), bot };
  try {
    await sendSource("save_draft", source, fields).catch((error) => {
      // A name that the server refuses must not keep the program from being saved.
      if (!refusedAs(error, "bad_name")) throw error;
      return sendSource("save_draft", source, { ...fields, title: "" });
    });
    drafts.store(`sent:${id}`, { ...drafts.sentOf(id), saved: revision });
    refusals.delete(id);
  } catch (error) {
    if (refusedAs(error, "draft_changed")) return settle(id);
    if (!(error instanceof Refusal) || refusedAs(error, "offline", "unanswered", "rate_limited")) throw error;
    refusals.set(id, error.sentence);
  }
}

/** @param {string} id The server holds a revision that a `save_draft` did not name. */
async function settle(id) {
  const theirs = await request("get_draft", { draft: id });
  const ours = drafts.draftOf(id);
  // Another tab of this browser may have sent it meanwhile.
  if (!ours || drafts.sentOf(id).known.includes(theirs.revision)) return;
  if (ours.source !== theirs.source) keepBoth(ours);
  adopt(theirs);
}

async function pushAll() {
  for (const { id } of drafts.allDrafts()) {
    const draft = drafts.draftOf(id);
    if (draft && !drafts.isSent(draft)) await push(draft);
  }
}

/** Fetches the shelf, and follows it in each draft that has no change of its own. */
async function pull() {
  const all = drafts.allDrafts();
  const sent = new Map(all.filter(drafts.isSent).map(({ id, revision }) => [id, revision]));
  /** @param {string} id Nothing was typed into it, before or while the server was asked. */
  const untouched = (id) => drafts.draftOf(id)?.revision === sent.get(id);
  /** @type {Wire.Shelf} */
  const shelf = await request("get_shelf").catch((error) => {
    place.shutOut = shutsOut(error);
    throw error;
  });
  place.shelf = shelf;
  const own = shelf.drafts.filter(isOwn);
  for (const id of sent.keys())
    if (untouched(id) && !own.some(({ draft }) => draft === id)) drafts.forgetDraft(id);
  for (const { draft, revision } of own) {
    if (revision === sent.get(draft) || !untouched(draft)) continue;
    const theirs = await request("get_draft", { draft });
    if (untouched(draft)) adopt(theirs);
  }
}

/** @param {() => Promise<unknown>} job If it is refused, the next turn tries again. */
function quietly(job) {
  return inTurn(async () => canSave() && job()).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
  });
}

export const synchronise = () => quietly(() => pushAll().then(pull));

/** @param {string} id */
export function deleteDraft(id) {
  return inTurn(async () => {
    if (drafts.sentOf(id).known.length && !place.shutOut) await request("delete_draft", { draft: id });
    drafts.forgetDraft(id);
  });
}

export function keepSynchronised() {
  let due = 0;
  // A later key does not put it off, so that a steady typist is saved too.
  addEventListener("drafted", () => {
    due ||= setTimeout(() => {
      due = 0;
      quietly(pushAll);
    }, TYPING_MS);
  });
  for (const type of ["entered", "focus", "visibilitychange"]) addEventListener(type, synchronise);
  const poll = async () => {
    await (document.hidden ? quietly(pushAll) : synchronise());
    setTimeout(poll, POLL_MS);
  };
  poll();
}

/** @param {Studio.Draft} draft */
export function savingOf(draft) {
  if (place.shelf && drafts.isSent(draft)) return "saved";
  if (canSave() && !refusals.has(draft.id)) return "sending";
  return drafts.isStored(draft) ? "local" : "nowhere";
}
