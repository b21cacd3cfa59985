/** @file The quiz as its teacher has it: lists, both paces, accepting an answer, and the term. */

import { expect, test } from "../rig/fixtures.js";
import {
  GroupPeer,
  LAPTOP,
  addClassList,
  addWords,
  answering,
  download,
  keyLink,
  link,
  openStep,
  openTab,
  region,
  secondLeader,
  startGroup,
  unfold,
} from "../rig/group.js";
import { inspect } from "../rig/inspect.js";
import { button, headline } from "../rig/steps.js";

const WORDS = { dog: "le chien", school: "l'école", car: "la voiture" };
const LINES = Object.entries(WORDS).map(([clue, word]) => `${word} - ${clue}`);

test.use(LAPTOP);

const box = (page, name) => page.getByRole("textbox", { name, exact: true });
const marks = (page, name) => region(page, "Who knows what").getByRole("row", { name }).getByRole("cell");

test("a quiz is marked, corrected and asked again, and the term remembers it", async ({ page, server }) => {
  const code = await startGroup(page, server.url, "7b");
  await addClassList(page, "Ada\nBo\nCleo\nDeniz");
  await addWords(page, ["le chat - cat"], "Unit 2");
  await addWords(page, [...LINES, "bonjour"], "Unit 3");
  await expect(page.getByText("1 word has no clue, so the quiz leaves it out.")).toBeVisible();
  await page.getByLabel("Unit 3").uncheck();
  await button(page, "Start the quiz").click();
  await expect(page.getByRole("alert")).toContainText("Tick at least one list.");
  await page.getByLabel("Unit 2").check();
  await page.getByLabel("Unit 3").check();
  await expect(page.getByText("4 questions")).toBeVisible();
  await page.getByLabel("Unit 2").uncheck();
  await inspect(page, "quiz-new");

  const peers = [];
  for (const name of ["Ada", "Bo", "Cleo"]) peers.push(await new GroupPeer(server).join(code, name));
  const [ada, bo, cleo] = peers;
  await unfold(page, "More");
  await page.getByLabel("A title for the results").fill("Week 1");
  await button(page, "Start the quiz").dblclick();
  ada.play(answering(WORDS));
  bo.play(answering({ dog: "<b>la chien", school: "l'ecole", car: "l'auto" }));
  await expect(marks(page, "Bo")).toHaveText(["½", "½", "✗", "✗"]);
  await expect(marks(page, "Ada")).toHaveText(["3", "✓", "✓", "✓"]);
  await button(page, "wrong · <b>la chien").click();
  await expect(page.getByRole("dialog")).toContainText("le chien");
  await button(page, "Close").click();
  cleo.play(answering({ dog: "le chien", car: "L'auto" }));

  const hardest = region(page, "The hardest words");
  await expect(hardest.locator(".key-line")).toHaveText(["la voiture", "l'école", "le chien"]);
  await expect(hardest.locator(".wrong-answers").first()).toContainText("2×l'auto");
  await inspect(page, "quiz-results");
  await button(hardest, "Accept: l'auto").dblclick();
  await expect(hardest.locator(".key-line")).toHaveText(["l'école", "le chien"]);
  await expect(hardest).toContainText("“l'auto” now counts as right.");
  await expect(marks(page, "Cleo").first()).toHaveText("2");
  await button(page, "Ask the hardest again").click();
  await expect(marks(page, "Ada")).toHaveText(["2", "✓", "✓"]);
  await expect(link(page, "New contest")).toBeVisible();

  await openTab(page, "Results");
  const pupils = region(page, "The class over the term").locator(".term > li");
  await expect(pupils).toHaveText([
    /Ada.*100% in all/,
    /Bo.*40% in all/,
    /Cleo.*60% in all/,
    /Deniz.*Absent: /,
  ]);
  await expect(region(page, "The class’s weakest words").locator("b")).toHaveText(["l'école", "le chien"]);
  const { name, text } = await download(page, "Download the term’s table");
  expect(name).toBe("7b-term.csv");
  expect(text).toMatch(/\d{4}-\d\d-\d\d.*\r\nAda,100,100\r\nBo,40,40\r\nCleo,60,60\r\nDeniz,,/);
  await inspect(page, "quiz-term");

  await link(page, "Bo").click();
  await page.reload();
  const sheet = region(page, "Bo");
  await expect(sheet.getByRole("row", { name: "Week 1" })).toContainText("1½ of 3");
  await expect(sheet.locator(".word-counts li")).toHaveCount(2);
  await inspect(page, "quiz-pupil");
  await page.emulateMedia({ media: "print", colorScheme: "dark" });
  await expect(page.getByRole("link").or(page.getByRole("button"))).toHaveCount(0);
  await expect(sheet).toHaveCSS("color", "rgb(0, 0, 0)");
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/quiz-print.png` });
  await page.emulateMedia({ media: "screen" });
  await link(page, "Back").click();
  await button(page, "Ask these 2 words now").click();
  await ada.untilGroup(({ contest }) => contest.number === 3 && contest.rounds === 2);
  await expect(region(page, "Who knows what")).toBeVisible();
});

test("together, one button leads from the first question to the results", async ({ page, server }) => {
  const code = await startGroup(page, server.url, "7b");
  await addWords(page, LINES);
  const ada = await new GroupPeer(server).join(code, "Ada");
  await new GroupPeer(server).join(code, "Bo");
  await page.getByLabel("Together, on the projector").check();
  await page.getByText("More", { exact: true }).click();
  await page.getByLabel("Questions (1–3)").fill("2");
  await page.getByLabel("Seconds for a question").fill("600");
  await page.getByLabel("the clue", { exact: true }).check();
  await page.getByLabel("exact", { exact: true }).check();
  await button(page, "Start the quiz").click();
  ada.play(() => ({ kind: "answer", text: "thing" }));

  const first = region(page, "Question 1 of 2");
  await expect(first).toContainText("1 of 2 have answered");
  await expect(first.getByRole("timer")).toHaveText(/^\d{3}$/);
  await expect(first).not.toContainText(/dog|school|car/);
  expect(ada.group.contest.setup).toEqual({ kind: "quiz", ask: "clue", answer: "typed", exact: true });
  await button(page, "Show the solution").dblclick();
  await expect(first).toContainText(/→ (dog|school|car)/);
  await expect(button(first, "Accept: thing")).toBeVisible();
  await inspect(page, "quiz-together");
  await button(first, "Accept: thing").click();
  await expect(first).toContainText("1 right · 0 almost · 1 wrong");

  await button(page, "Next question").press("Enter");
  await expect(region(page, "Question 2 of 2")).toContainText("1 of 2 have answered");
  await page.keyboard.press("Enter");
  await expect(button(page, "Show the results")).toBeVisible();
  await page.reload();
  await button(page, "Show the results").click();
  await ada.untilGroup(({ contest }) => !contest.question);
  await expect(page.locator(".podium")).toContainText("Ada");
});

test("a list is changed, opened, copied and deleted, and keeps its accepted answers", async ({
  page,
  server,
}) => {
  const other = new GroupPeer(server);
  await other.ask("create_group", { title: "7c" });
  const leader = await secondLeader(page, server, await startGroup(page, server.url, "7b"));
  await leader.ask("set_words", { words: [{ word: "la voiture", clue: "car", also: ["l'auto"] }] });
  await page.evaluate(() => {
    const lists = [{ name: "Last year", saved: 1, entries: [{ word: "la mer", clue: "sea" }] }];
    localStorage["parlor/word-lists"] = JSON.stringify(lists);
  });
  await openTab(page, "Words");
  await page.getByLabel("Open for practice: List without a title").check();
  await button(page, "Change: List without a title").click();
  await page.getByLabel("The list’s title").fill(" Unit  1 ");
  await button(page, "Swap words and clues").click();
  await button(page, "Save 1 word").click();
  await expect(region(page, "The group’s lists").locator("b")).toHaveText(["Unit 1"]);
  await expect(page.getByLabel("Open for practice: Unit 1")).toBeChecked();

  await button(page, "Open: Last year").click();
  await page.getByLabel("The list’s title").fill("Unit 1");
  await button(page, "Save 1 word").click();
  await button(page, "Change the title").click();
  await page.getByLabel("The list’s title").fill("The sea");
  await button(page, "Save 1 word").click();
  await openStep(page, "Start");
  await expect(page.getByLabel("The sea")).toBeChecked();
  await openTab(page, "Words");
  await inspect(page, "quiz-lists");
  await button(page, "Delete The sea").click();
  await button(page, "Delete").click();
  await expect(region(page, "The group’s lists").locator("b")).toHaveText(["Unit 1"]);

  // This browser has never led 7c, and gets there with the server's key.
  await page.goto(keyLink(server));
  await button(page, "Lead: 7b").click();
  await openTab(page, "Words");
  await button(page, "Copy: Unit 1").click();
  await button(page, "7c").click();
  await button(page, "Save 1 word").click();
  await expect(headline(page)).toHaveText("7c");
  await other.untilGroup(({ lists }) => lists);
  const { words } = await other.ask("get_words", { list: "Unit 1" });
  expect(words).toEqual([{ word: "car", clue: "la voiture", clue_also: ["l'auto"] }]);
});

test("a tap on a column corrects the reading of words and of names", async ({ page, server }) => {
  await startGroup(page, server.url, "7b");
  const column = (group, name) => page.getByRole("group", { name: group }).getByRole("button", { name });
  await openStep(page, "Invite");
  await button(page, "Add a class list").click();
  await page.getByLabel("Names, one on each line").fill("Name;Vorname\nLovelace;Ada\nMüller;Bo");
  const names = page.getByRole("dialog").getByRole("listitem");
  await column("Column with the names", "Lovelace").click();
  await expect(names).toHaveText(["Lovelace", "Müller"]);
  await inspect(page, "quiz-names");
  await column("Column with the last names", "Ada").click();
  await expect(names).toHaveText(["Lovelace Ada", "Müller Bo"]);
  await button(page, "Undo my choice").click();
  await expect(names).toHaveText(["Ada Lovelace", "Bo Müller"]);
  await button(page, "Add 2 names").click();
  await expect(page.getByText("0 of 2 are in")).toBeVisible();

  await openTab(page, "Words");
  await page.getByLabel("Your words").fill("dog;Hund;chien\ncat;Katze;chat\ncow;Kuh;vache");
  await button(page, "Check the list").click();
  await expect(page.getByText("Parlor had to guess")).toBeVisible();
  await inspect(page, "quiz-reading");
  await column("Column with the words", "chien").click();
  await expect(box(page, "Word 1")).toHaveValue("chien");
  await column("Column with the clues", "Hund").click();
  await expect(column("Column with the clues", "Hund")).toHaveAttribute("aria-pressed", "true");
  await expect(box(page, "Clue 3")).toHaveValue("Kuh");
  await button(page, "Cancel").click();

  for (const [cause, text] of [
    ["password", "The file has a password."],
    ["of_a_later_version", "Parlor could not read that."],
  ]) {
    await page.route(/v1\/words/, (route) => route.fulfill({ status: 422, json: { cause } }));
    await button(page, "Check the list").click();
    await expect(page.getByRole("alert")).toContainText(text);
  }
});
