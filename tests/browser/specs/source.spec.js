/** @file What can be read from the page's source: its texts, its imports, and what it needs of a browser. */

import { readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

import { expect, test } from "@playwright/test";

import { tooNewInScripts, tooNewInStyles } from "../rig/compatibility.js";
import { sourceFiles, texts } from "../rig/sources.js";

/** An older browser ignores these, and loses only a little polish. */
const OPTIONAL_STYLES = [
  /^(-webkit-|accent-color|color-scheme|cursor|forced-color-adjust|overscroll-behavior|user-select)/,
  /^(:focus-visible|overflow-x: clip|@page)$/,
  // Safari 15.0 knows these in grids, though not in flex boxes.
  /^(align|justify)-\w+: (start|end)$/,
];

test("every text that the page asks for by name is in the catalogue", () => {
  const source = sourceFiles(".js")
    .map((path) => readFileSync(path, "utf8"))
    .join("\n");
  const known = new Set(Object.keys(texts("en")));
  const asked = [...source.matchAll(/\bt\(\s*"([^"]+)"|\bt\([^"`()]+\? "([^"]+)" : "([^"]+)"/g)].flatMap(
    (match) => match.slice(1).filter(Boolean),
  );
  expect(asked.length).toBeGreaterThan(100);
  expect(asked.filter((key) => !known.has(key))).toEqual([]);
});

test("only a game's own drawing names it", () => {
  const kinds = Object.keys(texts("en")).flatMap((key) => /^game\.(\w+)$/.exec(key)?.[1] ?? []);
  expect(kinds).toContain("hangman");
  // A script is not one game, but any number of them.
  const named = kinds.filter((kind) => !["unknown", "script"].includes(kind));
  const naming = new RegExp(`["'\`./](${named.join("|")})\\b`);
  const shared = [".js", ".css"].flatMap(sourceFiles).filter((path) => !path.includes("/web/games/"));
  // A group's lists, progress and practice are built on the quiz.
  const read = (path) =>
    readFileSync(path, "utf8").replace(path.includes("/web/group/") ? /quiz/g : /^$/, "");
  expect(shared.filter((path) => naming.test(read(path)))).toEqual([]);
});

test("every script that animates asks whether motion is wanted", () => {
  const sources = sourceFiles(".js").map((path) => [basename(path), readFileSync(path, "utf8")]);
  const moving = sources.filter(([, source]) => /\.animate\(|"smooth"/.test(source));
  expect(moving.length).toBeGreaterThan(1);
  const heedless = moving.filter(([, source]) => !source.includes("prefers-reduced-motion"));
  expect(heedless.map(([name]) => name)).toEqual([]);
});

test("no modules import each other in a circle", () => {
  const importsOf = (path) =>
    [...readFileSync(path, "utf8").matchAll(/^(?:import|export|\}) [^;]*?from "(\.[^"]+)";/gm)].map(
      ([, name]) => join(dirname(path), name),
    );
  const cleared = new Set();
  const visit = (path, chain) => {
    if (chain.includes(path)) throw new Error([...chain, path].map((each) => basename(each)).join(" → "));
    if (!cleared.has(path)) for (const next of importsOf(path)) visit(next, [...chain, path]);
    cleared.add(path);
  };
  for (const path of sourceFiles(".js")) visit(path, []);
  expect([...cleared].flatMap(importsOf).length).toBeGreaterThan(100);
});

test("the scripts use nothing that the oldest browsers lack", () => {
  const sample = test.info().outputPath("sample.js");
  writeFileSync(sample, `[1].at(0); new BroadcastChannel(""); document.createElement("dialog").showModal();`);
  expect(tooNewInScripts([sample])).toEqual(["Array.at", "BroadcastChannel", "HTMLDialogElement.showModal"]);
  expect(tooNewInScripts(sourceFiles(".js"))).toEqual([]);
});

test("the style sheets need nothing that the oldest browsers lack", () => {
  const sample = "@container (width: 0) { a:has(b) { height: 1dvh; color: color-mix(in srgb, red, blue) } }";
  expect(tooNewInStyles(sample)).toEqual([":has", "@container", "color-mix()", "dvh"]);
  const used = sourceFiles(".css").flatMap((path) => tooNewInStyles(readFileSync(path, "utf8")));
  expect(used.filter((feature) => !OPTIONAL_STYLES.some((optional) => optional.test(feature)))).toEqual([]);
});
