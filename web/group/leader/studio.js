/** @file The studio as the leader sees it from her page: how pupils get there, and what they have handed in. */

import { publicLink, typed } from "../../route.js";
import { qrCode } from "../../screens/invitation.js";
import { state } from "../../state.js";
import { t } from "../../text.js";
import { buttons, h, section } from "../../ui.js";
import { sharedScripts, shelfScripts } from "../shelf.js";
import { newTab } from "./links.js";

/** A contest needs two. */
const FEWEST_BOTS = 2;

function tally() {
  const all = shelfScripts() ?? [];
  const [bots, shared] = [all.filter(({ bot }) => bot).length, sharedScripts().length];
  return { bots, waiting: all.length - bots - shared, shared };
}

/**
 * @param {Page.Group} group
 * @param {(isReady: boolean) => Page.Child} [onward] The way to the next step, if this is one.
 */
export function studio(group, onward) {
  if (!state.info?.scripts) return section(t("lead.kit"), workshop(group), onward?.(true));
  const counts = tally();
  const isReady = !counts.waiting && (counts.bots >= FEWEST_BOTS || counts.shared > 0);
  const figures = Object.entries(counts).map(([name, count]) =>
    h("li.inset", h("b", count), " ", t(`lead.shelf.${name}`, { count })),
  );
  const look = onward && isReady ? ".large" : ".primary.large";
  return section(
    t("lead.shelf.title"),
    workshop(group),
    h("ul.tally.wrapping.sharing", figures),
    h("p", t("lead.shelf.why")),
    h(
      "div.wrapping.sharing",
      newTab(`studio?group=${group.code}#shelf`, t("lead.shelf.open"), look),
      onward?.(isReady),
    ),
  );
}

/**
 * Where pupils write a bot: in the studio, or with the kit on a computer of their own.
 * @param {Page.Group} group
 */
export function workshop({ code }) {
  const kit = `kit?g=${code}`;
  const studio = state.info?.scripts && `studio?group=${code}`;
  const path = studio ?? kit;
  return h(
    "div.workshop.beside.wrapping",
    qrCode(publicLink(path)),
    h(
      "div.stack",
      h("p", t(studio ? "lead.studio.why" : "lead.kit.why")),
      h("code", typed(publicLink(path))),
      buttons(
        newTab(path, t("lead.kit"), ".small.quiet"),
        studio && newTab(kit, t("lead.kit.own"), ".small.quiet"),
      ),
    ),
  );
}
