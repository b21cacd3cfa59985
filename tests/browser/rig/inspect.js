/** @file Looks a screen over: axe-core in both themes, and nothing too wide or broken in either language. */

import { join } from "node:path";

import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

const LOOKS = [
  { width: 320, height: 568, colorScheme: "light", language: "de", axe: true },
  { width: 390, height: 760, colorScheme: "dark", language: "en", axe: true },
  { width: 1920, height: 1080, colorScheme: "dark", language: "de" },
  { width: 1280, height: 720, colorScheme: "light", language: "en" },
];

const TITLES = "h1, h2, h3, .button, .opens";

/** With a folder in SCREENSHOTS, each look is saved there. */
const { SCREENSHOTS } = process.env;

/**
 * Leaves the page in English.
 * @param {import("@playwright/test").Page} page
 * @param {string} name
 */
export async function inspect(page, name) {
  const html = page.locator("html");
  for (const { width, height, colorScheme, language, axe } of LOOKS) {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme });
    // Not a real click, which an open dialog would keep from the switch.
    await page.evaluate((tag) => document.querySelector(`header [lang=${tag}]`)?.click(), language);
    await expect(html).toHaveAttribute("lang", language);
    await expect(html).toHaveAttribute("data-theme", colorScheme);
    if (SCREENSHOTS)
      await page.screenshot({ path: join(SCREENSHOTS, `${width}-${name}.png`), fullPage: true });
    expect.soft(await page.evaluate(jutting), `${name} at ${width} px`).toEqual([]);
    expect.soft(await page.evaluate(brokenWords, TITLES), `${name} at ${width} px`).toEqual([]);
    if (!axe) continue;
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect.soft(found, `${name}, ${colorScheme}`).toEqual([]);
  }
}

function jutting() {
  return [...document.querySelectorAll("#app *")]
    .filter((element) => {
      const { left, right } = element.getBoundingClientRect();
      return !element.closest(".scrolls > *") && (left < 0 || right > innerWidth + 0.5);
    })
    .map((element) => element.outerHTML.slice(0, 80));
}

/** The words in these elements that run over two lines. */
export function brokenWords(selector) {
  const titles = [...document.querySelectorAll(selector)];
  const texts = titles.flatMap((title) => [...title.childNodes].filter((node) => node instanceof Text));
  return texts.flatMap((text) =>
    [...text.data.matchAll(/\p{L}+/gu)].flatMap(({ 0: word, index }) => {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      return new Set([...range.getClientRects()].map(({ top }) => top)).size > 1 ? [word] : [];
    }),
  );
}
