/** @file What matters is in sight without scrolling, on the smallest phone and on a school's projector. */

import { expect, test } from "../rig/fixtures.js";
import { GroupPeer, joinGroup } from "../rig/group.js";
import { brokenWords } from "../rig/inspect.js";
import { TEN_COINS, button, chooseGame, guestOf, headline, openRoom, playCard, take } from "../rig/steps.js";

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

/** Covers the lower part of the page as a phone's keyboard does, which leaves the window as it is. */
function showPhoneKeyboard(page, inView) {
  return page.evaluate((height) => {
    Object.defineProperty(visualViewport, "height", { value: height, configurable: true });
    visualViewport.dispatchEvent(new Event("resize"));
  }, inView);
}

async function expectAbove(inView, ...targets) {
  for (const target of targets) {
    const { y, height } = await target.boundingBox();
    expect(y, `${target}`).toBeGreaterThanOrEqual(0);
    expect(y + height, `${target}`).toBeLessThanOrEqual(inView);
  }
}

test("a word of 15 letters stays whole, and in sight above a phone's keyboard", async ({
  page,
  server,
  rig,
}) => {
  const bo = rig.peer(server);
  await guestOf(page, bo, server.url, { game: { kind: "hangman" } });
  await bo.move({ kind: "set_word", word: "geburtstagsfest" });
  const gaps = page.locator(".word span span");
  await expect(gaps).toHaveCount(15);
  expect((await gaps.last().boundingBox()).y).toBe((await gaps.first().boundingBox()).y);

  const box = page.getByLabel("A letter or the word");
  await box.click();
  await showPhoneKeyboard(page, 230);
  await expectAbove(230, page.locator(".word"), box);
  await showPhoneKeyboard(page, 568);
  await expect(button(page, "e")).toBeVisible();
});

test("each question of a quiz stays in sight above a phone's keyboard", async ({ page, server }) => {
  const leader = new GroupPeer(server);
  const { group } = await leader.ask("create_group");
  const clues = ["Geburtstagsfest", "ein Fest, zu dem man alle seine Freunde und Nachbarn einlädt"];
  await leader.ask("set_words", { words: clues.map((clue, index) => ({ word: `la fête ${index}`, clue })) });
  await joinGroup(page, `${server.url}g/${group}`, "Ada");
  await expect(headline(page)).toHaveText("Hello, Ada!");
  await leader.ask("start_contest", { format: "race", game: { kind: "quiz" } });
  const [box, prompt] = [page.getByLabel("Your answer"), page.locator(".prompt")];
  await expect(box).toBeFocused();
  await showPhoneKeyboard(page, 290);
  for (const next of [true, false]) {
    await expect(headline(page)).toHaveText("Your turn");
    await expectAbove(290, prompt, box);
    expect(await page.evaluate(brokenWords, ".prompt")).toEqual([]);
    if (!next) break;
    await page.keyboard.type("x\n");
    await expect(button(page, "Next")).toBeEnabled();
    await expectAbove(290, page.locator(".solution"), box);
    await page.keyboard.press("Enter");
  }
});

test("in German, nothing lies over a form's fields or a card's numbers", async ({ server, device }) => {
  const page = await device({
    locale: "de-DE",
    viewport: { width: 320, height: 568 },
    reducedMotion: "reduce",
  });
  const covers = async (upper, lower) => {
    const [a, b] = [await upper.boundingBox(), await lower.boundingBox()];
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  };
  await page.goto(server.url);
  await chooseGame(page, "Stichspiel");
  await button(page, "Gegen Bots").click();
  const start = button(page, "Los geht’s");
  await expect(start).toBeVisible();
  for (const field of await page.locator(".sheet label").all())
    expect(await covers(start, field)).toBe(false);

  await start.click();
  const overlap = await page.waitForFunction(
    () => {
      const label = document.querySelector(".slot small");
      const number = label?.parentElement.querySelector("b:last-child");
      document.querySelector(".hand .playable")?.click();
      return number && [number.getBoundingClientRect().bottom - label.getBoundingClientRect().top];
    },
    null,
    { polling: 200 },
  );
  expect((await overlap.jsonValue())[0]).toBeLessThanOrEqual(0);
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
