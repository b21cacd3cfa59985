/** @file A player keeps their seat through every break, and no two tabs fight over one. */

import { readFileSync } from "node:fs";

import { expect, test } from "../rig/fixtures.js";
import {
  button,
  coinsAgainst,
  expectPile,
  guestOf,
  headline,
  openRoom,
  playCard,
  sitDown,
  take,
  TEN_COINS,
} from "../rig/steps.js";

const reconnecting = (page) => page.getByRole("status").getByText("Reconnecting…");

test("a reload in mid-game keeps the seat and the hand", async ({ page, server }) => {
  await openRoom(page, server.url, { game: "Tricks", options: { "Bots among them": "2" } });
  await playCard(page);
  const hand = await page.locator(".hand").textContent();
  await page.reload();
  await expect(page.locator(".hand")).toHaveText(hand);
  for (let left = 3; left > 0; left--) await playCard(page);
  await expect(headline(page)).toHaveText(/You (win|lose)/);
});

for (const signal of ["SIGTERM", "SIGKILL"]) {
  test(`the game goes on after the server is restarted with ${signal}`, async ({ page, server, device }) => {
    const code = await openRoom(page, server.url, { game: "Coins", options: { "Most coins": "10" } });
    const bo = await device();
    await sitDown(bo, `${server.url}r/${code}`, "Bo");
    await button(page, "Take 3").click();
    await expectPile(bo, 7);
    await bo.getByLabel("Say something").fill("half a sen");

    await server.stop(signal);
    await expect(reconnecting(page)).toBeVisible();
    await button(bo, "Take 3").click();
    await expect(bo.getByRole("alert")).toContainText("no connection");
    await server.start();
    for (const player of [page, bo]) await expect(reconnecting(player)).toBeHidden();
    expect(await bo.getByRole("alert").textContent()).not.toContain("no connection");

    await expect(bo.getByLabel("Say something")).toHaveValue("half a sen");
    await button(bo, "Take 3").click();
    await button(page, "Take 1").click();
    await button(bo, "Take 3").click();
    await expect(headline(bo)).toHaveText("You win!");
  });
}

test("a server that has forgotten the room sends its players home, saying why", async ({ page, rig }) => {
  const server = await rig.server("--memory");
  await openRoom(page, server.url, { game: "Coins" });
  await server.stop();
  await server.start();
  await expect(page.getByRole("alert")).toContainText("The room has closed.");
  await expect(page).toHaveURL(server.url);
});

test("a phone that wakes up on a dead line has the right time at once, and gets its seat back", async ({
  page,
  server,
  rig,
}) => {
  const proxy = await rig.proxy(server);
  const bo = rig.peer(server);
  await page.clock.install();
  await guestOf(page, bo, proxy.url, { game: TEN_COINS, turn_seconds: 600 });
  await expect(page.getByRole("timer")).toHaveText(/^(600|5\d\d)$/);

  // In its sleep no timer runs and `performance.now()` stands still. Only the time of day goes on.
  const asleepAt = await page.evaluate(() => Date.now() + 3000);
  await page.clock.pauseAt(asleepAt);
  proxy.goDead();
  await bo.move(take(2));
  await page.clock.setSystemTime(asleepAt + 300_000);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await page.clock.runFor(300);
  await expect(page.getByRole("timer")).toHaveText(/^2\d\d$/);
  await expectPile(page, 10);

  await page.clock.runFor(4750);
  await expect(reconnecting(page)).toBeVisible();
  await page.clock.resume();
  await expectPile(page, 8);
  await expect(page.getByRole("timer")).toHaveText(/^(600|5\d\d)$/);
  await button(page, "Take 3").click();
  await expectPile(page, 5);
});

test("a line that has silently died is noticed, and the seat is taken back", async ({
  page,
  server,
  rig,
}) => {
  const proxy = await rig.proxy(server);
  const bo = rig.peer(server);
  await coinsAgainst(page, bo, proxy.url);
  await button(page, "Take 1").click();
  await expectPile(page, 9);

  proxy.goDead();
  await bo.move(take(2));
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await expect(reconnecting(page)).toBeVisible();
  await expectPile(page, 7);
  await button(page, "Take 3").click();
  await expectPile(page, 4);
});

test("a page that outlives an upgrade of the server loads anew", async ({ page, server, rig }) => {
  const proxy = await rig.proxy(server);
  await coinsAgainst(page, rig.peer(server), proxy.url);
  const loaded = page.waitForEvent("load");
  proxy.upgraded = true;
  proxy.cut();
  await loaded;
  await expect(headline(page)).toHaveText("Your turn");
});

test("a second tab is a second player", async ({ page, context, server }) => {
  await openRoom(page, server.url, { game: "Coins" });
  const second = await context.newPage();
  await sitDown(second, page.url(), "Bo");
  for (const tab of [page, second]) await tab.reload();
  await expect(headline(page)).toHaveText("Your turn");
  await expect(headline(second)).toHaveText("Ada is to move");
});

test("a duplicated tab leaves the seat to the original", async ({ page, context, server }) => {
  await openRoom(page, server.url, { game: "Coins" });
  await expect(headline(page)).toHaveText("Waiting for one more");
  // A window that a page opens starts with a copy of its session storage, just as a duplicate does.
  const opened = context.waitForEvent("page");
  await page.evaluate(() => void window.open(location.href));
  const duplicate = await opened;

  await expect(duplicate.getByRole("alert")).toContainText("That seat is in use in another window");
  await button(duplicate, "Take a seat").click();
  await expect(headline(page)).toHaveText("Your turn");
  await expect(duplicate.locator(".plaques li").nth(1)).toContainText("Ada 2you");
});

test("a closed tab's game is offered, on the home page and by its link", async ({
  page,
  context,
  server,
  rig,
}) => {
  const code = await coinsAgainst(page, rig.peer(server), server.url);
  const open = await context.newPage();
  await openRoom(open, server.url, { game: "Tricks", name: "Cy" });
  await button(page, "Take 2").click();
  await expectPile(page, 8);
  await page.close();

  for (const path of ["", `r/${code}`]) {
    const tab = await context.newPage();
    await tab.goto(server.url + path);
    await expect(button(tab, /^Carry on/)).toHaveText(["Carry on as Ada"]);
    await button(tab, "Carry on as Ada").click();
    await expectPile(tab, 8);
    await expect(tab.locator(".plaques li").first()).toContainText("Adayou");
    await tab.close();
  }
});

test("an offered seat is left, and only after a question", async ({ page, server, rig }) => {
  const code = await openRoom(page, server.url, { game: "Coins" });
  await page.goBack();
  await button(page, `Forget room ${code}`).click();
  await button(page, "Keep it").click();
  await expect(button(page, "Carry on as Ada")).toBeVisible();
  await button(page, `Forget room ${code}`).click();
  await button(page, "Give it up").click();
  await expect(button(page, /^Carry on/)).toHaveCount(0);
  await expect(rig.peer(server).ask("join", { room: code })).rejects.toThrow(/no room/i);
});

test("a seat is given up from its invitation too", async ({ page, context, server, rig }) => {
  const bo = rig.peer(server);
  const room = await guestOf(page, bo, server.url, { game: { kind: "tricks" } });
  await page.close();
  const tab = await context.newPage();
  await tab.goto(`${server.url}r/${room}`);
  await button(tab, `Forget room ${room}`).click();
  await button(tab, "Give it up").click();
  await bo.until(({ seats }) => seats[1] === null);
  await expect(button(tab, /^Carry on/)).toHaveCount(0);
  await button(tab, "Take a seat").click();
  await bo.until(({ seats }) => seats[1]?.online);
});

test("the back button keeps the seat, and only leaving gives it up", async ({ page, server, rig }) => {
  const bo = rig.peer(server);
  await coinsAgainst(page, bo, server.url);
  await page.goBack();
  await expect(button(page, "Carry on as Ada")).toBeVisible();
  await page.goForward();
  await expect(headline(page)).toHaveText("Your turn");

  await button(page, "Leave").click();
  await button(page.getByRole("dialog"), "Leave").click();
  await expect(page).toHaveURL(server.url);
  await bo.until((room) => room.seats[0].left);
  expect(
    await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("ticket"))),
  ).toEqual([]);
});

test("a guest of a server that stores nothing is told that the game may be over", async ({ page, rig }) => {
  const server = await rig.server("--memory");
  await openRoom(page, server.url, { game: "Coins" });
  await server.stop("SIGTERM");
  await expect(page.getByText("If the server was stopped, the game is over.")).toBeVisible();
});

test("a browser that stores nothing can still play through a restart", async ({ page, server }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    for (const area of ["localStorage", "sessionStorage"]) Object.defineProperty(window, area, { get });
  });
  await openRoom(page, server.url, { game: "Hangman", options: { Players: "1" } });
  await server.stop();
  await expect(reconnecting(page)).toBeVisible();
  await server.start();
  await expect(reconnecting(page)).toBeHidden();
  for (const letter of "ban") await button(page, letter).click();
  await expect(page.getByRole("main")).toContainText("Ada wins.");
});

test("what version 1 of the page has stored still opens", async ({ page, context, server, rig }) => {
  const [ada, bo] = [rig.peer(server), rig.peer(server)];
  const { room, token } = await ada.ask("create", { game: TEN_COINS, name: "Ada" });
  await bo.ask("join", { room, name: "Bo" });
  const { server: id } = await ada.ask("info");
  ada.socket.close();
  await bo.until(({ seats }) => !seats[0].online);

  // The sample names the server and the seat from which it was taken.
  const sample = readFileSync(new URL("../samples/storage-1.json", import.meta.url), "utf8");
  const old = JSON.parse(JSON.parse(sample).sessionStorage["parlor/ticket"]);
  const stored = JSON.parse(
    sample.replaceAll(old.server, id).replaceAll(old.room, room).replaceAll(old.token, token),
  );
  await context.clock.setFixedTime(old.until - 3600_000);
  await page.goto(`${server.url}healthz`);
  await page.evaluate(
    (areas) => Object.entries(areas).forEach(([area, items]) => Object.assign(window[area], items)),
    stored,
  );

  await page.goto(`${server.url}r/${room}`);
  await expect(headline(page)).toHaveText("Du bist dran");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await page.close();
  const tab = await context.newPage();
  await tab.goto(server.url);
  await button(tab, "Münzenspiel").click();
  await expect(tab.getByLabel("Dein Name")).toHaveValue("Ada");
  await tab.keyboard.press("Escape");
  await tab.locator(".saved:not(.groups) .primary").click();
  await expectPile(tab, 10);
});
