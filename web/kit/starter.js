/** @file The starters, and how one is made the pupil's own. */

import { fetchInTime, loadModule } from "../loading.js";

/** @type {Map<string, string>} By game, as the server has them. */
export const starters = new Map();

/** @param {string[]} kinds */
export async function loadStarters(kinds) {
  /** @param {string} kind */
  const load = async (kind) => {
    const response = await fetchInTime(new URL(`starters/${kind}.py`, import.meta.url));
    if (!response?.ok) throw new Error(`The starter for ${kind} did not come.`);
    return /** @type {const} */ ([kind, await response.text()]);
  };
  for (const [kind, text] of await loadModule(Promise.all(kinds.map(load)))) starters.set(kind, text);
}

/**
 * A JSON string is a Python string too, so nothing that is typed can become code.
 * @param {string} kind
 * @param {{ link: string, name: string, plays: boolean, password: boolean, language: string }} own
 */
export function starter(kind, { link, name, plays, password, language }) {
  const speaks = language === "en" ? "" : `\nparlor.language = ${JSON.stringify(language)}`;
  return (starters.get(kind) ?? "")
    .replace(/^parlor\.play\(.*\r?\n/m, (line) => (plays ? line : ""))
    .replace(/^(parlor\.\w+\(.*)\)/gm, password ? '$1, password="")' : "$&")
    .replace('name="Ada"', () => `name=${JSON.stringify(name)}`)
    .replace(/^LINK = .*/m, () => `LINK = ${JSON.stringify(link)}${speaks}`);
}
