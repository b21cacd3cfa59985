/** @file Every screen passes axe-core and fits its window, from 320 px to a projector. */

import { expect, test } from "../rig/fixtures.js";
import { inspect } from "../rig/inspect.js";
import { TEN_COINS, button, chooseGame, headline, openRoom, playCard, sitDown } from "../rig/steps.js";

const LONGEST_NAME = "Maximiliane Wolkenkuckuc";
const NAMES = ["Ada", "Bo", "Cleo", "Deniz", "Emil", "Fatima", LONGEST_NAME];

test.describe.configure({ timeout: 240_000 });

test("the screens outside a room", async ({ page, server, rig }) => {
  for (const name of NAMES) {
    const player = rig.peer(server);
    await player.ask("create", { game: { kind: "hangman" }, seats: 1, name });
    await player.move({ kind: "word", word: "banana" });
    await player.ask("leave");
  }
  await openRoom(page, server.url, { game: "Tricks" });
  await page.goBack();
  await rig.peer(server).ask("create", { game: TEN_COINS, name: LONGEST_NAME });
  await expect(button(page, "Carry on as Ada")).toBeVisible();
  await expect(page.locator(".rooms > li")).toHaveCount(1);
  await inspect(page, "home");

  await chooseGame(page, "Hangman");
  await page.getByText("Rules", { exact: true }).click();
  await inspect(page, "game");
  await button(page, "Against bots").click();
  await inspect(page, "new-room");

  await page.goto(`${server.url}#leaderboard=hangman`);
  await expect(page.locator("tbody tr")).toHaveCount(NAMES.length);
  await inspect(page, "leaderboard");
  await page.goto(`${server.url}#rounds`);
  await expect(page.locator(".rounds li")).toHaveCount(NAMES.length);
  await inspect(page, "rounds");
  await page.locator(".rounds a").first().click();
  await button(page, "To the end").click();
  await inspect(page, "replay");

  for (let pair = 0; pair < 14; pair++) {
    const game = { kind: pair % 2 ? "coins" : "hangman" };
    const { room } = await rig.peer(server).ask("create", { game, name: NAMES[pair % 7] });
    await rig.peer(server).ask("join", { room, name: NAMES[(pair + 3) % 7] });
  }
  await page.goto(`${server.url}board`);
  await expect(page.locator(".rooms > li")).toHaveCount(15);
  await inspect(page, "board");
  const height = await page.evaluate(() => document.documentElement.scrollHeight);
  expect(height, "a class of thirty fits a projector of 1280×720").toBe(720);
});

test("the screens before a connection", async ({ page, rig }) => {
  const guarded = await rig.server("--memory", "--password", "sesame");
  await page.goto(guarded.url);
  await expect(page.getByLabel("Password")).toBeVisible();
  await inspect(page, "password");
  await page.goto(`http://games.example:${(await rig.server()).port}`);
  await expect(page.getByText("--allow-origin")).toBeVisible();
  await inspect(page, "refused");
});

test("joining, the waiting room and coins", async ({ page, server, rig }) => {
  const bo = rig.peer(server);
  const { room } = await bo.ask("create", {
    game: { ...TEN_COINS, min_pile: 30, max_pile: 30 },
    name: "Bo",
    turn_seconds: 600,
  });
  await page.goto(`${server.url}r/${room}`);
  await expect(button(page, "Take a seat")).toBeVisible();
  await inspect(page, "join");
  await sitDown(page, page.url(), LONGEST_NAME);
  await bo.move({ kind: "take", count: 3 });
  await bo.ask("chat", { text: "Good luck! ".repeat(8) });
  await expect(headline(page)).toHaveText("Your turn");
  await inspect(page, "coins");

  await bo.ask("leave");
  await button(page, "Leave").click();
  await inspect(page, "leave");
  await button(page.getByRole("dialog"), "Leave").click();
  await openRoom(page, server.url, { game: "Tricks", options: { Players: "4", "Bots among them": "2" } });
  await expect(button(page, "Start with 3 players")).toBeVisible();
  await inspect(page, "waiting");
  await server.stop();
  await expect(page.getByText("Reconnecting…")).toBeVisible();
  await inspect(page, "reconnecting");
});

test("hangman", async ({ page, server, rig, device }) => {
  const room = await openRoom(page, server.url, { game: "Hangman" });
  const bo = rig.peer(server);
  await bo.ask("join", { room, name: "Bo" });
  await page
    .getByLabel("Your secret word")
    .fill("Donaudampfschifffahrtsgesellschaftskapitän".padEnd(79, "s"));
  await inspect(page, "hangman-secret");
  await button(page, "Set word").click();
  for (const word of ["kreuzfahrt", "faehre", "floss", "x".repeat(80)]) await bo.move({ kind: "word", word });
  await expect(headline(page)).toHaveText("You win!");
  await inspect(page, "hangman-end");

  await button(page, "Rematch").click();
  await bo.ask("rematch");
  await bo.move({ kind: "set_word", word: "lighthouse" });
  for (const letter of "eahrnsm") await button(page, letter).click();
  await expect(page.getByRole("main")).toContainText("Misses: 4 of 8");
  await inspect(page, "hangman");
  const spectator = await device();
  await spectator.goto(`${page.url()}#watch`);
  await expect(headline(spectator)).toHaveText("Ada is to move");
  await inspect(spectator, "hangman-watched");
});

test("tricks", async ({ page, server, device }) => {
  await openRoom(page, server.url, {
    game: "Tricks",
    name: LONGEST_NAME,
    options: { Players: "4", "Bots among them": "3" },
  });
  await playCard(page);
  await expect(page.locator(".taken .card")).toHaveCount(4);
  await expect(headline(page)).toHaveText("Your turn");
  await inspect(page, "tricks");
  await button(page, "Players").click();
  await inspect(page, "players");
  await page.keyboard.press("Escape");
  const spectator = await device();
  await spectator.goto(`${page.url()}#watch`);
  await expect(spectator.locator(".taken .card")).toHaveCount(4);
  await inspect(spectator, "tricks-watched");
  await playCard(page);
  await playCard(page);
  await expect(page.locator(".taken .card")).toHaveCount(12);
  await inspect(page, "tricks-end");
});
