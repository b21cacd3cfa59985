/** @file What a group is for. That decides what the leader's page suggests, and never what she can do. */

import { t } from "../../text.js";
import { choice, h } from "../../ui.js";
import { saveGroup, savedGroup } from "../saved.js";
import { shelfScripts } from "../shelf.js";

/**
 * @typedef {object} Job
 * @property {Page.Step[]} steps
 * @property {string[]} formats Those that are offered unasked, the usual one first.
 * @property {string} guide Its folder below `guide/`.
 */

/** @type {Record<Page.Job, Job>} By their names in the URL, as in `g#club`. */
export const JOBS = {
  lesson: { steps: ["words", "invite", "start"], formats: ["quiz", "race"], guide: "" },
  club: { steps: ["where", "invite", "start"], formats: ["swiss", "league", "knockout"], guide: "clubs/" },
  evening: { steps: ["name", "invite", "start"], formats: ["swiss"], guide: "evening/" },
  programming: { steps: ["invite", "studio", "start"], formats: ["league"], guide: "lesson/" },
};

const NAMES = /** @type {Page.Job[]} */ (Object.keys(JOBS));

/** @param {unknown} name */
export const jobNamed = (name) => NAMES.find((job) => job === name);

/**
 * Only the browser in which it was chosen knows it. Any other goes by what the group has done.
 * @param {Page.Group} group
 * @returns {Page.Job}
 */
export function jobOf({ code, contest, onBoards, word_count }) {
  const chosen = jobNamed(savedGroup(code)?.job);
  if (chosen) return chosen;
  if (contest?.programs || shelfScripts()?.length) return "programming";
  if (contest?.boards || contest?.clock || onBoards.length) return "club";
  return contest && !contest.quiz && !word_count ? "evening" : "lesson";
}

/** @type {(chosen: Page.Job, choose: (job: Page.Job) => unknown) => Page.Child} */
export function jobChoice(chosen, choose) {
  /** @param {Page.Job} job */
  const label = (job) => [h("b.key-line", t(`home.job.${job}`)), h("span", t(`home.job.${job}.why`))];
  return h("div.card-choice", choice(t("lead.job"), { name: "job", values: NAMES, chosen, label }, choose));
}

/** @type {(group: Page.Group, job: Page.Job) => void} */
export function changeJob({ code }, job) {
  const saved = savedGroup(code);
  if (saved) saveGroup({ ...saved, job });
}
