/** @file What matters is in sight without scrolling, on the smallest phone and on a school's projector. */

import { expect, test } from "../rig/fixtures.js";
import { TEN_COINS, button, guestOf, headline, openRoom, playCard, take } from "../rig/steps.js";

const PROJECTOR = { viewport: { width: 1280, height: 720 }, locale: "de-DE" };
const FIRST_NAMES = [
  "Maximilian",
  "Charlotte",
  "Konstantin",
  "Alexandra",
  "Mohammed",
  "Wilhelmine",
  "Christopher",
];

test.use({ viewport: { width: 320, height: 568 } });

async function expectInSight(page, target) {
  await expect(target).toBeVisible();
  await page.evaluate(() => scrollTo(0, 0));
  await expect(target).toBeInViewport({ ratio: 0.98 });
}

test("every key and Rematch are in sight, and a new round starts at the top", async ({
  page,
  server,
  rig,
}) => {
  const bo = rig.peer(server);
  await guestOf(page, bo, server.url, { game: { kind: "hangman", spelling: "natural" }, turn_seconds: 600 });
  await bo.move({ kind: "set_word", word: "библиотека", clue: "library" });
  await expectInSight(page, page.locator(".key").last());
  await page.getByLabel("A letter or the word").fill("библиотека");
  await button(page, "Guess").click();
  await expectInSight(page, button(page, "Rematch"));

  await button(page, "Rematch").click();
  await page.evaluate(() => scrollTo(0, 1000));
  await bo.ask("rematch");
  await expect(headline(page)).toHaveText("Think of a word");
  await expect(headline(page)).toBeInViewport({ ratio: 0.98 });
  await expect(button(page, "Set word")).toBeInViewport({ ratio: 0.98 });
});

test("the buttons under thirty coins are in sight, and reconnecting hides no switch", async ({
  page,
  server,
  rig,
}) => {
  const bo = rig.peer(server);
  await guestOf(page, bo, server.url, {
    game: { ...TEN_COINS, min_pile: 30, max_pile: 30, most: 5, last_coin: "loses" },
  });
  await bo.move(take(1));
  await expectInSight(page, button(page, "Take 5"));
  await server.stop();
  await expect(page.getByText("Reconnecting…")).toBeVisible();
  for (const name of ["Rules", "Dark colours"]) await button(page, name).click({ trial: true });
});

test("a hand of twelve is in sight, each card wide enough for a finger", async ({ page, server }) => {
  const options = { "Cards in each suit": "12", "Bots among them": "2", "Bots move at once": "on" };
  await openRoom(page, server.url, { game: "Tricks", options });
  await expect(page.locator(".hand button")).toHaveCount(12);
  for (const card of await page.locator(".hand button").all()) {
    await expectInSight(page, card);
    expect((await card.boundingBox()).width).toBeGreaterThan(40);
  }
  for (let cards = 12; cards > 0; cards--) await playCard(page);
  await expectInSight(page, button(page, "Rematch"));
});

test("the board has a class's first names whole, and every code uncovered", async ({
  server,
  rig,
  device,
}) => {
  const { games } = await rig.peer(server).ask("info");
  const forTwo = games.filter(({ default_seats: seats }) => seats === 2);
  for (let pair = 0; pair < 15; pair++) {
    const game = { kind: forTwo[pair % forTwo.length].kind };
    const { room } = await rig.peer(server).ask("create", { game, name: FIRST_NAMES[pair % 7] });
    await rig.peer(server).ask("join", { room, name: FIRST_NAMES[(pair + 3) % 7] });
  }
  const board = await device(PROJECTOR);
  await board.goto(`${server.url}board`);
  await expect(board.locator(".rooms > li")).toHaveCount(15);
  const cut = await board
    .locator(".sitters span, .rooms h3")
    .evaluateAll((all) =>
      all.filter((text) => text.scrollWidth > text.clientWidth).map((text) => text.textContent),
    );
  expect(cut).toEqual([]);
  expect(await board.evaluate(() => document.documentElement.scrollHeight)).toBe(720);
});

test("a projector shows the result of a watched hangman", async ({ server, rig, device }) => {
  const [ada, bo] = [rig.peer(server), rig.peer(server)];
  const { room } = await ada.ask("create", { game: { kind: "hangman" }, name: "Ada" });
  await bo.ask("join", { room, name: "Bo" });
  await ada.move({ kind: "set_word", word: "Füße", clue: "unten" });
  await bo.move({ kind: "word", word: "fuesse" });
  const projector = await device(PROJECTOR);
  await projector.goto(`${server.url}r/${room}#watch`);
  await expectInSight(projector, projector.locator(".figures"));
});
