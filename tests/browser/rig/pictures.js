/** @file Takes and saves the pictures of the guides. */

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

import { region } from "./group.js";

/** The top of a section. */
export async function shootSection(page, name, most) {
  const { x, y, width, height } = await region(page, name).boundingBox();
  const top = y + (await page.evaluate(() => scrollY));
  const clip = { x: x - 8, y: top - 8, width: width + 16, height: Math.min(height + 20, most) };
  return page.screenshot({ clip, fullPage: true });
}

export function save(name, png) {
  const small = execFileSync("pngquant", ["--nofs", "--strip", "64", "-"], { input: png });
  writeFileSync(new URL(`../../../docs/playing/pictures/${name}.png`, import.meta.url), small);
}

/** @param {Buffer[]} shots */
export async function sideBySide(page, shots) {
  const images = shots.map((png) => `<img src="data:image/png;base64,${png.toString("base64")}">`);
  await page.setContent(`<div style="display: flex; gap: 14px; width: max-content">${images.join("")}</div>`);
  return page.locator("div").screenshot();
}
