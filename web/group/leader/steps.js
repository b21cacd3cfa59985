/** @file The way to a contest, one step at a time. The URL names the step, as in `#new=invite`. */

import { go, route } from "../../route.js";
import { t } from "../../text.js";
import { h, icon, link, section } from "../../ui.js";
import { join } from "../entering.js";
import { nameForm } from "../join.js";
import { groupPath, nameOf } from "../state.js";
import { isForBoards } from "./contest-plan.js";
import { codeFelt, whoIsIn } from "./invite.js";
import { JOBS, jobOf } from "./job.js";
import { hasCompany } from "./members.js";
import { newContest, placeChoice } from "./new-contest.js";
import { studio } from "./studio.js";
import { words } from "./words.js";

/** @param {Page.Step} step */
const pathOf = (step) => groupPath(step === "start" ? "new" : `new=${step}`);

/** @type {Record<Page.Step, (group: Page.Group, next: string) => Page.Child>} */
const VIEWS = {
  words: (group, next) =>
    words(group, skip(next, t(group.word_count ? "lead.step.words.keep" : "lead.step.words.skip"))),
  where,
  name: ownName,
  invite: (group, next) =>
    h(
      "div.columns-of-two",
      codeFelt(group),
      h("div.stack", whoIsIn(group, true)),
      h("div.wrapping.decision", onward(next)(hasCompany(group))),
    ),
  studio: (group, next) => studio(group, onward(next)),
  start: (group) => {
    const form = h("div.stack", newContest(group));
    if (isForBoards(group)) return form;
    return h("div.columns-of-two", form, h("div.stack.loose.aside-column", codeFelt(group), whoIsIn(group)));
  },
};

/**
 * Those that are done once and for all. Only the leader knows when all are in, or have written enough.
 * @param {Page.Group} group
 * @returns {Partial<Record<Page.Step, boolean>>}
 */
function settled({ contest, word_count, you }) {
  const hasPlayed = Boolean(contest);
  return { words: word_count > 0, where: hasPlayed, name: you !== null || hasPlayed };
}

/** @param {Page.Group} group */
export function steps(group) {
  // Nobody needs a device at real boards.
  const all = JOBS[jobOf(group)].steps.filter((step) => step !== "invite" || !isForBoards(group));
  const done = settled(group);
  const current =
    all.find((step) => (route.page === "new" ? step === route.subject : !done[step])) ?? "start";
  const ticked = { ...done, where: true, invite: hasCompany(group) };
  const items = all.map((step, index) => {
    const mark =
      ticked[step] && step !== current
        ? h("b.done", { role: "img", "aria-label": t("lead.step.done") }, icon("check"))
        : h("b", { "aria-hidden": true }, index + 1);
    const props = { "aria-current": step === current ? "step" : null };
    return h("li", { key: step }, link(".beside", pathOf(step), [mark, t(`lead.step.${step}`)], props));
  });
  const next = pathOf(all[all.indexOf(current) + 1] ?? "start");
  return [
    h("ol.steps", { "aria-label": t("lead.steps") }, items),
    h("div.step.stack.loose", { key: current }, VIEWS[current](group, next)),
  ];
}

/** @type {(next: string) => (isReady: boolean) => Page.Child} It is gold once there is nothing to wait for. */
const onward = (next) => (isReady) =>
  link(".button.large", next, [t("lead.step.next"), icon("next")], { is: { primary: isReady } });

/** @type {(next: string, label: string) => Page.Child} */
const skip = (next, label) => h("p", link(".button.small.quiet", next, label));

/** @type {(group: Page.Group, next: string) => Page.Child} */
function where(group, next) {
  /** @param {boolean} boards */
  const card = (boards) => [
    h("b.key-line", t(`lead.on_boards.${boards}`)),
    h("span", t(`lead.on_boards.${boards}.why`)),
  ];
  return h("div.panel.card-choice", placeChoice(group, card), onward(next)(true));
}

/** @type {(group: Page.Group, next: string) => Page.Child} */
function ownName({ you }, next) {
  return section(
    t("lead.step.name.title"),
    h("p", t("lead.step.name.why")),
    you === null
      ? [
          nameForm(t("name"), async (name) => (await join(name)) && go(next)),
          skip(next, t("lead.step.name.skip")),
        ]
      : [h("p.key-line", t("lead.step.name.is", { name: nameOf(you) })), onward(next)(true)],
  );
}
