/** @file Resigning, draws and taking a move back, and a replay's list of moves. */

import { expect, test } from "../rig/fixtures.js";
import { GroupPeer, joinGroup } from "../rig/group.js";
import { inspect } from "../rig/inspect.js";
import { TEN_COINS, button, coinsAgainst, expectPile, headline, openRoom, take } from "../rig/steps.js";
import { Tamper } from "../rig/tamper.js";

const sure = (page) => button(page.getByRole("dialog"), "Resign");

test("resigning asks once more, and a double tap does not answer", async ({ page, server, rig }) => {
  await page.clock.install();
  const line = await Tamper.with(page);
  await coinsAgainst(page, rig.peer(server), server.url);
  await expect(page.locator(".tap-cover")).toHaveCount(0);
  await button(page, "Resign").scrollIntoViewIfNeeded();
  const { x, y } = await button(page, "Resign").boundingBox();
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 3000));
  await page.mouse.click(x + 20, y + 20);
  // Where the button lies depends on the screen, so here it is everywhere.
  await sure(page).evaluate(({ style }) => Object.assign(style, { position: "fixed", inset: 0 }));
  await page.mouse.click(x + 20, y + 20);
  await page.clock.resume();
  await page.keyboard.press("Escape");
  await button(page, "Resign").press("Enter");
  await page.keyboard.press("Enter");
  await button(page, "Play on").click();
  expect(line.requests("resign")).toEqual([]);

  await button(page, "Resign").click();
  await sure(page).click();
  await expect(headline(page)).toHaveText("You lose.");
  await expect(page.locator(".ending")).toContainText("Bo wins. Ada has resigned.");
  await expect(button(page, "Resign")).toHaveCount(0);
});

test("a draw is declined, and a later one accepted", async ({ page, server, rig }) => {
  const bo = rig.peer(server);
  await coinsAgainst(page, bo, server.url);
  await expect(button(page, "Take back my move")).toHaveCount(0);
  await button(page, "Offer a draw").click();
  await expect(page.getByText("You have offered a draw.")).toBeVisible();
  await bo.ask("answer_offer", { accept: false });
  await expect(page.getByText("Your offer was declined.")).toBeVisible();
  await expect(button(page, "Offer a draw")).toHaveCount(0);

  await bo.ask("offer", { what: "draw" });
  await expect(page.getByText("Bo offers a draw.")).toBeInViewport();
  await inspect(page, "offer");
  await button(page, "Accept").click();
  await expect(headline(page)).toHaveText("It is a draw.");
  await expect(page.locator(".ending")).toContainText("The players have agreed on a draw.");
});

test("a move is taken back, and the replay lists those that stand", async ({ page, server, rig }) => {
  const bo = rig.peer(server);
  await coinsAgainst(page, bo, server.url);
  await button(page, "Take 3").click();
  await button(page, "Take back my move").click();
  await bo.until(({ offer }) => offer?.what === "undo");
  await bo.ask("answer_offer", { accept: true });
  await expectPile(page, 10);
  await button(page, "Take 1").click();
  await bo.move(take(2));
  await bo.ask("offer", { what: "undo" });
  await button(page, "Decline").click();
  await expect(page.getByText("Bo asks to take back a move.")).toBeHidden();
  await expectPile(page, 7);
  await bo.ask("resign");

  await page.getByRole("link", { name: "Replay" }).click();
  const moves = page.locator(".moves li button");
  await expect(moves).toHaveText(["1. Ada takes 1 coin.", "2. Bo takes 2 coins. (Lost here.)"]);
  await moves.last().click();
  await expectPile(page, 7);
  await expect(page.locator(".ending")).toContainText("Ada wins. Bo has resigned.");
  await page.keyboard.press("ArrowLeft");
  await expect(moves.first()).toHaveAttribute("aria-current", "step");
});

test("a bot declines a draw, and three players cannot resign", async ({ page, server }) => {
  await openRoom(page, server.url, { game: "Coins", options: { "Bots among them": "1" } });
  await button(page, "Offer a draw").click();
  await expect(page.getByText("Your offer was declined.")).toBeVisible();
  await openRoom(page, server.url, { game: "Tricks", options: { "Bots among them": "2" } });
  await expect(headline(page)).toHaveText("Your turn");
  await expect(button(page, "Resign")).toHaveCount(0);
});

test("in a contest no move is taken back, and a late answer resigns no other round", async ({
  page,
  server,
}) => {
  const line = await Tamper.with(page);
  const leader = new GroupPeer(server);
  const { group } = await leader.ask("create_group");
  await joinGroup(page, `${server.url}g/${group}`, "Ada");
  await expect(headline(page)).toHaveText("Hello, Ada!");
  const bo = await new GroupPeer(server).join(group, "Bo");
  await leader.ask("start_contest", { format: "league", game: TEN_COINS, rounds: 3, turn_seconds: 600 });
  await expect(button(page, "Offer a draw")).toBeVisible();
  await expect(button(page, "Take back my move")).toHaveCount(0);

  await button(page, "Resign").click();
  await bo.ask("resign");
  await expect(page.locator(".table-line")).toContainText("Round 2 of 3");
  await sure(page).click();
  await button(page, "Offer a draw").click();
  await bo.until(({ offer }) => offer);
  expect(line.requests("resign")).toEqual([]);
  await button(page, "Resign").click();
  await sure(page).click();
  await expect(headline(page)).toHaveText("You lose.");
});

test("offers outlast double taps, a reload and a broken line, and Back resigns nothing", async ({
  page,
  server,
  rig,
}) => {
  const [line, bo] = [await Tamper.with(page), rig.peer(server)];
  await coinsAgainst(page, bo, server.url);
  await button(page, "Resign").click();
  await page.goBack();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.goForward();
  await button(page, "Offer a draw").dblclick();
  await expect(page.getByText("You have offered a draw.")).toBeVisible();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.reload();
  await expect(page.getByText("You have offered a draw.")).toBeVisible();
  await bo.ask("answer_offer", { accept: false });
  await expect(page.getByText("Your offer was declined.")).toBeVisible();

  await button(page, "Take 3").click();
  line.breakAt(({ id }) => id && id === line.requests("offer")[1]?.id);
  await button(page, "Take back my move").click();
  await expect(page.getByText("You have asked to take")).toBeVisible();
  await bo.ask("answer_offer", { accept: true });
  await expectPile(page, 10);
  await expect(page.getByText("Your offer was declined.")).toBeHidden();

  await bo.ask("offer", { what: "draw" });
  await expect(button(page, "Accept")).toBeVisible();
  line.offline = true;
  line.cut();
  await expect(page.getByText("Reconnecting…")).toBeVisible();
  await button(page, "Accept").click();
  await expect(page.getByRole("alert")).toContainText("connection");
  line.offline = false;
  await expect(page.getByText("Reconnecting…")).toBeHidden();
  await button(page, "Accept").dblclick();
  await expect(headline(page)).toHaveText("It is a draw.");
  expect(line.requests("resign")).toEqual([]);
  expect(line.requests("offer")).toHaveLength(2);
  expect(line.requests("answer_offer")).toHaveLength(1);
});

test("the list of moves keeps its place when the line breaks, and Back leaves the replay", async ({
  page,
  server,
  rig,
}) => {
  const [line, bo] = [await Tamper.with(page), rig.peer(server)];
  await coinsAgainst(page, bo, server.url);
  await button(page, "Take 1").click();
  await bo.move(take(2));
  await bo.ask("resign");
  await page.getByRole("link", { name: "Replay" }).click();
  await button(page, "Where was it lost?").waitFor();
  await page.locator(".moves li button").first().dblclick();
  await expectPile(page, 9);
  line.offline = true;
  line.cut();
  await expect(page.getByText("Reconnecting…")).toBeVisible();
  await page.locator(".moves li button").last().click();
  line.offline = false;
  await expect(page.getByText("Reconnecting…")).toBeHidden();
  await expectPile(page, 7);
  await page.goBack();
  await expect(headline(page)).toHaveText("You win!");
});
