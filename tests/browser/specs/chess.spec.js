/** @file Chess by finger and by keyboard, clocks for a whole round, and the review of a round. */

import { readFileSync } from "node:fs";

import { expect, test } from "../rig/fixtures.js";
import { GroupPeer, joinGroup } from "../rig/group.js";
import { inspect } from "../rig/inspect.js";
import { TEN_COINS, button, expectPile, guestOf, headline, openRoom, take } from "../rig/steps.js";

test.use({ hasTouch: true });

const square = (page, name) => page.locator(`[data-square=${name}]`);
const expectOn = (page, name, piece) =>
  expect(square(page, name)).toHaveAccessibleName(new RegExp(`^${name}, ${piece}`));
const moves = (page) => page.locator(".score-sheet button");
const uci = (move) => ({ kind: "move", uci: move });

/** Ada on the page, who has White, and Bo. */
async function against(page, server, rig) {
  const room = await openRoom(page, server.url, { game: "Chess" });
  const bo = rig.peer(server);
  await bo.ask("join", { room, name: "Bo" });
  await expect(square(page, "e2")).toBeVisible();
  await expect(headline(page)).toHaveText("Your turn");
  return bo;
}

/** Bo moves, and the page shows it. */
async function answer(page, bo, move) {
  await bo.move(uci(move));
  await expect(page.locator(`.moved[data-square=${move.slice(0, 2)}]`)).toBeVisible();
}

async function tap(page, ...names) {
  for (const name of names) await square(page, name).tap();
}

/** Drags by a finger to a square or a point, and does `meanwhile` before letting go. */
async function drag(page, from, to, meanwhile) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const middle = async (name) => {
    const { x, y, width } = await square(page, name).boundingBox();
    return { x: x + width / 2, y: y + width / 2 };
  };
  // Unlike a tap, a bare touch does not wait for the guard against double taps.
  await expect(page.locator(".tap-cover")).toHaveCount(0);
  await touch("touchStart", await middle(from));
  await touch("touchMove", typeof to === "string" ? await middle(to) : to);
  await meanwhile?.();
  await touch("touchEnd");
}

test("a clumsy finger drags, taps, premoves, castles and promotes", async ({ page, server, rig }) => {
  const bo = await against(page, server, rig);
  expect(bo.room.clock).toEqual({ seconds: 600, increment: 5 });
  expect((await page.locator(".squares").boundingBox()).width).toBe(390);
  await drag(page, "e2", { x: 200, y: 20 }, () => expect(page.locator(".target")).toHaveCount(2));
  await drag(page, "e2", "e5");
  await tap(page, "g1", "g1");
  await expect(page.locator(".chosen, .lifted, .target")).toHaveCount(0);
  expect(await page.evaluate(() => scrollY)).toBe(0);

  await drag(page, "e2", "e4");
  await tap(page, "e4", "d5");
  await expect(page.locator(".premoved")).toHaveCount(2);
  await bo.move(uci("d7d5"));
  await expect(moves(page)).toHaveText(["e4", "d5", "exd5"]);
  await drag(page, "d5", "c6", async () => {
    await answer(page, bo, "c7c5");
  });
  await expect(square(page, "c5")).toHaveAccessibleName("c5");
  // This premove is not legal when its turn comes.
  await tap(page, "c6", "d7");
  await answer(page, bo, "g8f6");
  await tap(page, "c6", "b7");
  await answer(page, bo, "e7e6");

  await tap(page, "b7", "a8");
  await button(page, "Cancel the move").tap();
  await expectOn(page, "a8", "black rook");
  await drag(page, "b7", "a8");
  await button(page, "white knight").tap();
  for (const [reply, ...taps] of [
    ["a7a6", "g1", "f3"],
    ["a6a5", "f1", "b5"],
    ["c8d7", "e1", "h1"],
  ]) {
    await answer(page, bo, reply);
    await tap(page, ...taps);
  }
  await expect(moves(page).last()).toHaveText("O-O");
  await expect(page.locator(".chess-player.white .material")).toHaveText("+10");

  await button(page, "Bb5+").tap();
  await expectOn(page, "e8", "black king, in check");
  await expectOn(page, "a8", "white knight");
  await button(page, "To the latest move").tap();
  await expectOn(page, "f1", "white rook");
  await inspect(page, "chess");
});

test("a move is shown at once, and put back without a connection", async ({ page, server, rig }) => {
  await against(page, server, rig);
  server.program.child.kill("SIGSTOP");
  await tap(page, "e2", "e4");
  await expectOn(page, "e4", "white pawn");
  await expect(moves(page)).toHaveCount(0);
  server.program.child.kill("SIGCONT");
  await button(page, "Take back my move").waitFor();
  await button(page, "Resign").tap();
  await button(page.getByRole("dialog"), "Resign").tap();
  await expect(headline(page)).toHaveText("You lose.");

  await against(
    await page
      .context()
      .newPage()
      .then((tab) => (page = tab)),
    server,
    rig,
  );
  await drag(page, "d2", "d4", async () => {
    await server.stop();
    await expect(page.locator("main.away")).toBeVisible();
  });
  await expect(page.getByRole("alert")).toContainText("no connection");
  await expectOn(page, "d2", "white pawn");
});

test("Black plays by keyboard, is mated, and learns where it was lost", async ({ page, server, rig }) => {
  const bo = rig.peer(server);
  await guestOf(page, bo, server.url, { game: { kind: "chess" } });
  const type = async (text) => {
    await page.keyboard.type(text);
    await page.keyboard.press("Enter");
  };
  await answer(page, bo, "e2e4");
  for (const key of ["ArrowLeft", "Enter", "ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await answer(page, bo, "f1c4");
  await type("Nc5");
  await expect(page.getByRole("alert")).toContainText("“Nc5” is not a legal move");
  await type("nc6");
  await answer(page, bo, "d1h5");
  await page.locator("header [lang=de]").dispatchEvent("click");
  await expect(moves(page)).toHaveText(["e4", "e5", "Lc4", "Sc6", "Dh5"]);
  await type("Sf6");
  await answer(page, bo, "h5f7");
  await page.locator("header [lang=en]").dispatchEvent("click");
  await expect(page.locator(".ending")).toContainText("Checkmate.");

  await button(page, "Where was it lost?").click();
  await expect(page.locator(".review")).toContainText("lost the round: Ada moves a knight from g8 to f6.");
  await expect(page.locator(".score-sheet .mistake")).toHaveText("Nf6?");
  await expect(page.locator(".chessboard .arrow")).toBeVisible();
  await expect(page.locator(".square").first()).toHaveAttribute("data-square", "h1");
  await inspect(page, "chess-review");
  await button(page, "As played").click();
  await expectOn(page, "f6", "black knight");
  await button(page, "Flip board").click();
  await expect(page.locator(".square").first()).toHaveAttribute("data-square", "a8");
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Download as PGN").click()]);
  expect(readFileSync(await file.path(), "utf8")).toContain("4. Qxf7# 1-0");
});

test("a clock counts tenths, and running out is said in the replay too", async ({ page, server, rig }) => {
  const bo = rig.peer(server);
  await guestOf(page, bo, server.url, { game: TEN_COINS, clock: { seconds: 2 } });
  await expect(page.getByRole("timer", { name: "Clock of Ada" })).toHaveText("0:02.0");
  await expect(page.getByRole("timer", { name: "Clock of Bo" })).toHaveText("0:00.0");
  await expect(page.locator(".ending")).toContainText("Ada wins. Bo ran out of time.");
  await page.getByRole("link", { name: "Replay" }).click();
  await expect(page.locator(".replay .ending")).toContainText("Bo ran out of time.");
});

test("a clock is right after the tab has slept", async ({ page, server, rig }) => {
  await page.clock.install();
  await guestOf(page, rig.peer(server), server.url, { game: TEN_COINS, clock: { seconds: 600 } });
  const clock = page.getByRole("timer", { name: "Clock of Bo" });
  await expect(clock).toHaveText(/^9:/);
  // The date moves on, and no timer fires.
  await page.clock.setSystemTime(Date.now() + 300_000);
  await expect(clock).toHaveText(/^4:/);
});

test("a replay of coins shows the losing move, or why a round was forfeited", async ({
  page,
  server,
  rig,
}) => {
  const bo = rig.peer(server);
  await guestOf(page, bo, server.url, { game: TEN_COINS });
  for (const [count, left] of [
    [1, 9],
    [3, 5],
    [3, 1],
  ]) {
    await bo.move(take(count));
    await expectPile(page, left);
    await page.keyboard.press("1");
    await bo.until((room) => room.game.pile === left - 1);
  }
  await button(page, "Where was it lost?").click();
  await expect(page.locator(".review")).toContainText("This move lost the round: Bo takes 1 coin.");
  await expect(page.locator(".review")).toContainText("Better: Bo takes 2 coins.");
  await expect(page.locator(".review")).not.toContainText("estimate");
  await expect(page.locator(".moves .mistake")).toContainText("1. Bo takes 1 coin.");
  await expectPile(page, 8);

  await page.goBack();
  await bo.ask("rematch");
  await button(page, "Rematch").click();
  await expect(headline(page)).toHaveText("Your turn");
  await page.keyboard.press("1");
  await bo.until((room) => room.to_move === 1);
  await bo.ask("forfeit", { turn: bo.room.turn, cause: "crash" });
  await page.getByRole("link", { name: "Replay" }).click();
  await expect(page.locator(".replay")).toContainText("Bo forfeited because the program failed.");
});

test("at a group's table, the player is told that the opponent has left", async ({ page, server }) => {
  const leader = new GroupPeer(server);
  const { group } = await leader.ask("create_group", { title: "Club" });
  const bo = await new GroupPeer(server).join(group, "Bo");
  await joinGroup(page, `${server.url}g/${group}`, "Ada");
  await expect(headline(page)).toHaveText("Hello, Ada!");
  await leader.ask("start_contest", { format: "league", game: { kind: "chess" } });
  await expect(page.getByRole("timer")).toHaveCount(2);
  await bo.ask("leave_group");
  await expect(page.getByRole("main")).toContainText("Bo has left the group.");
});

test("a replay gives the move for which a program forfeited", async ({ page, server }) => {
  const leader = new GroupPeer(server);
  const { group } = await leader.ask("create_group", { title: "Club" });
  // A refused move is free text, which is shown only where chat is.
  await leader.ask("set_group", { chat: true });
  const bots = [await new GroupPeer(server).join(group, "Bo"), await new GroupPeer(server).join(group, "Cy")];
  const game = { kind: "chess" };
  await leader.ask("start_contest", { format: "league", game, programs: true, rounds: 1 });
  for (const bot of bots) bot.play(() => uci("e2e5"));
  await bots[0].until((room) => room.result);
  await page.goto(`${server.url}g/${group}/board#replay=${bots[0].room.result}`);
  await expect(page.locator(".replay .ending")).toContainText(
    /forfeited with a move that the rules refuse. The move was: .*e2e5.* That move is not legal here./,
  );
});
