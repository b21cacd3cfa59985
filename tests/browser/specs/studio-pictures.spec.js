/** @file Takes the picture of the programming class's guide. */

import { expect, test } from "../rig/fixtures.js";
import { LANGUAGES, WIDE, save, shoot } from "../rig/pictures.js";
import { texts } from "../rig/sources.js";
import { button } from "../rig/steps.js";
import { openStudio, startWith, studioGroup } from "../rig/studio.js";

for (const language of LANGUAGES)
  test(`the studio's picture in ${language}`, async ({ device, server }) => {
    const say = texts(language);
    const page = await device({ locale: language, viewport: { width: WIDE[0], height: WIDE[1] } });
    await openStudio(page, await (await studioGroup(server)).member("Ada"));
    await startWith(page, say["studio.starter.network"]);
    await button(page, say["studio.run"]).click();
    for (const [turn, take] of ["3", "1", "2"].entries())
      await button(page.locator(".screen").nth(turn % 2), take).click();
    await expect(page.locator(".screen").nth(1)).toHaveClass(/asked/);
    await expect(page.locator(".saving")).toHaveText(say["studio.saving.saved"]);
    save(`${language}-studio`, await shoot(page));
  });
