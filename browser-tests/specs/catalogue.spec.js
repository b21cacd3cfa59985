/** @file The page and its catalogue agree, also on texts that no other spec gets to see. */

import { readFileSync, readdirSync } from "node:fs";

import { expect, test } from "@playwright/test";

const CLIENT = new URL("../../server/client/", import.meta.url);

const source = readdirSync(CLIENT, { recursive: true })
  .filter((path) => path.endsWith(".js"))
  .map((path) => readFileSync(new URL(path, CLIENT), "utf8"))
  .join("\n");

const keysOf = (part) =>
  Object.keys(JSON.parse(readFileSync(new URL(`../../catalogue/en/${part}.json`, CLIENT))));

test("every text that the page asks for by name is in the catalogue", () => {
  const known = new Set([...keysOf("shared"), ...keysOf("browser")]);
  const asked = [...source.matchAll(/\bt\(\s*"([^"]+)"|\bt\([^"`()]+\? "([^"]+)" : "([^"]+)"/g)].flatMap(
    (match) => match.slice(1).filter(Boolean),
  );
  expect(asked.length).toBeGreaterThan(100);
  expect(asked.filter((key) => !known.has(key))).toEqual([]);
});
