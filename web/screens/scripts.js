/** @file Games that are Python scripts, described as the server describes its own. */

import { state } from "../state.js";
import { gameName, language } from "../text.js";

/** @param {Record<string, string | undefined>} texts */
const inLanguage = (texts) => texts[language] ?? texts[""] ?? Object.values(texts)[0] ?? "";

/**
 * A table game opens with all its seats, since the host can start with fewer.
 * @param {{ script: string, title: string, seats: number[], about?: string, icon?: string | null }} script
 * @returns {Page.Game}
 */
export function scriptGame({ script, title, about = "", icon, seats: [least = 1, most = least] }) {
  const seats = { min_seats: least, max_seats: most, default_seats: most };
  return { kind: "script", ...seats, minutes: most > 2 ? 8 : 3, script, title, about, icon };
}

/** Those that the server offers to everyone, in the page's language. */
export function offeredScripts() {
  return (state.info?.scripts ?? []).map((row) =>
    scriptGame({ ...row, title: inLanguage(row.titles), about: inLanguage(row.about) }),
  );
}

/**
 * The script that a setup names, if it names one.
 * @param {any} setup
 */
export function scriptOf(setup) {
  if (!setup?.script) return undefined;
  return (
    offeredScripts().find(({ script }) => script === setup.script) ?? scriptGame({ seats: [], ...setup })
  );
}

/**
 * What a game is called. A script has a title of its own.
 * @param {{ kind: string, setup?: object | null }} played
 */
export function titleOfGame({ kind, setup }) {
  return scriptOf(setup)?.title || gameName(kind);
}
