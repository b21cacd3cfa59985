/** @file The page's files and texts in the working tree. */

import { existsSync, readFileSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const CLIENT = fileURLToPath(new URL("../../../web/", import.meta.url));
const CATALOGUE = fileURLToPath(new URL("../../../protocol/catalogue/", import.meta.url));

/** @param {string} extension */
export function sourceFiles(extension) {
  const paths = readdirSync(CLIENT, { recursive: true }).filter((path) => path.endsWith(extension));
  return paths.map((path) => CLIENT + path);
}

/** The parts of the catalogue that a browser may load. */
export function browserParts() {
  const parts = new Set(readdirSync(`${CATALOGUE}en`).map((name) => name.replace(/\.json$/, "")));
  return [...parts].filter((part) => part !== "terminal");
}

/**
 * The texts of a part of the catalogue: its file, and the files in its folder.
 * @param {string} part Such as `en/shared`.
 */
export function texts(part) {
  const path = CATALOGUE + part;
  const files = existsSync(path) ? readdirSync(path).map((name) => `${path}/${name}`) : [];
  const contents = [`${path}.json`, ...files]
    .filter(existsSync)
    .map((file) => JSON.parse(readFileSync(file)));
  return Object.assign({}, ...contents);
}
