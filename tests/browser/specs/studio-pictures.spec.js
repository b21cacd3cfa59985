/**
 * @file Takes the manual's pictures of the studio. It is no check, and runs only on request:
 * `PICTURES=1 tests/browser/run studio-pictures`, with `pngquant` on PATH.
 */

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

import { expect, test } from "../rig/fixtures.js";
import { texts } from "../rig/sources.js";
import { button } from "../rig/steps.js";
import { openStudio, startWith, studioGroup } from "../rig/studio.js";

for (const language of process.env.PICTURES ? ["en", "de"] : [])
  test(`the studio's picture in ${language}`, async ({ device, server }) => {
    const say = texts(language);
    const page = await device({ locale: language, viewport: { width: 1100, height: 620 } });
    await openStudio(page, await (await studioGroup(server)).member("Ada"));
    await startWith(page, say["studio.starter.network"]);
    await button(page, say["studio.run"]).click();
    for (const [turn, take] of ["3", "1", "2"].entries())
      await button(page.locator(".screen").nth(turn % 2), take).click();
    await expect(page.locator(".screen").nth(1)).toHaveClass(/asked/);
    await expect(page.locator(".saving")).toHaveText(say["studio.saving.saved"]);
    const input = await page.screenshot({ animations: "disabled" });
    const small = execFileSync("pngquant", ["--nofs", "--strip", "64", "-"], { input });
    writeFileSync(new URL(`../../../docs/pictures/guide/studio-${language}.png`, import.meta.url), small);
  });
