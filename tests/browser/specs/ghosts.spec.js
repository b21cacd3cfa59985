/** @file Nobody meets their own second self, a deserted room or an unwanted guest. */

import { expect, test } from "../rig/fixtures.js";
import {
  TEN_COINS,
  button,
  chooseGame,
  expectPile,
  guestOf,
  headline,
  openRoom,
  quickMatch,
  sitDown,
  take,
} from "../rig/steps.js";
import { Tamper } from "../rig/tamper.js";

const players = (page) => page.locator(".roster b");

test("a deserted room is on no list", async ({ page, server, rig }) => {
  const bo = rig.peer(server);
  await bo.ask("create", { game: TEN_COINS });
  await page.goto(`${server.url}board`);
  await expect(page.locator(".rooms > li")).toHaveCount(1);
  bo.socket.close();
  await expect(page.getByText("No room is open yet.")).toBeVisible();
});

test("after Back, a code, a link and a quick match all lead to the player's own seat", async ({
  page,
  context,
  server,
}) => {
  await page.goto(server.url);
  await quickMatch(page, "Coins", "Ada");
  await expect(players(page)).toHaveText(["Ada"]);
  const link = page.url();

  const byCode = async () => {
    await page.getByLabel("Code or link").fill(link.slice(-6));
    await page.keyboard.press("Enter");
  };
  for (const comeBack of [byCode, () => quickMatch(page, "Coins"), () => page.goto(link)]) {
    await page.goBack();
    await comeBack();
    await expect(page).toHaveURL(link);
    await expect(headline(page)).toHaveText("Waiting for one more");
    await expect(players(page)).toHaveText(["Ada"]);
  }
  await page.close();
  const tab = await context.newPage();
  await sitDown(tab, link, "Ada");
  await expect(players(tab)).toHaveText(["Ada"]);
});

test("a new room's seat is kept if its first snapshot is lost", async ({ page, server }) => {
  const line = await Tamper.with(page);
  await page.goto(server.url);
  await chooseGame(page, "Coins", "Ada");
  await button(page, "New room").click();
  line.toPage = (message) => (message.type === "room" ? null : message);
  await button(page.getByRole("dialog"), "Open the room").click();
  await expect(page).toHaveURL(/\/r\/\w{6}$/);
  await page.goBack();
  line.toPage = (message) => message;
  await button(page, "Carry on as Ada").click();
  await expect(page.locator("main.waiting .roster b")).toHaveText(["Ada"]);
  await expect(button(page, "Take a seat")).toBeHidden();
});

test("a quick match leads back to a seat whose first snapshot was lost", async ({ page, server }) => {
  const line = await Tamper.with(page);
  await page.goto(server.url);
  line.toPage = (message) => (message.type === "room" ? null : message);
  await quickMatch(page, "Coins");
  await expect(page).toHaveURL(/\/r\/\w{6}$/);
  const link = page.url();
  await page.goBack();
  line.toPage = (message) => message;
  await quickMatch(page, "Coins");
  await expect(headline(page)).toHaveText("Waiting for one more");
  await expect(page).toHaveURL(link);
});

test("a second try after a lost reply gives the same seat", async ({ page, server, rig }) => {
  const line = await Tamper.with(page);
  const bo = rig.peer(server);
  const { room } = await bo.ask("create", { game: { kind: "tricks" }, name: "Bo" });
  await page.goto(`${server.url}r/${room}`);
  await page.getByLabel("Your name").fill("Ada");
  line.breakAt(({ token }) => token);
  await button(page, "Take a seat").click();
  await expect(page.getByRole("alert")).toContainText("The connection is back. Please try again.");
  await button(page, "Take a seat").click();
  await expect(page.locator("main.waiting .roster b")).toHaveText(["Bo", "Ada"]);
});

test("a waiting player who was offline meets the one who came meanwhile", async ({ page, server, rig }) => {
  const line = await Tamper.with(page);
  await page.goto(server.url);
  await quickMatch(page, "Coins");
  await expect(headline(page)).toHaveText("Waiting for one more");
  const [bo, spectator] = [rig.peer(server), rig.peer(server)];
  await spectator.ask("watch", { room: page.url().slice(-6) });
  line.offline = true;
  line.cut();
  await spectator.until(({ seats }) => !seats[0].online);
  await bo.ask("quick", { kind: "coins", name: "Bo" });
  line.offline = false;
  await expect(page.locator(".plaques")).toContainText("Bo");
});

test("nobody is matched with a player who went back", async ({ page, server, rig }) => {
  await page.goto(server.url);
  await quickMatch(page, "Coins");
  await expect(headline(page)).toHaveText("Waiting for one more");
  const [code, spectator] = [page.url().slice(-6), rig.peer(server)];
  await spectator.ask("watch", { room: code });
  await page.goBack();
  await spectator.until(({ seats }) => !seats[0].online);
  expect((await rig.peer(server).ask("quick", { kind: "coins" })).room).not.toBe(code);
});

test("a stranger's quick match leaves a friend's seat alone", async ({ page, server, rig }) => {
  const code = await openRoom(page, server.url, { game: "Coins" });
  const { room } = await rig.peer(server).ask("quick", { kind: "coins" });
  expect(room).not.toBe(code);
});

for (const away of [false, true]) {
  test(`a player removed while ${away ? "away" : "present"} is told, and no quick match leads back`, async ({
    page,
    server,
    rig,
  }) => {
    const bo = rig.peer(server);
    const room = await guestOf(page, bo, server.url, { game: { kind: "tricks" } });
    if (away) {
      await page.goto("about:blank");
      await bo.until(({ seats }) => seats[1]?.online === false);
    }
    await bo.ask("kick", { seat: 2 });
    if (away) await page.goto(`${server.url}r/${room}`);
    await expect(page.getByRole("alert")).toContainText("removed you from the room");
    await quickMatch(page, "Tricks");
    await expect(players(page)).toHaveText(["Ada"]);
  });
}

test("an unnamed newcomer in an unnamed winner's seat has not won", async ({ page, server, rig }) => {
  const [first, second] = [rig.peer(server), rig.peer(server)];
  const { room } = await first.ask("create", { game: TEN_COINS });
  await second.ask("join", { room });
  for (const count of [3, 2]) for (const player of [first, second]) await player.move(take(count));
  await second.ask("leave");
  await sitDown(page, `${server.url}r/${room}`, "");
  await expect(headline(page)).toHaveText("Player 2 wins.");
  await page.reload();
  await expect(headline(page)).toHaveText("Player 2 wins.");
  await expect(page.locator(".plaques .icon")).toHaveCount(0);
});

test("a stand-in's win is said not to count, and its move is marked in the replay", async ({
  page,
  server,
  rig,
}) => {
  const bo = rig.peer(server);
  await guestOf(page, bo, server.url, { game: TEN_COINS });
  for (const [his, hers, left] of [
    [3, 3, 7],
    [2, 1, 2],
  ]) {
    await bo.move(take(his));
    await expectPile(page, left);
    await button(page, `Take ${hers}`).click();
  }
  await bo.until(({ game }) => game.pile === 1);
  await bo.ask("leave");
  const said = "The win does not count for Bo, because a bot stood in.";
  await expect(page.locator(".ending")).toContainText(said);
  await page.goto(`${server.url}#rounds`);
  await page.getByRole("link", { name: said }).click();
  await button(page, "To the end").click();
  await expect(page.locator(".caption mark")).toHaveText("A bot made this move for Bo.");
  await expect(page.locator(".ending")).toContainText(said);
  await button(page, "Previous move").click();
  await expect(page.locator(".caption mark")).toHaveCount(0);
  await page.goto(`${server.url}#leaderboard`);
  await expect(page.getByText("Private rooms and groups are left out")).toBeVisible();
});
