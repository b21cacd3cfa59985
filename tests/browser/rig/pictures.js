/** @file Takes and saves the pictures of the guides. Their specs are no checks, and run only on request. */

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

import { region } from "./group.js";
import { texts } from "./sources.js";
import { button } from "./steps.js";

/** `PICTURES=1 tests/browser/run pictures` takes them all, with `pngquant` on PATH and a font for emoji. */
export const LANGUAGES = process.env.PICTURES ? ["en", "de"] : [];

/** The README shows one picture of each job at this size. */
export const WIDE = [1120, 630];

/** A server with an address that looks like a school's, and devices in that language. */
export async function setUp(rig, device, language) {
  const server = await rig.server("--public-url", "http://192.168.1.7:7275");
  const say = texts(language);
  const open = (width, height) => device({ locale: language, viewport: { width, height } });
  const startGroup = async (page, job, title) => {
    await page.goto(`${server.url}g#${job}`);
    await page.getByLabel(say["lead.title"]).fill(title);
    await button(page, say["lead.start.create"]).click();
    await page.locator(".lead-tabs").waitFor();
    return page.url().slice(-6);
  };
  return { server, say, open, startGroup };
}

export async function shoot(page) {
  await page.mouse.move(0, 0);
  await page.waitForFunction(() => [...document.images].every((image) => image.complete));
  return page.screenshot({ animations: "disabled" });
}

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
