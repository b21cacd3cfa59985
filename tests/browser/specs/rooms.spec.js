/** @file Finding a room, running it as its host, talking in it, and looking back on its rounds. */

import { expect, test } from "../rig/fixtures.js";
import {
  TEN_COINS,
  button,
  chooseGame,
  coinsAgainst,
  expectPile,
  headline,
  openRoom,
  quickMatch,
  sitDown,
  take,
} from "../rig/steps.js";

test("a room is joined from the list, by a sloppy code, and by a pasted link", async ({
  page,
  server,
  rig,
}) => {
  await page.goto(server.url);
  await expect(headline(page)).toHaveText("Pull up a chair.");
  const { room, link } = await rig.peer(server).ask("create", { game: { kind: "tricks" }, name: "Bo" });
  await page.getByRole("link", { name: `Join: ${room}` }).click();

  for (const typed of [
    ` ${room.slice(0, 3).toLowerCase()}-${room.slice(3)} `,
    link,
    `Come to ${link}. Now!`,
    `The code is ${room}.`,
  ]) {
    await button(page, "Take a seat").click();
    await expect(page.locator(".roster")).toContainText("Player 2you");
    await button(page, "Leave").click();
    await page.getByLabel("Code or link").fill(typed);
    await button(page, "Join").click();
  }
  await expect(page).toHaveURL(`${server.url}r/${room}`);
});

test("a wrong code, a bad name and impossible options are each explained", async ({ page, server }) => {
  const alert = page.getByRole("alert");
  await page.goto(`${server.url}r/BBBBBB`);
  await expect(alert).toContainText("There is no room with that code");

  await page.getByLabel("Code or link").fill("BBBBBC");
  await button(page, "Close").click();
  await button(page, "Join").click();
  await expect(alert).toContainText("There is no room with that code");
  await expect(page.getByLabel("Code or link")).toHaveValue("BBBBBC");

  await chooseGame(page, "Coins");
  for (const [length, why] of [
    [25, "A name may have at most 24 characters."],
    [20_000, "far too long"],
  ]) {
    await page.getByLabel("Your name").fill("x".repeat(length));
    await button(page, "Quick match").click();
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText(why);
  }

  await page.getByLabel("Your name").fill("Ada");
  await button(page, "New room").click();
  await page.getByLabel("Fewest coins").fill("20");
  await page.getByLabel("Most coins").fill("12");
  await button(page, "Open the room").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("pile must be");
});

test("a quick match pairs two strangers, with a running clock", async ({ page, server, rig }) => {
  await page.goto(server.url);
  await quickMatch(page, "Coins");
  await expect(headline(page)).toHaveText("Waiting for one more");
  await rig.peer(server).ask("quick", { kind: "coins" });
  await expect(page.getByRole("timer")).toHaveText(/^[45]\d$/);
});

test("the host adds a bot, removes a player and starts early", async ({ page, server, device }) => {
  const options = { Players: "4", Private: "on", Clock: "per move", "Seconds for a move": "300" };
  await openRoom(page, server.url, { game: "Tricks", options });
  await expect(page.getByRole("main")).toContainText("300 s a move · private");
  const bo = await device();
  await sitDown(bo, page.url(), "Bo");
  await expect(button(bo, /Remove|Add|Start/)).toHaveCount(0);

  await button(page, "Remove: Bo").click();
  await expect(bo.getByRole("alert")).toContainText("The host has removed you from the room.");
  await expect(headline(bo)).toHaveText("Pull up a chair.");
  await expect(bo.locator(".rooms")).toHaveCount(0);
  await button(page, "Add easy bot").click();
  await expect(page.locator(".roster")).toContainText("Bot 2easy");
  await expect(button(page, /^Start/)).toHaveCount(0);
  await button(page, "Add hard bot").click();
  await button(page, "Start with 3 players").click();
  await expect(page.locator(".hand button")).toHaveCount(4);
});

test("an absent player is marked, and so are the moves of their stand-in", async ({ page, rig }) => {
  const server = await rig.server("--grace-seconds", "1");
  const bo = rig.peer(server);
  await coinsAgainst(page, bo, server.url);
  bo.socket.close();
  await expect(page.locator(".plaques")).toContainText("Booffline");
  await button(page, "Take 1").click();
  await expect(page.locator(".caption")).toContainText("A bot moved for Bo, who was offline.");
});

test("a name or a chat line that looks like markup stays text everywhere", async ({
  page,
  server,
  device,
}) => {
  const name = "<img src=x onerror=f()>";
  const line = "<script>alert(1)</script><img src=x onerror=alert(1)> {name} $&";
  const showsIt = async (viewer) => {
    await expect(viewer.getByRole("main")).toContainText(name);
    await expect(viewer.locator("img:not(.qr), body script")).toHaveCount(0);
  };
  const code = await openRoom(page, server.url, { game: "Hangman", name, options: { Players: "1" } });
  const other = await device();
  for (const path of ["", "board", `r/${code}`, `r/${code}#watch`]) {
    await other.goto(server.url + path);
    await showsIt(other);
  }
  await expect(other).toHaveTitle(`${name} is to move · Hangman · Parlor`);
  await page.getByLabel("Say something").fill(line);
  await button(page, "Send").click();
  await expect(other.getByRole("log", { name: "Chat" })).toHaveText(`${name} ${line}`);
  await showsIt(other);

  for (const letter of "ban") await button(page, letter).click();
  await expect(headline(page)).toHaveText("You win!");
  for (const path of ["#leaderboard=hangman", "#rounds"]) {
    await other.goto(server.url + path);
    await showsIt(other);
  }
});

test("a server without chat shows none, and one without spectators still seats a guest", async ({
  page,
  rig,
}) => {
  const server = await rig.server("--no-chat", "--max-spectators", "1");
  const { room } = await rig.peer(server).ask("create", { game: TEN_COINS });
  await rig.peer(server).ask("watch", { room });
  await sitDown(page, `${server.url}r/${room}`, "Ada");
  await expectPile(page, 10);
  await expect(page.getByLabel("Say something")).toHaveCount(0);
});

test("a finished round can be replayed, and counts on the leaderboard and the board", async ({
  page,
  server,
  rig,
  device,
}) => {
  const board = await device({ viewport: { width: 1280, height: 720 } });
  await board.goto(`${server.url}board`);
  const bo = rig.peer(server);
  const code = await coinsAgainst(page, bo, server.url);
  await expect(board.locator(".rooms > li")).toHaveText([`Coins${code}playing1Ada2Bo`]);
  await button(page, "Take 3").click();
  await bo.move({ kind: "take", count: 3 });
  await button(page, "Take 1").click();
  await bo.move({ kind: "take", count: 3 });
  await expect(board.getByRole("table", { name: "Coins" }).locator("tbody tr")).toHaveText(["1Bo1", "2Ada0"]);

  await page.getByRole("link", { name: "Replay" }).click();
  await expectPile(page, 10);
  await button(page, "Next move").click();
  await expectPile(page, 7);
  await page.keyboard.press("ArrowRight");
  await expectPile(page, 4);
  await button(page, "Play").click();
  await expect(page.getByRole("main")).toContainText("Move 4 of 4 · Bo wins. Ada loses.");
  await page.getByRole("link", { name: "Back" }).click();
  await button(page, "Leave").click();

  await page.getByRole("link", { name: "Leaderboard" }).click();
  await expect(page.locator("tbody tr")).toHaveText(["1Bo11", "2Ada01"]);
  await page.goBack();
  await page.getByRole("link", { name: "Past rounds" }).click();
  await page.getByRole("link", { name: /Bo wins/ }).click();
  await expect(page.getByRole("main")).toContainText("Move 0 of 4");
});

test("equals share a medal, and nobody gets one without a win", async ({ page, server, rig }) => {
  for (const [winner, loser] of [
    ["Ada", "Cy"],
    ["Bo", "Di"],
  ]) {
    const [first, second] = [rig.peer(server), rig.peer(server)];
    const { room } = await first.ask("create", { game: TEN_COINS, name: loser });
    await second.ask("join", { room, name: winner });
    for (const count of [3, 2]) for (const player of [first, second]) await player.move(take(count));
  }
  await page.goto(`${server.url}#leaderboard=coins`);
  await expect(page.locator("tbody tr")).toHaveText(["1Ada11", "1Bo11", "3Cy01", "3Di01"]);
  await expect(page.locator("[data-medal='1']")).toHaveCount(2);
  await expect(page.locator("[data-medal]")).toHaveCount(2);
});

test("past rounds stay current and keep their filter, and a watched room leads back to the board", async ({
  page,
  server,
  rig,
}) => {
  await page.goto(`${server.url}#rounds=hangman`);
  await expect(page.getByText("No round has been finished yet.")).toBeVisible();
  const bo = rig.peer(server);
  const { room } = await bo.ask("create", { game: { kind: "hangman" }, seats: 1, name: "Bo" });
  await bo.move({ kind: "word", word: "banana" });
  await page.getByRole("link", { name: /Bo wins/ }).click();
  await page.getByRole("link", { name: "Back" }).click();
  await expect(page.getByRole("link", { name: "Hangman", exact: true })).toHaveAttribute(
    "aria-current",
    "page",
  );

  await page.goto(`${server.url}board`);
  await page.getByRole("link", { name: room }).click();
  await button(page, "Projector view").click();
  await expect(page).toHaveURL(`${server.url}board`);
});

test("past rounds come twenty at a time", async ({ page, rig }) => {
  const server = await rig.server("--max-rate", "0");
  const bo = rig.peer(server);
  await bo.ask("create", { game: { kind: "hangman" }, seats: 1 });
  for (let round = 0; round < 23; round++) {
    await bo.move({ kind: "word", word: "banana" });
    await bo.ask("rematch");
  }
  await page.goto(`${server.url}#rounds`);
  await expect(page.locator(".rounds li")).toHaveCount(20);
  await button(page, "Older rounds").click();
  await expect(page.locator(".rounds li")).toHaveCount(23);
  await expect(button(page, "Older rounds")).toHaveCount(0);
  await page.getByRole("link", { name: "Tricks" }).click();
  await expect(page.getByText("No round has been finished yet.")).toBeVisible();
});
