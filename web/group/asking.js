/** @file A request to join that waits for the leader. The tab keeps it, so as to ask again on a new connection. */

import { request } from "../net/connection.js";
import { dropOwnToken, withOwnToken } from "../net/identity.js";
import { Refusal, refusedAs } from "../net/refusal.js";
import { update } from "../state.js";
import { parse, tabStorage, tellTabs } from "../storage.js";
import { here } from "./state.js";

/** @import { Entered, Joining } from "./wire.js" */

/**
 * @param {Joining} fields
 * @returns {Promise<Entered | null>} Null if it waits. Then the answer comes unasked.
 */
export async function askToJoin(fields) {
  tabStorage.set("joining", JSON.stringify(fields));
  try {
    return await withOwnToken(fields.group, (token) => request("join_group", { ...fields, token }));
  } catch (error) {
    if (!(error instanceof Refusal && refusedAs(error, "needs_approval"))) {
      if (!refusedAs(error, "unanswered")) stopAsking();
      throw error;
    }
    here.asking = { name: fields.name, mark: String(error.details.mark), cause: String(error.details.cause) };
    tellTabs({ asking: fields.group });
    update();
    return null;
  }
}

/**
 * @param {string} group
 * @returns {Joining | null}
 */
export function keptRequest(group) {
  const fields = parse(tabStorage.get("joining"));
  return fields?.group === group ? fields : null;
}

/** @param {string} [entered] The group, if the tab is in it now. Until then the leader may have admitted its token. */
export function stopAsking(entered) {
  here.asking = null;
  tabStorage.set("joining", null);
  if (entered) dropOwnToken(entered);
}
