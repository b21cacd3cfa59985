/** @file Playing by keyboard alone, in German, and in the dark. */

import { expect, test } from "../rig/fixtures.js";
import { button, expectPile, headline } from "../rig/steps.js";

async function tabTo(page, target) {
  await expect(target).toBeEnabled();
  for (let presses = 0; presses < 40; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`The Tab key never reaches ${target}.`);
}

async function activate(page, target) {
  await tabTo(page, target);
  await page.keyboard.press("Enter");
}

test("the keyboard alone opens a room, reads the rules and plays", async ({ page, server }) => {
  await page.goto(server.url);
  await activate(page, button(page, "Coins"));
  await page.keyboard.press("Escape");
  await expect(button(page, "Coins")).toBeFocused();
  await activate(page, button(page, "Tricks"));
  await tabTo(page, page.getByLabel("Your name"));
  await page.keyboard.type("Ada");
  await activate(page, button(page, "Against bots"));
  await activate(page, button(page.getByRole("dialog"), "Play"));
  await expect(headline(page)).toHaveText("Your turn");

  await activate(page, button(page, "Rules"));
  await expect(page.getByRole("dialog")).toContainText("Twelve cards are dealt");
  await page.keyboard.press("1");
  await page.keyboard.press("Escape");
  await expect(button(page, "Rules")).toBeFocused();

  for (let cards = 4; cards > 0; cards--) {
    await expect(page.locator(".hand button")).toHaveCount(cards);
    await activate(page, page.locator(".hand .playable").first());
    await expect(headline(page)).toBeFocused();
  }
  await activate(page, button(page, "Rematch"));
  await expect(page.getByRole("main")).toContainText("Round 2");
});

test("a digit takes coins, except while it is typed into the chat", async ({ page, server, rig }) => {
  await page.goto(server.url);
  await activate(page, button(page, "Coins"));
  await activate(page, button(page, "Quick match"));
  await expect(headline(page)).toHaveText("Waiting for one more");
  const bo = rig.peer(server);
  await bo.ask("quick", { kind: "coins" });
  await expect(headline(page)).toHaveText("Your turn");
  const pile = await page.locator(".pile .coin").count();

  await tabTo(page, page.getByLabel("Say something"));
  await page.keyboard.type("1");
  await page.keyboard.press("Tab");
  await page.keyboard.type("2");
  await expect(page.getByLabel("Say something")).toHaveValue("12");
  await page.keyboard.press("Escape");
  await page.keyboard.press("7");
  await expect(page.getByRole("alert")).toContainText("Take how many coins (1-3)?");
  await page.keyboard.press("2");
  await expectPile(page, pile - 2);
});

test("language and colours follow the browser until they are switched", async ({ server, device }) => {
  const page = await device({ locale: "de-AT", colorScheme: "dark" });
  const html = page.locator("html");
  await page.goto(`${server.url}r/BBBBBB`);
  await expect(headline(page)).toHaveText("Setz dich dazu.");
  await expect(page.getByRole("alert")).toContainText("Raum");
  await expect(html).toHaveAttribute("lang", "de");
  await expect(html).toHaveCSS("color-scheme", "dark");

  await button(page, "Dunkle Farben").click();
  await button(page, /English/).click();
  await page.reload();
  await expect(headline(page)).toHaveText("Pull up a chair.");
  await expect(html).toHaveAttribute("lang", "en");
  await expect(html).toHaveCSS("color-scheme", "light");
});

test("a browser in a third language gets English", async ({ server, device }) => {
  const page = await device({ locale: "fr-FR" });
  await page.goto(server.url);
  await expect(headline(page)).toHaveText("Pull up a chair.");
});
