/** @file The quiz as pupils and the projector see it: alone, at both paces, in practice and in a replay. */

import { join } from "node:path";

import { expect, test } from "../rig/fixtures.js";
import { GroupPeer, joinGroup, link, region } from "../rig/group.js";
import { inspect } from "../rig/inspect.js";
import { button, chooseGame, headline } from "../rig/steps.js";

const WORDS = { school: "l'école", boy: "le garçon", "the window": "la fenêtre" };

const box = (page) => page.getByLabel("Your answer");
const prompt = (page) => page.locator(".prompt");

/** Ada on the page, and a leader and classmates without one. */
async function lesson(page, server, { words = WORDS, others = [], url = server.url, ...start } = {}) {
  const leader = new GroupPeer(server);
  const { group } = await leader.ask("create_group", { title: "7b" });
  await leader.ask("set_words", { words: Object.entries(words).map(([clue, word]) => ({ word, clue })) });
  const peers = [];
  for (const name of others) peers.push(await new GroupPeer(server).join(group, name));
  await joinGroup(page, `${url}g/${group}`, "Ada");
  await expect(headline(page)).toHaveText("Hello, Ada!");
  const begin = (more) => leader.ask("start_contest", { format: "race", game: { kind: "quiz" }, ...more });
  await begin(start);
  const solution = async () => words[await prompt(page).textContent()];
  return { leader, peers, begin, solution, board: `${url}g/${group}/board` };
}

/** Types wherever the focus is. */
async function answer(page, text) {
  await expect(headline(page)).toHaveText("Your turn");
  await expect(box(page)).toBeFocused();
  await page.keyboard.insertText(text);
  await page.keyboard.press("Enter");
}

async function goOn(page, label = "Next") {
  await expect(button(page, label)).toBeEnabled();
  await page.keyboard.press("Enter");
}

/** Nothing on a projector may lie outside its box. */
async function inspectBoard(page, name) {
  await inspect(page, name);
  await page.setViewportSize({ width: 1024, height: 768 });
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `1024-${name}.png`) });
  const cut = await page
    .locator(".felt, html")
    .evaluateAll((all) => all.filter((each) => each.scrollHeight > each.clientHeight + 1).length);
  expect(cut, name).toBe(0);
}

test("one box keeps the focus through a quiz, and a double Enter skips nothing", async ({ page, server }) => {
  const { solution } = await lesson(page, server);
  await expect(box(page)).toBeFocused();
  await box(page).evaluate((input) => input.addEventListener("blur", () => (window.blurred = true)));
  const first = await box(page).elementHandle();
  for (const name of ["autocorrect", "autocapitalize", "autocomplete"])
    await expect(box(page)).toHaveAttribute(name, "off");
  await inspect(page, "quiz-question");

  // The second Enter comes in the very moment of the verdict.
  await page.locator(".banner").evaluate((banner) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      document.querySelector(".controls form").requestSubmit();
    });
    observer.observe(banner, { attributeFilter: ["class"] });
  });
  await answer(page, await solution());
  await expect(button(page, "Next")).toBeEnabled();
  await expect(headline(page)).toHaveText("Right!");
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Enter");
  await expect(page.getByText("Question 2 of 3")).toBeVisible();

  const word = await solution();
  await answer(page, word.normalize("NFD").replace(/\p{M}/gu, ""));
  await expect(headline(page)).toHaveText("Almost!");
  await expect(page.locator(".solution")).toHaveText(word);
  await expect(page.locator(".solution mark")).toHaveText(/^[éçê]$/);
  await expect(page.locator(".given mark")).toHaveCSS("outline-style", "dashed");
  await inspect(page, "quiz-almost");
  await goOn(page);

  await button(page, "I don’t know").click();
  await expect(headline(page)).toHaveText("Here is the solution.");
  expect(await first.evaluate((input) => input === document.activeElement && !window.blurred)).toBe(true);
  await goOn(page, "To the standings");
  await expect(page.locator(".own-rank")).toContainText("1½ of 3 right");
  await inspect(page, "quiz-member");
});

test("keys write at the caret, and an input method's Enter sends nothing", async ({ page, server }) => {
  await lesson(page, server, { words: { "the dog": "犬", "the door": "Tür" } });
  await expect(box(page)).toBeFocused();
  await page.keyboard.type("Tr");
  await page.keyboard.press("ArrowLeft");
  await button(page, "ü").dblclick();
  await page.keyboard.press("Backspace");
  await expect(box(page)).toHaveValue("Tür");
  await expect(box(page)).toBeFocused();

  await box(page).clear();
  const browser = await page.context().newCDPSession(page);
  await browser.send("Input.imeSetComposition", { text: "いぬ", selectionStart: 2, selectionEnd: 2 });
  await page.keyboard.press("Enter");
  await browser.send("Input.insertText", { text: "猫" });
  await expect(box(page)).toHaveValue("猫");
  await page.keyboard.press("Enter");
  await expect(headline(page)).toHaveText("Not yet.");
  await expect(page.locator(".given")).toHaveText("猫");
});

test("right-to-left text runs from the right, and markup stays text", async ({ page, server }) => {
  await lesson(page, server, { words: { "<b>the school</b>": "المدرسة الكبيرة!" } });
  await box(page).fill("المدرسه الكبيرة");
  await expect(prompt(page)).toHaveText("<b>the school</b>");
  await expect(box(page)).toHaveCSS("direction", "rtl");
  await page.keyboard.press("Enter");
  await expect(page.locator(".solution")).toHaveCSS("direction", "rtl");
  await inspect(page, "quiz-arabic");
});

test("what is typed survives a pause, a lost connection and a reload", async ({ page, server, rig }) => {
  const proxy = await rig.proxy(server);
  const { leader, solution } = await lesson(page, server, { url: proxy.url });
  await box(page).fill(await solution());
  await leader.ask("set_group", { paused: true });
  await expect(headline(page)).toHaveText("Paused");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).not.toBeEmpty();
  proxy.cut();
  await leader.ask("set_group", { paused: false });
  await expect(headline(page)).toHaveText("Your turn");
  await expect(box(page)).toBeFocused();
  await expect(box(page)).toHaveValue(await solution());
  await page.reload();
  await answer(page, "");
  await expect(headline(page)).toHaveText("Right!");
});

test("when time is up, no bot is said to have answered", async ({ page, server }) => {
  await lesson(page, server, { turn_seconds: 1 });
  await expect(page.locator(".caption")).toHaveText("Time was up.");
  await expect(page.locator(".solution")).toBeVisible();
  await inspect(page, "quiz-too-late");
});

test("together, the projector has the question and then the solution, but nobody's answer", async ({
  page,
  device,
  server,
}) => {
  const start = { others: ["Bo", "Cleo"], pace: "together", rounds: 2, turn_seconds: 600 };
  const { leader, peers, solution, board } = await lesson(page, server, start);
  const [bo, cleo] = peers;
  const projector = await device();
  await projector.goto(board);
  const word = await solution();
  await expect(projector.locator(".asked")).toHaveText(await prompt(page).textContent());
  await expect(page.getByRole("timer")).toBeVisible();
  const seconds = await projector.getByRole("timer").textContent();
  await expect(projector.getByRole("timer")).not.toHaveText(seconds);
  await answer(page, "something rude");
  await expect(headline(page)).toHaveText("Answer sent");
  await expect(page.locator(".given")).toHaveText("something rude");
  await bo.move({ kind: "answer", text: word });
  await expect(projector.getByText("2 of 3 have answered")).toBeVisible();
  for (const each of [page, projector]) await expect(each.locator("body")).not.toContainText(word);
  await inspect(page, "quiz-held");
  await inspectBoard(projector, "board-question");

  await cleo.move({ kind: "answer", text: word.normalize("NFD").replace(/\p{M}/gu, "") });
  await expect(projector.locator(".solved")).toHaveText(word);
  await expect(projector.locator(".question b")).toHaveText(["Right: 1", "Almost: 1", "Not yet: 1"]);
  await expect(projector.locator("body")).not.toContainText(/rude|Ada/);
  await expect(headline(page)).toHaveText("Not yet.");
  await expect(page.locator(".caption")).toHaveText("");
  await inspectBoard(projector, "board-solution");

  await leader.ask("next_question");
  await expect(headline(page)).toHaveText("Your turn");
  await expect(box(page)).toBeFocused();
  await leader.ask("next_question");
  await expect(headline(page)).toHaveText("Here is the solution.");
  await expect(projector.locator(".solved")).toHaveText(await solution());
  await leader.ask("next_question");
  await expect(projector.locator(".podium b")).toHaveText(["Bo", "Cleo"]);
  await expect(page.locator(".podium b")).toHaveText(["Bo", "Cleo"]);
  await expect(page.locator(".own-rank")).toContainText("Rank 3 of 3");
});

test("choices are tapped or taken by their digit, and long ones fit a projector", async ({
  page,
  device,
  server,
}) => {
  const long = (name) => `${name} ${"and a long way of saying so, ".repeat(6)}`.trim();
  const words = Object.fromEntries(
    ["one", "two", "three", "four"].map((name) => [long(`${name}?`), long(name)]),
  );
  const game = { kind: "quiz", answer: "choice" };
  const { leader, begin, solution, board } = await lesson(page, server, {
    words,
    game,
    pace: "together",
    rounds: 1,
  });
  const projector = await device();
  await projector.goto(board);
  await expect(projector.locator(".question li")).toHaveCount(4);
  await page
    .locator(".answers button")
    .filter({ hasNotText: await solution() })
    .first()
    .click();
  await expect(projector.locator(".question .golden")).toHaveText(await solution());
  await inspectBoard(projector, "board-long");
  await leader.ask("next_question");
  await expect(projector.getByText("Nobody has scored this time.")).toBeVisible();

  const short = Object.entries({ ...WORDS, dog: "le chien" }).map(([clue, word]) => ({ word, clue }));
  await begin({ game, words: short });
  await expect(page.getByText("Question 1 of 4")).toBeVisible();
  const asked = await prompt(page).textContent();
  const offered = await page.locator(".answers bdi").allTextContents();
  await page.keyboard.press(
    String(1 + offered.findIndex((text) => short.some(({ word, clue }) => word === text && clue === asked))),
  );
  await expect(headline(page)).toHaveText("Right!");
  await goOn(page);
  await expect(headline(page)).toHaveText("Your turn");
  await page.keyboard.press("Enter");
  await expect(projector.getByRole("img", { name: "1 of 4 done" })).toBeVisible();
  await inspectBoard(projector, "board-race");
  await page.locator(".answers button").first().click();
  await expect(page.locator(".answers .right")).toBeVisible();
  await inspect(page, "quiz-choices");
});

test("a pupil sees their progress, and practises until they stop or a quiz calls", async ({
  page,
  server,
  rig,
}) => {
  const proxy = await rig.proxy(server);
  const { begin, solution } = await lesson(page, server, { url: proxy.url, rounds: 2 });
  await answer(page, await solution());
  await goOn(page);
  await expect(page.getByText("Question 2 of 2")).toBeVisible();
  const missed = await solution();
  await answer(page, "no idea");
  await goOn(page, "To the standings");
  await link(page, "My progress").click();
  await expect(page.locator(".chart b")).toHaveText(["50%"]);
  await expect(page.locator(".missed-words b")).toHaveText([missed]);
  await inspect(page, "quiz-progress");

  await link(page, "Practise").click();
  await box(page).fill(missed);
  await inspect(page, "quiz-practice");
  const entered = page.evaluate(() => new Promise((resolve) => addEventListener("entered", () => resolve())));
  proxy.cut();
  await entered;
  await expect(box(page)).toHaveValue(missed);
  await expect(async () => {
    await page.keyboard.press("Enter");
    await expect(headline(page)).toHaveText("Right!", { timeout: 2000 });
  }).toPass();
  await goOn(page);
  await expect(page.getByText("Practice · question 2")).toBeVisible();
  await link(page, "Stop").click();
  await link(page, "My progress").click();
  await expect(page.getByText("You knew every word the last time.")).toBeVisible();

  await link(page, "Practise").click();
  await expect(box(page)).toBeVisible();
  await page.reload();
  await expect(box(page)).toBeVisible();
  await begin();
  await expect(page.getByText("Question 1 of 3")).toBeVisible();
  await answer(page, await solution());
  await expect(headline(page)).toHaveText("Right!");
});

test("alone from the home page, which loads none of a round's code, and as a replay", async ({
  page,
  server,
}) => {
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.goto(server.url);
  await chooseGame(page, "Quiz", "Ada");
  await button(page, "Play").click();
  await page.getByRole("radio", { name: "exact" }).check();
  await inspect(page, "quiz-form");
  expect(asked.filter((url) => url.includes("games/quiz/"))).toEqual([]);
  await button(page.getByRole("dialog"), "Play").click();
  await expect(page.locator(".room-bar")).toContainText("exact marking");
  await answer(page, "xyz");
  await expect(headline(page)).toHaveText("Not yet.");

  await link(page, "Replay").click();
  await expect(prompt(page)).toBeVisible();
  await expect(page.locator(".solution")).toHaveCount(0);
  await button(page, "To the end").click();
  await expect(page.locator(".solution")).toBeVisible();
  await expect(page.locator("main")).not.toContainText(/lose|wins/);
  await inspect(page, "quiz-replay");
  await link(page, "Back").click();
  await goOn(page);
  await expect(headline(page)).toHaveText("Your turn");
  await button(page, "Leave").click();
  await link(page, "Past rounds").click();
  await expect(page.getByText("Ada saw the solution.")).toBeVisible();
});
