/** @file Coins and tricks, played to their ends. */

import { expect, test } from "../rig/fixtures.js";
import { button, expectPile, headline, openRoom, playCard, take } from "../rig/steps.js";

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
  await expect(page.locator("#announcer")).toContainText("Bo takes 2 coins. 6 coins are left. Your turn");
  await button(page, "Take 3").click();
  bo.type("1");
  await expectPile(page, 2);
  await expect(button(page, "Take 3")).toBeDisabled();
  await button(page, "Take 2").click();

  await expect(headline(page)).toHaveText("You win!");
  await expect(page.getByRole("main")).toContainText("Ada wins. Bo loses.");
  await expect.poll(() => bo.output).toContain("Ada wins.");
});

test("the form's options reach the game: up to five coins, and the last one loses", async ({
  page,
  server,
  rig,
}) => {
  const options = { "Most coins": "10", "Coins in one move, at most": "5", "The last coin": "loses" };
  const room = await openRoom(page, server.url, { game: "Coins", options });
  const bo = rig.peer(server);
  await bo.ask("join", { room, name: "Bo" });
  await expect(page.locator(".felt")).toContainText("the last one loses");
  await expect(page.locator(".room-bar")).toContainText("10 coins · up to 5 a move · The last coin loses");
  await button(page, "Rules").click();
  await expect(page.getByRole("dialog")).toContainText(/from 1 to 5.*last coin loses/);
  await page.keyboard.press("Escape");
  await button(page, "Take 5").click();
  await bo.move(take(4));
  await expect(button(page, "Take 1")).toBeEnabled();
  await expect(button(page, "Take 2")).toBeDisabled();
  await button(page, "Take 1").click();
  await expect(headline(page)).toHaveText("You lose.");
});

test("tricks is played to its end, and a spectator sees no hand", async ({ page, server, device }) => {
  const options = { Players: "4", "Bots among them": "3", "The bots’ strength": "medium" };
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
  const penalties = await spectator.locator(".place .score").allTextContents();
  expect(penalties.reduce((sum, points) => sum + Number(points), 0)).toBe(4);
  const fewest = Math.min(...penalties);
  await expect(headline(page)).toHaveText(Number(penalties[0]) === fewest ? "You win!" : "You lose.");
  for (const [index, own] of penalties.entries()) {
    const place = 1 + penalties.filter((other) => other < own).length;
    await expect(page.locator(".plaques li").nth(index)).toContainText(`place ${place}`);
  }
});

test("who took a trick, and with which cards, is on show until the next one is complete", async ({
  page,
  server,
}) => {
  await openRoom(page, server.url, {
    game: "Tricks",
    options: { "Bots among them": "2", "Bots move at once": "on" },
  });
  const card = await playCard(page);
  await expect(headline(page)).toHaveText("Your turn");
  await expect(page.locator(".latest").getByRole("img", { name: card })).toBeVisible();
  await expect(page.locator(".caption")).toContainText("takes the trick");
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
