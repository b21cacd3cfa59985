/**
 * @file Takes the pictures of the clubs' guide. It is no check, and runs only on request:
 * `PICTURES=1 tests/browser/run club-pictures`, with `pngquant` on PATH.
 */

import { expect, test } from "../rig/fixtures.js";
import { link, secondLeader } from "../rig/group.js";
import { save, shootSection, sideBySide } from "../rig/pictures.js";
import { texts } from "../rig/sources.js";
import { button } from "../rig/steps.js";

const NAMES = "Ada Ben Cleo Deniz Emil Fatima Greta Hugo Ida Jonas Kemal".split(" ");
const CLUBS = { en: ["Chess club", "Winter cup"], de: ["Schach-AG", "Winterpokal"] };

for (const [language, [club, title]] of process.env.PICTURES ? Object.entries(CLUBS) : [])
  test(`the club's pictures in ${language}`, async ({ page: easel, device, rig }) => {
    const say = texts(language);
    const server = await rig.server("--public-url", "http://192.168.1.7:7275");
    const open = (width, height) => device({ locale: language, viewport: { width, height } });
    const [own, projector, ada] = [await open(340, 680), await open(1120, 560), await open(340, 680)];
    await own.goto(`${server.url}g`);
    await own.getByLabel(say["lead.title"]).fill(club);
    await button(own, say["lead.start.create"]).click();
    await expect(own.locator(".lead-tabs")).toBeVisible();
    const code = own.url().slice(-6);
    const leader = await secondLeader(own, server, code);
    await leader.ask("add_members", { names: NAMES });
    await leader.ask("start_contest", { format: "swiss", boards: true, title });
    const enter = async (stage, tables) => {
      for (const table of tables)
        await leader.ask("set_result", {
          stage,
          table,
          result: ["1-0", "0-1", "1-0", "1/2"][(stage + table) % 4],
        });
    };
    for (const stage of [1, 2, 3, 4]) {
      await enter(stage, [1, 2, 3, 4, 5]);
      await leader.ask("next_stage");
    }

    await projector.goto(`${server.url}g/${code}/board`);
    await expect(projector.locator(".pairings")).toBeVisible();
    await projector.waitForFunction(() => [...document.images].every((image) => image.complete));
    save(`guide/${language}-club-projector`, await projector.screenshot());
    await ada.goto(`${server.url}g/${code}`);
    await ada.getByLabel(say["club.find"]).selectOption("Ada");
    await expect(ada.locator(".own-board")).toBeVisible();
    const found = await ada.screenshot();
    await enter(5, [1, 3]);
    await expect(own.locator(".result-entry [aria-pressed=true]")).toHaveCount(2);
    await own.locator(".sheets").evaluate((sheets) => scrollBy(0, sheets.getBoundingClientRect().top - 10));
    save(`guide/${language}-club-phones`, await sideBySide(easel, [await own.screenshot(), found]));

    await enter(5, [2, 4, 5]);
    await ada.setViewportSize({ width: 680, height: 900 });
    await button(ada, say["contest.cross_table"]).press("Enter");
    await expect(ada.locator(".cross td.won").first()).toBeVisible();
    save(`guide/${language}-club-cross`, await shootSection(ada, title, 620));
    await link(ada, say["club.season"]).press("Enter");
    await link(ada, "Ada").press("Enter");
    save(`guide/${language}-club-rating`, await shootSection(ada, "Ada", 620));
  });
