/** @file What a new program begins as: a starter, a copy of a game that comes with Parlor, or a bot. */

import { fetchInTime } from "../loading.js";
import { request } from "../net/connection.js";
import { Refusal } from "../net/refusal.js";
import { state } from "../state.js";
import { gameName, language, t } from "../text.js";

/** @typedef {{ title: string, about?: string, icon?: string | null, bot?: string, source(): Promise<string> }} Starter */

const OWN = { keyboard: "⌨️", network: "📱", word: "🔤", grid: "⭕", empty: "📄" };

/** @param {string} path Relative to this folder. */
async function fetchText(path) {
  const response = await fetchInTime(new URL(path, import.meta.url));
  if (!response?.ok) throw new Refusal({ code: "offline" });
  return response.text();
}

/** @returns {Starter[]} */
export function gameStarters() {
  return Object.entries(OWN).map(([name, icon]) => ({
    title: t(`studio.starter.${name}`),
    about: t(`studio.starter.${name}.about`),
    icon,
    source: () =>
      fetchText(`starters/${language}/${name}.py`).catch(() => fetchText(`starters/en/${name}.py`)),
  }));
}

/** @returns {Starter[]} */
export function shippedStarters() {
  /** @param {Record<string, string | undefined>} texts */
  const said = (texts) => texts[language] ?? texts[""] ?? "";
  const shipped = state.info?.scripts?.filter((script) => script.shipped) ?? [];
  return shipped.map(({ script, titles, about, icon, name }) => ({
    title: said(titles) || name,
    about: said(about).split("\n")[0],
    icon,
    // The header's titles would hide the name that the copy is given.
    source: async () => (await request("get_script", { script })).source.replace(/^# title\b.*\n/gm, ""),
  }));
}

export const botGames = () =>
  state.info?.games.map(({ kind }) => kind).filter((kind) => kind !== "script") ?? [];

/** @returns {Starter[]} The kit's, less what connects to a server. */
export function botStarters() {
  return botGames().map((bot) => ({
    title: t("studio.bot_for", { game: gameName(bot) }),
    bot,
    async source() {
      const own = (await fetchText(`../kit/starters/${bot}.py`))
        .replace(/^(import parlor|LINK = .*|parlor\.\w+\(.*)\n+/gm, "")
        .replace(": parlor.Game) -> object", ")");
      return `# bot: ${bot}\n${own.trim()}\n`;
    },
  }));
}
