/** @file Only what the player meant is sent, and they are told what happened while they were slow or away. */

import { expect, test } from "../rig/fixtures.js";
import {
  TEN_COINS,
  button,
  coinsAgainst,
  expectPile,
  guestOf,
  headline,
  openRoom,
  take,
} from "../rig/steps.js";
import { Tamper } from "../rig/tamper.js";

/** The page's clock stands still meanwhile, so that the taps are close together on a slow machine too. */
async function doubleTap(page, target, afterFirst) {
  await expect(page.locator(".tap-cover")).toHaveCount(0);
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await target.boundingBox();
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 3000));
  await page.mouse.click(x + width / 2, y + height / 2);
  await afterFirst();
  await page.mouse.click(x + width / 2 + 26, y + height / 2 - 3);
  await page.clock.resume();
}

test("a double tap adds one bot, posts one line and plays one card", async ({ page, server }) => {
  await page.clock.install();
  const line = await Tamper.with(page);
  await openRoom(page, server.url, { game: "Tricks", options: { "Cards in each suit": "12" } });
  await doubleTap(page, button(page, "Add easy bot"), () =>
    expect(headline(page)).toHaveText("Waiting for one more"),
  );
  await page.getByLabel("Say something").fill("Hello");
  await doubleTap(page, button(page, "Send"), () => expect(page.locator(".chat p")).toHaveCount(1));
  await button(page, "Add easy bot").click();
  await doubleTap(page, page.locator(".hand button").first(), () =>
    expect(page.locator(".backs i")).not.toHaveCount(36),
  );

  await button(page, "Players").click();
  expect(["add_bot", "chat", "move"].map((type) => line.requests(type).length)).toEqual([2, 1, 1]);
  await expect(page.getByRole("alert")).toBeEmpty();
});

test("a double tap on the last move does not skip the ending", async ({ page, server, rig }) => {
  await page.clock.install();
  const line = await Tamper.with(page);
  const bo = rig.peer(server);
  await guestOf(page, bo, server.url, { game: TEN_COINS });
  await bo.move(take(3));
  await expectPile(page, 7);
  await button(page, "Take 3").click();
  await bo.move(take(3));
  await expectPile(page, 1);
  await doubleTap(page, button(page, "Take 1"), async () => {
    await expect(headline(page)).toHaveText("You win!");
    // Where the buttons lie depends on the screen, so here Rematch is everywhere.
    await button(page, "Rematch").evaluate(({ style }) =>
      Object.assign(style, { position: "fixed", inset: 0, maxWidth: "none" }),
    );
  });
  await page.keyboard.press("Shift");
  await expect(page.locator(".tap-cover")).toHaveCount(0);
  expect(line.requests("rematch")).toEqual([]);
});

for (const [game, start, rest] of [
  ["Coins", "I have ", "2 minutes"],
  ["Hangman", "Hallo ", "Eva"],
]) {
  test(`a chat line stays one when a round of ${game} starts under it`, async ({ page, server, rig }) => {
    const room = await openRoom(page, server.url, { game });
    await page.getByLabel("Say something").pressSequentially(start);
    const bo = rig.peer(server);
    await bo.ask("join", { room });
    await expect(page.locator(".banner.golden:not(.won)")).toBeVisible();
    await page.keyboard.type(`${rest}\n`);
    await expect(page.locator(".chat p")).toHaveText([`Ada ${start}${rest}`]);
    expect(bo.room.turn).toBe(0);
  });
}

test("after any button, typing goes on in the chat until the player turns to the game", async ({
  page,
  server,
}) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  const line = await Tamper.with(page);
  await openRoom(page, server.url, { game: "Hangman", options: { Players: "1" } });
  await page.getByLabel("Say something").pressSequentially("hello");
  await button(page, "Send").click();
  await page.keyboard.type("this");
  await button(page, "Dark colours").click();
  await page.keyboard.type(" is");
  await button(page, "Rules").click();
  await button(page, "Close").click();
  await page.keyboard.type(" for");
  await button(page, "x").click();
  await page.keyboard.type(" you\n");
  await expect(page.locator(".chat p")).toHaveText(["Ada hello", "Ada this is for you"]);

  await button(page, "q").click();
  await page.keyboard.type("z");
  await page.getByLabel("Say something").pressSequentially("well");
  await page.keyboard.press("Escape");
  await page.keyboard.type("j");
  await expect.poll(() => line.requests("move").map(({ action }) => action.letter)).toEqual([..."xqzj"]);
});

test("the rest of a word whose box has gone is no guess in the next round", async ({ page, server, rig }) => {
  const line = await Tamper.with(page);
  await openRoom(page, server.url, { game: "Hangman", options: { Players: "1" } });
  // The keys' own times are real ones, and a slow machine would part them.
  await page.evaluate(() => Object.defineProperty(KeyboardEvent.prototype, "timeStamp", { get: () => 0 }));
  await page.getByLabel("A letter or the word").pressSequentially("tom");
  const spectator = rig.peer(server);
  line.toPage = (message) => (message.type === "room" ? { ...message, round: 2 } : message);
  await spectator.ask("watch", { room: page.url().slice(-6) });
  await expect(page.locator(".room-bar")).toContainText("Round 2");
  await page.keyboard.type("ato\nx");
  await expect.poll(() => line.requests("move").map(({ action }) => action.letter)).toEqual(["x"]);
});

test("in a pause a racer is told why nothing moves, and keeps what they typed", async ({
  page,
  server,
  rig,
}) => {
  const leader = rig.peer(server);
  const { group } = await leader.ask("create_group");
  await page.goto(`${server.url}g/${group}`);
  await page.getByLabel("Your name").fill("Ada");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Your name")).toBeHidden();
  await leader.ask("set_words", { words: [{ word: "tomato" }, { word: "potato" }] });
  await leader.ask("start_contest", { format: "race", game: { kind: "hangman", max_misses: 4 } });
  const box = page.getByLabel("A letter or the word");
  await box.fill("carrot");
  await leader.ask("set_group", { paused: true });
  await expect(headline(page)).toHaveText("Paused");
  await box.press("Enter");
  await expect(page.getByRole("alert")).toContainText("The leader has paused the games.");
  await expect(box).toHaveValue("carrot");

  await leader.ask("set_group", { paused: false });
  await expect(headline(page)).toHaveText("Your turn");
  await page.keyboard.type("\nturnip\n");
  await expect(headline(page)).toHaveText("You lose.");
  await leader.ask("set_group", { paused: true });
  await expect(page.locator(".ending")).toContainText("The leader has paused the games.");
});

test("on a slow line, what is typed after Enter is kept", async ({ page, server }) => {
  const line = await Tamper.with(page);
  await openRoom(page, server.url, { game: "Hangman", options: { Players: "1" } });
  for (const [label, arrived] of [
    ["Say something", ".chat p"],
    ["A letter or the word", ".misses li"],
  ]) {
    const field = page.getByLabel(label);
    await field.focus();
    const release = line.holdBack();
    await page.keyboard.type("tomato\nban");
    release();
    await expect(page.locator(arrived)).toContainText("tomato");
    await page.keyboard.type("ana");
    await expect(field).toHaveValue("banana");
  }
});

test("a setter who runs out of time is told so, until the next move of their own", async ({
  page,
  server,
  rig,
}) => {
  const room = await openRoom(page, server.url, {
    game: "Hangman",
    options: { Clock: "per move", "Seconds for a move": "5" },
  });
  const bo = rig.peer(server);
  await bo.ask("join", { room, name: "Bo" });
  await bo.move({ kind: "letter", letter: "x" });
  await expect(page.locator(".misses li").first()).toHaveText("X");
  await expect(page.locator(".caption")).toContainText("Your time ran out");
  await expect(page.locator(".controls")).toHaveText("A bot chose the word in your place.");
});

test("chat that came during a break arrives, and outlasts a reload", async ({ page, server, rig }) => {
  const line = await Tamper.with(page);
  const bo = rig.peer(server);
  await coinsAgainst(page, bo, server.url);
  await bo.ask("chat", { text: "before" });
  await expect(page.locator(".bubble")).toHaveText("Bo before");
  line.offline = true;
  line.cut();
  await bo.ask("chat", { text: "meanwhile" });
  line.offline = false;
  await expect(page.locator(".chat p")).toHaveText(["Bo before", "Bo meanwhile"]);
  await page.reload();
  await expect(page.locator(".chat p")).toHaveText(["Bo before", "Bo meanwhile"]);
  expect(await page.locator(".bubble").count(), "an old line does not pop up").toBe(0);
});

test("a move whose reply is lost is shown as made, and not as failed", async ({ page, server }) => {
  const line = await Tamper.with(page);
  await openRoom(page, server.url, { game: "Hangman", options: { Players: "1" } });
  const field = page.getByLabel("A letter or the word");
  await field.fill("tomato");
  line.breakAt(({ game }) => game?.attempts === 1);
  await field.press("Enter");
  await expect(page.locator(".misses li")).toHaveText(["tomato"]);
  // This guess waits for the one before, so that one is settled when it shows.
  await button(page, "x").click();
  await expect(page.locator(".misses p")).toHaveText("Misses: 3 of 8");
  await expect(field).toHaveValue("");
  expect(await page.getByRole("alert").textContent()).toBe("");
});
