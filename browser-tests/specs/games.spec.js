/** @file Each game, played to its end. */

import { expect, test } from "../rig/fixtures.js";
import { button, expectPile, headline, openRoom, playCard, sitDown } from "../rig/steps.js";

test("coins is played to its end against a terminal player", async ({ page, server, rig }) => {
  const options = { "Fewest coins": "11", "Most coins": "11" };
  const code = await openRoom(page, server.url, { game: "Coins", options });
  const bo = rig.terminal(server, "join", code, "--name", "Bo");

  await expect(page).toHaveTitle("▶ Your turn · Coins · Parlor");
  await expectPile(page, 11);
  await button(page, "Take 3").click();
  await expect(page).toHaveTitle("Bo is to move · Coins · Parlor");
  await expect(button(page, "Take 1")).toBeDisabled();
  bo.type("2");
  await expectPile(page, 6);
  await expect(page.locator("#announcer")).toContainText("Bo takes 2 coins. 6 coins left. Your turn");
  await button(page, "Take 3").click();
  bo.type("1");
  await expectPile(page, 2);
  await expect(button(page, "Take 3")).toHaveCount(0);
  await button(page, "Take 2").click();

  await expect(headline(page)).toHaveText("You win!");
  await expect(page.getByRole("main")).toContainText("Ada wins. Bo loses.");
  await expect.poll(() => bo.output).toContain("Ada wins.");
});

test("hangman is played to its end, and the rematch swaps the roles", async ({ page, server, device }) => {
  const code = await openRoom(page, server.url, { game: "Hangman" });
  const bo = await device({ hasTouch: true });
  await sitDown(bo, `${server.url}r/${code}`, "Bo");
  await expect(headline(bo)).toHaveText("Ada is thinking of a word");

  const secret = page.getByLabel("Your secret word");
  await expect(secret).toBeFocused();
  await expect(secret).toHaveCSS("-webkit-text-security", "disc");
  await expect(secret).toHaveAttribute("type", "text");
  await expect(secret).toHaveAttribute("spellcheck", "false");
  for (const help of ["autocomplete", "autocorrect", "autocapitalize"])
    await expect(secret).toHaveAttribute(help, "off");
  await secret.fill("R2D2");
  await secret.press("Enter");
  await expect(page.getByRole("alert")).toContainText("A word may not contain digits.");
  await expect(secret).toHaveValue("R2D2");
  await secret.fill("Größe");
  await secret.press("Enter");

  await button(bo, "e").tap();
  await expect(button(bo, "e: in the word")).toBeDisabled();
  await expect(bo.locator(".word")).toHaveAccessibleName(
    "7 letters: blank, blank, blank, e, blank, blank, e",
  );
  await button(bo, "x").tap();
  await expect(button(bo, "x: not in the word")).toBeDisabled();
  await expect(page.locator(".gallows .drawn")).toHaveCount(1);
  const whole = bo.getByLabel("The whole word");
  await whole.fill("ö");
  await whole.press("Enter");
  await expect(bo.getByRole("alert")).toContainText("“ö” is written “oe”");
  await whole.fill("grosse");
  await whole.press("Enter");
  await expect(bo.getByRole("main")).toContainText("Misses: 3 of 8");
  await expect(whole).toHaveValue("");
  await whole.fill("GRÖSSE");
  await whole.press("Enter");

  await expect(headline(bo)).toHaveText("You win!");
  await expect(headline(page)).toHaveText("You lose.");
  await expect(page.locator(".figures")).toHaveText(/“groesse”\.4 attempts\d+ seconds?\d+ points/);
  await button(page, "Rematch").click();
  await expect(bo.getByRole("main")).toContainText("wants a rematch");
  await button(bo, "Rematch").tap();
  await expect(headline(bo)).toHaveText("Think of a word");
});

test("letters typed in a rush all count, and the last miss completes the gallows", async ({
  page,
  server,
}) => {
  await openRoom(page, server.url, { game: "Hangman", options: { Players: "1", "Misses to lose": "4" } });
  await expect(headline(page)).toHaveText("Your turn");
  await page.keyboard.type("aQxyz");
  await expect(headline(page)).toHaveText("You lose.");
  await expect(page.locator(".word")).toHaveText("banana");
  await expect(page.locator(".gallows .stroke:not(.drawn)")).toHaveCount(0);
});

test("tricks is played to its end, and a spectator sees no hand", async ({ page, server, device }) => {
  const options = { Players: "4", "Bots among them": "3", "The bots’ strength": "hard" };
  const code = await openRoom(page, server.url, { game: "Tricks", options });
  await expect(page.locator(".hand button")).toHaveCount(3);
  const spectator = await device();
  await spectator.goto(`${server.url}r/${code}`);
  await spectator.getByRole("link", { name: "Watch" }).click();
  await expect(headline(spectator)).toHaveText("Ada is to move");
  await expect(spectator.locator(".card")).toHaveCount(0);

  const led = await playCard(page);
  await expect(spectator.getByRole("img", { name: led })).toBeVisible();
  await playCard(page);
  await playCard(page);

  await expect(headline(page)).toHaveText(/You (win|lose)/);
  await expect(spectator.locator(".taken .card")).toHaveCount(12);
  const penalties = await spectator.locator(".penalty").allTextContents();
  expect(penalties.reduce((sum, points) => sum + Number(points), 0)).toBe(4);
  const fewest = Math.min(...penalties);
  await expect(headline(page)).toHaveText(Number(penalties[0]) === fewest ? "You win!" : "You lose.");
});

for (const [reducedMotion, moves] of [
  ["no-preference", true],
  ["reduce", false],
]) {
  test(`a card ${moves ? "flies" : "jumps"} to the trick if the wish for motion is ${reducedMotion}`, async ({
    page,
    server,
  }) => {
    await page.emulateMedia({ reducedMotion });
    await openRoom(page, server.url, { game: "Tricks", options: { "Bots among them": "2" } });
    await page.evaluate(() => {
      const { animate } = Element.prototype;
      window.flown = [];
      Element.prototype.animate = function (...how) {
        window.flown.push(this.ariaLabel);
        return animate.apply(this, how);
      };
    });
    const card = await playCard(page);
    expect((await page.evaluate(() => window.flown)).includes(card)).toBe(moves);
  });
}
