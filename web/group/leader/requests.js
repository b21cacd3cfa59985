/** @file Those who wait for the leader to let them in. */

import { send } from "../../net/connection.js";
import { t } from "../../text.js";
import { button, iconButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { memberOf } from "../state.js";

/** @import { Group, Waiting } from "../wire.js" */

/** Enough to tell a class behind one router from a prank. */
const FLOOD_NAMES_SHOWN = 5;

/**
 * @param {"admit" | "turn_away"} type
 * @param {Waiting[]} askers
 */
function answer(type, askers) {
  return send(type, { requests: askers.map(({ request }) => request) });
}

/** @param {Group} group */
export function requests({ waiting = [] }) {
  if (!waiting.length) return null;
  const title = t("lead.waiting", { count: waiting.length });
  const plain = waiting.filter(({ doubt }) => !doubt);
  const flood = waiting.filter(({ doubt }) => doubt === "flood");
  return h(
    "section.requests",
    { "aria-label": title },
    h(
      "div.steering",
      h("h2", { "aria-live": "polite" }, title),
      button(".primary", t("lead.waiting.all"), () => plain.length && answer("admit", plain), {
        "aria-disabled": !plain.length,
      }),
    ),
    h("ul", waiting.filter(({ doubt }) => doubt !== "flood").map(line), flood.length > 0 && floodLine(flood)),
  );
}

/** @param {Waiting} asker */
function line(asker) {
  const { request, name, mark, doubt, member } = asker;
  const known = memberOf(member ?? null);
  const note = doubt ?? (!known ? "new" : known.claimed ? "again" : "listed");
  return h(
    "li",
    { key: request, is: { doubt } },
    h("span.code", mark),
    h("p", h("b", name), h("small", t(`lead.waiting.${note}`))),
    answers(name, [asker]),
  );
}

/** @param {Waiting[]} flood */
function floodLine(flood) {
  const label = t("lead.waiting.flood", { count: flood.length });
  const names = flood.slice(0, FLOOD_NAMES_SHOWN).map(({ name }) => name);
  if (names.length < flood.length) names.push("…");
  return h(
    "li.doubt",
    { key: "flood" },
    h("p", h("b", label), h("small", names.join(", "))),
    answers(label, flood),
  );
}

/**
 * @param {string} name
 * @param {Waiting[]} askers
 */
function answers(name, askers) {
  return [
    iconButton("check", t("lead.waiting.admit", { name }), () => answer("admit", askers)),
    iconButton("close", t("lead.waiting.turn_away", { name }), () => answer("turn_away", askers)),
  ];
}
