/** @file Sound and vibration come with a turn and a result, and never unasked in a class. */

import { expect, test } from "../rig/fixtures.js";
import { GroupPeer, joinGroup } from "../rig/group.js";
import { button, coinsAgainst, expectPile, headline, take } from "../rig/steps.js";

const soundSwitch = (page) => button(page, "Sound and vibration");

/** How many tones have been started, and how many vibrations. */
const signals = (page) => page.evaluate(() => [window.tones, window.vibrations]);

test.beforeEach(({ page }) =>
  page.addInitScript(() => {
    Object.assign(window, { tones: 0, vibrations: 0 });
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      window.tones++;
      start.call(this, when);
    };
    navigator.vibrate = () => ++window.vibrations > 0;
  }),
);

test("a turn and a win each sound once, and the switch is remembered", async ({ page, server, rig }) => {
  const bo = rig.peer(server);
  await coinsAgainst(page, bo, server.url);
  await expect.poll(() => signals(page)).toEqual([2, 1]);
  await button(page, "Take 3").click();
  await bo.move(take(3));
  await expect.poll(() => signals(page)).toEqual([4, 2]);

  await soundSwitch(page).click();
  await page.reload();
  await expect(soundSwitch(page)).toHaveAttribute("aria-pressed", "false");
  await button(page, "Take 1").click();
  await bo.move(take(1));
  await expectPile(page, 2);
  expect(await signals(page)).toEqual([0, 0]);

  await soundSwitch(page).click();
  await expect.poll(() => signals(page), "a sample").toEqual([2, 1]);
  await button(page, "Take 2").click();
  await expect.poll(() => signals(page)).toEqual([6, 2]);
});

test("a member is silent until they switch the sound on, and loads only what they need", async ({
  page,
  server,
}) => {
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.addInitScript(() => localStorage.setItem("parlor/sound", "on"));
  const leader = new GroupPeer(server);
  const { group } = await leader.ask("create_group");
  await joinGroup(page, `${server.url}g/${group}`, "Ada");
  await expect(headline(page)).toHaveText("Hello, Ada!");
  await leader.ask("start_contest", { format: "race", game: { kind: "hangman" }, rounds: 1 });
  await button(page, "n").click();
  await expect(page.locator(".key.good")).toHaveText(["N"]);
  const files = await page.evaluate(() => performance.getEntries().map((file) => file.encodedBodySize ?? 0));
  const bytes = files.reduce((sum, size) => sum + size);
  expect(bytes, "the first load, as the browser counts it").toBeLessThan(100 * 1024);
  expect(await signals(page)).toEqual([0, 0]);
  expect(asked.filter((url) => /signals\.js|screens\/home\/|catalogue\/de\//.test(url))).toEqual([]);

  await soundSwitch(page).click();
  await expect.poll(() => signals(page)).toEqual([2, 1]);
});
