/** @file The page at `/g`, which the server opens on a double click: start a group, or go on with one. */

import { request } from "../../net/connection.js";
import { refusedAs } from "../../net/refusal.js";
import { heading } from "../../screens/frame.js";
import { groupRow, groupRows } from "../../screens/saved.js";
import { state, update } from "../../state.js";
import { tabStorage } from "../../storage.js";
import { dateText, t } from "../../text.js";
import { button, field, form, h, link, list } from "../../ui.js";
import { create, enterWith } from "../entering.js";
import { guideLink } from "./links.js";

/** @type {Wire.GroupRow[]} All the server's, for whoever came by the link with its key. */
let groups = [];
let keyWasWrong = false;

/** @returns {Page.Screen} */
export function start() {
  const everyGroup = keyedGroups()?.map(keyedRow);
  const saved = everyGroup ?? groupRows();
  const steps = ["name", "invite", "play"].map((step) => t(`lead.start.step.${step}`));
  const body = [
    h("div.welcome", heading(t("lead.start.title")), h("p", t("lead.start.subtitle"))),
    keyWasWrong && h("p.alert.golden.spread", { role: "alert" }, t("error.bad_token.key")),
    saved.length > 0 && h("ul.saved.rows.groups", { "aria-label": t("groups") }, saved),
    form(
      ".panel",
      ({ title = "" }) => create(title),
      h("h2", t("lead.start.new")),
      list("ol.rules", steps),
      field(t("lead.title"), { name: "title", maxlength: 60, placeholder: t("lead.title.example") }),
      h("button.button.primary", t("lead.start.create")),
      state.info?.durable === false && h("p.hint", t("lead.start.not_durable")),
    ),
    !everyGroup && !saved.length && h("p.hint", t("lead.start.missing")),
    h(
      "p.other-ways.hint.wrapping.centred",
      guideLink(),
      link(".button.small", "", t("lead.start.just_play")),
    ),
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
