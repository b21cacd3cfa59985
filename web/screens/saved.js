/** @file What this browser can go back to: its games that no tab has open, and its groups. */

import { recentGroups } from "../group/saved.js";
import { carryOn, giveUp } from "../net/seating.js";
import { t } from "../text.js";
import { askFirst, button, h, icon, iconButton, link } from "../ui.js";
import { emblem } from "./rules.js";
import { titleOfGame } from "./scripts.js";

/**
 * @param {Page.Child} picture
 * @param {{ name: string, code: string, note?: string, key?: string }} place
 * @param {Page.Child[]} buttons
 */
function savedRow(picture, { name, code, note, key = code }, ...buttons) {
  const words = h("p", h("b", name), " ", h("span.code", code), note && [h("br"), h("small", note)]);
  return h("li.panel.wrapping", { key }, picture, words, buttons);
}

/** @param {Page.SavedSeat[]} seats */
export function savedGames(seats) {
  const rows = seats.map((seat) =>
    savedRow(
      emblem(seat.kind, seat.setup),
      { name: seat.kind && titleOfGame(seat), code: seat.room, key: seat.token },
      button(".primary", t("saved.carry_on", { name: seat.name }), () => carryOn(seat)),
      iconButton("close", t("saved.forget", { code: seat.room }), () =>
        seat.status === "finished" ? giveUp(seat) : askFirst("forget", () => giveUp(seat)),
      ),
    ),
  );
  return rows.length > 0 && h("ul.saved.rows", { "aria-label": t("saved.title") }, rows);
}

/**
 * @param {{ code: string, title?: string | null, leader?: boolean, note?: string }} group
 * @param {Page.Child} wayIn
 */
export function groupRow({ code, title, leader, note }, wayIn) {
  const picture = h("div.emblem", icon(leader ? "crown" : "people"));
  return savedRow(picture, { name: title ?? t("groups.untitled"), code, note }, wayIn);
}

export function groupRows() {
  return recentGroups().map((group) => {
    const label = group.leader ? t("groups.lead") : t("saved.carry_on", { name: group.name ?? "" });
    return groupRow(group, link(".button.primary", `g/${group.code}`, label));
  });
}
