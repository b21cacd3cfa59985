/** @file What to check if nobody gets in, going by what the server knows of its network. */

import { fetchInfo } from "../../net/connection.js";
import { onLoopback, typed } from "../../route.js";
import { state, update } from "../../state.js";
import { lookUp, t } from "../../text.js";
import { list } from "../../ui.js";
import { hasCompany } from "./members.js";

/** After this long with nobody in, the page says what to check without being asked. */
const PATIENCE_MS = 60_000;

/** The group that is being waited for, and since when. */
let empty = { code: "", since: 0 };

/** @type {Wire.Network | undefined} The server does not say if it was given its address. */
let network;

export async function fetchNetwork() {
  network = (await fetchInfo())?.network ?? network;
  update();
}

/** Why no other device can get in, if that is certain. A page on another device has got in. */
function unreachable() {
  return onLoopback && lookUp(`lead.trouble.${network?.reach}`);
}

/** @param {Page.Group} group */
export function seemsStuck(group) {
  const company = hasCompany(group);
  if (company || group.contest || empty.code !== group.code) empty = { code: group.code, since: Date.now() };
  return !company && (unreachable() || (!network?.visited && Date.now() - empty.since > PATIENCE_MS));
}

/**
 * The likeliest causes first.
 * @param {Page.Group} group
 */
export function advice(group) {
  const systems = network ? [network.system] : ["windows", "macos"];
  const others = [...(network?.urls.slice(1) ?? []), state.info?.local_url ?? ""].filter(Boolean);
  const certain = unreachable();
  const checks = [
    group.locked && t("lead.trouble.locked"),
    t("lead.trouble.same_wifi"),
    network?.vpn && t("lead.trouble.vpn"),
    // Once one device has got through, no firewall is in the way.
    ...(network?.visited ? [] : systems.map((system) => lookUp(`lead.trouble.${system}`))),
    t("lead.trouble.guest"),
    others.length > 0 && t("lead.trouble.others", { addresses: others.map(typed).join(", ") }),
  ];
  return list("ol.rules", certain ? [certain] : checks);
}
