/** @file The games and bots that a group's members have written, and the way to the studio where they do that. */

import { request } from "../net/connection.js";
import { root } from "../route.js";
import { state } from "../state.js";
import { dotted, t } from "../text.js";
import { h, link, noted, section } from "../ui.js";
import { fetched } from "./kept.js";

const shelf = fetched(() => request("get_shelf"));

/** @param {number} everyMs The server does not say when the shelf changes. */
export function fetchShelf(everyMs) {
  return state.info?.scripts && shelf.refresh(Math.floor(performance.now() / everyMs));
}

/** @returns {Wire.ShelfScript[] | undefined} */
export const shelfScripts = () => shelf.value()?.scripts;

export const sharedScripts = () => shelfScripts()?.filter(({ shared, bot }) => shared && !bot) ?? [];

/** @param {Page.Group} group */
export function classGames({ code }) {
  if (!state.info?.scripts) return null;
  const rows = sharedScripts().map(({ script, title, name, seats: [least, most] }) => {
    const path = `?${new URLSearchParams({ script, title, seats: `${least}-${most}` })}`;
    const players = t("home.players", { range: least === most ? least : `${least}–${most}` });
    const open = t(most > 1 ? "home.new_room" : "new.play");
    return h(
      "li",
      noted(title, name, most > 1 ? players : t("home.alone")),
      link(".button.small", path, open, { "aria-label": dotted(open, title) }),
    );
  });
  const studio = h("a.button", { href: new URL(`studio?group=${code}`, root).href }, t("home.studio.link"));
  return rows.length ? section(t("group.games"), h("ul.rows.stack", rows), studio) : studio;
}
