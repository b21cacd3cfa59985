/** @file Those who wait for the leader to let them in. */

import { send } from "../../net/connection.js";
import { t } from "../../text.js";
import { button, h, iconButton, noted } from "../../ui.js";
import { memberOf } from "../state.js";

/** Enough to tell a class behind one router from a prank. */
const FLOOD_NAMES_SHOWN = 5;

/** @param {Wire.Waiting[]} askers */
const idsOf = (askers) => ({ requests: askers.map(({ request }) => request) });

/** @param {Page.Group} group */
export function requests({ waiting = [] }) {
  if (!waiting.length) return null;
  const title = t("lead.waiting", { count: waiting.length });
  const plain = waiting.filter(({ doubt }) => !doubt);
  const flood = waiting.filter(({ doubt }) => doubt === "flood");
  return h(
    "section.requests.stack",
    { "aria-label": title },
    h(
      "div.spread",
      h("h2.key-line", { "aria-live": "polite" }, title),
      button(".primary", t("lead.waiting.all"), () => plain.length && send("admit", idsOf(plain)), {
        "aria-disabled": !plain.length,
      }),
    ),
    h(
      "ul.lines.rows.tiled",
      waiting.filter(({ doubt }) => doubt !== "flood").map(line),
      flood.length > 0 && floodLine(flood),
    ),
  );
}

/** @param {Wire.Waiting} asker */
function line(asker) {
  const { request, name, mark, doubt, member } = asker;
  const known = memberOf(member ?? null);
  const note = doubt ?? (!known ? "new" : known.claimed ? "again" : "listed");
  return h(
    "li",
    { key: request, is: { doubt } },
    h("span.code", mark),
    noted(name, t(`lead.waiting.${note}`)),
    answers(name, [asker]),
  );
}

/** @param {Wire.Waiting[]} flood */
function floodLine(flood) {
  const label = t("lead.waiting.flood", { count: flood.length });
  const names = flood.slice(0, FLOOD_NAMES_SHOWN).map(({ name }) => name);
  if (names.length < flood.length) names.push("…");
  return h("li.doubt", { key: "flood" }, noted(label, names.join(", ")), answers(label, flood));
}

/**
 * @param {string} name
 * @param {Wire.Waiting[]} askers
 */
function answers(name, askers) {
  return [
    iconButton("check", t("lead.waiting.admit", { name }), () => send("admit", idsOf(askers))),
    iconButton("close", t("lead.waiting.turn_away", { name }), () => send("turn_away", idsOf(askers))),
  ];
}
