/** @file The page's files and texts in the working tree. */

import { existsSync, readFileSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const CLIENT = fileURLToPath(new URL("../../../web/", import.meta.url));
const GAMES = fileURLToPath(new URL("../../../games/src/", import.meta.url));
const CATALOGUE = fileURLToPath(new URL("../../../protocol/catalogue/", import.meta.url));

/** @param {string} extension */
export function sourceFiles(extension) {
  const paths = readdirSync(CLIENT, { recursive: true }).filter((path) => path.endsWith(extension));
  return paths.filter((path) => !path.includes("vendor")).map((path) => CLIENT + path);
}

/**
 * All that a browser can say in a language: the catalogue's texts, and the games'.
 * @param {string} language
 */
export function texts(language) {
  const parts = ["shared", "browser", "leader", "club", "kit", "studio", "replay", "chess"].map(
    (part) => `${CATALOGUE}${language}/${part}.json`,
  );
  const games = readdirSync(GAMES).map((kind) => `${GAMES}${kind}/${language}.json`);
  return Object.assign(
    {},
    ...[...parts, ...games.filter(existsSync)].map((file) => JSON.parse(readFileSync(file))),
  );
}
