/** @file The page at `/g`, which the server opens on a double click: start a group, or go on with one. */

import { request } from "../../net/connection.js";
import { refusedAs } from "../../net/refusal.js";
import { route } from "../../route.js";
import { heading } from "../../screens/frame.js";
import { groupRow, groupRows } from "../../screens/saved.js";
import { state, update } from "../../state.js";
import { tabStorage } from "../../storage.js";
import { dateText, t } from "../../text.js";
import { button, field, folded, form, h, link } from "../../ui.js";
import { create, enterWith } from "../entering.js";
import { jobChoice, jobNamed } from "./job.js";
import { guideLink } from "./links.js";

/** @type {Wire.GroupRow[]} All the server's, for whoever came by the link with its key. */
let groups = [];
let keyWasWrong = false;

/** @type {Page.Job} Unless the URL names one. */
let picked = "lesson";

/** @returns {Page.Screen} */
export function start() {
  const everyGroup = keyedGroups()?.map(keyedRow);
  const saved = everyGroup ?? groupRows();
  const named = jobNamed(route.page);
  const job = named ?? picked;
  const earlier = saved.length > 0 && h("ul.saved.rows.groups", { "aria-label": t("groups") }, saved);
  const body = [
    h(
      "div.start-title",
      heading(t(named ? `home.job.${named}` : "lead.start.title")),
      named && h("p", t(`home.job.${named}.why`)),
    ),
    keyWasWrong && h("p.alert.golden.spread", { role: "alert" }, t("error.bad_token.key")),
    !named && earlier,
    form(
      ".panel",
      ({ title = "" }) => create(title, job),
      h("h2", t("lead.start.new")),
      !named && jobChoice(job, (other) => (picked = other)),
      field(t("lead.title"), { name: "title", maxlength: 60, placeholder: t(`lead.title.example.${job}`) }),
      h("button.button.large", { is: { primary: named || !earlier } }, t("lead.start.create")),
      h("p.hint", t("lead.start.then"), state.info?.durable === false && ` ${t("lead.start.not_durable")}`),
    ),
    named && earlier,
    h(
      "p.other-ways.hint.wrapping.centred",
      guideLink(job),
      !named && link(".button.small", "", t("lead.start.just_play")),
    ),
    !everyGroup && !earlier && folded(t("lead.start.earlier"), h("p", t("lead.start.missing"))),
  ];
  return { name: "group-start.medium", title: t("groups.start"), body };
}

/** Null without the server's key. */
export function keyedGroups() {
  return tabStorage.get("key") === null ? null : groups;
}

/** @param {string} group */
export function leadByKey(group) {
  return enterWith("lead_group", { group, key: tabStorage.get("key") });
}

export async function fetchGroups() {
  const key = tabStorage.get("key");
  if (key === null) return;
  try {
    groups = (await request("list_groups", { key })).groups;
    keyWasWrong = false;
  } catch (error) {
    if (!refusedAs(error, "bad_token", "too_long")) throw error;
    tabStorage.set("key", null);
    groups = [];
    keyWasWrong = true;
  }
  update();
}

/** @param {Wire.GroupRow} group */
function keyedRow({ code, title, members, used_at }) {
  const note = t("lead.start.facts", { count: members, date: dateText(used_at) });
  const lead = () => leadByKey(code);
  const label = { "aria-label": `${t("lead.start.lead")}: ${title ?? t("groups.untitled")}` };
  return groupRow({ code, title, note, leader: true }, button(".primary", t("lead.start.lead"), lead, label));
}
