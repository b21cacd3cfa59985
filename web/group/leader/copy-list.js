/** @file Takes a list to another group that this browser can lead, and opens it there to be saved. */

import { reconnected } from "../../net/connection.js";
import { attempt, refreshing } from "../../net/refusal.js";
import { go, route } from "../../route.js";
import { t } from "../../text.js";
import { answer, h, openDialog } from "../../ui.js";
import { recentGroups, savedGroup } from "../saved.js";
import { fetchGroups, keyedGroups, leadByKey } from "./start.js";
import { fetchList, listName } from "./word-lists.js";
import { editList } from "./word-preview.js";

/** @param {string} title The list's. */
export async function showCopying(title) {
  await refreshing(fetchGroups());
  const led = keyedGroups() ?? recentGroups().filter(({ leader }) => leader);
  const others = led.filter(({ code }) => code !== route.group);
  openDialog(() => [
    t("lead.lists.copy.title"),
    h("p", others.length ? t("lead.lists.copy.how", { name: listName(title) }) : t("lead.lists.copy.none")),
    others.map((group) =>
      answer("", group.title ?? group.code, () => attempt(() => copy(title, group.code))),
    ),
  ]);
}

/**
 * @param {string} title
 * @param {string} code
 */
async function copy(title, code) {
  const entries = await fetchList(title);
  if (!savedGroup(code)?.leader) {
    // The server's key is of use only to a connection that is in no group.
    go("g");
    await reconnected();
    if (!(await leadByKey(code))) return;
  }
  go(`g/${code}#words`);
  editList(title, entries);
}
