/** @file All the server's groups, for whoever came by the link with its key. */

import { request } from "../../net/connection.js";
import { refusedAs } from "../../net/refusal.js";
import { update } from "../../state.js";
import { tabStorage } from "../../storage.js";
import { t } from "../../text.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { savedRow } from "../../ui/lists.js";
import { icon } from "../../ui/pictures.js";
import { enterWith } from "../entering.js";
import { serverKey } from "../saved.js";
import { dayText } from "../state.js";

/** @type {import("../wire.js").GroupRow[] | null} */
let groups = null;
let keyWasWrong = false;

export async function fetchGroups() {
  const key = serverKey();
  if (key === null) return;
  try {
    groups = (await request("list_groups", { key })).groups;
    keyWasWrong = false;
  } catch (error) {
    if (!refusedAs(error, "bad_token", "too_long")) throw error;
    tabStorage.set("key", null);
    groups = null;
    keyWasWrong = true;
  }
  update();
}

export function wrongKey() {
  return keyWasWrong && h("p.alert", { role: "alert" }, t("error.bad_token.key"));
}

/** Null without the key. */
export function allGroupRows() {
  const key = serverKey();
  if (key === null) return null;
  return (groups ?? []).map(({ code, title, members, used_at }) => {
    const name = title ?? t("groups.untitled");
    return savedRow(
      h("div.emblem", icon("crown")),
      { name, code, note: t("lead.start.facts", { count: members, date: dayText(used_at) }) },
      button(".primary", t("lead.start.lead"), () => enterWith("lead_group", { group: code, key }), {
        "aria-label": `${t("lead.start.lead")}: ${name}`,
      }),
    );
  });
}
