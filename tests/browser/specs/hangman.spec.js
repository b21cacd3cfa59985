/** @file Hangman, for those who set the word, guess it and watch. */

import { readFileSync } from "node:fs";

import { expect, test } from "../rig/fixtures.js";
import { CLIENT } from "../rig/sources.js";
import { button, chooseGame, guestOf, headline, openRoom, quickMatch, sitDown } from "../rig/steps.js";
import { Tamper } from "../rig/tamper.js";

const NATURAL = { game: { kind: "hangman", spelling: "natural" } };

async function guess(page, text) {
  await page.getByLabel("A letter or the word").fill(text);
  await page.keyboard.press("Enter");
}

test("hangman is played to its end, and the rematch swaps the roles", async ({ page, server, device }) => {
  const code = await openRoom(page, server.url, { game: "Hangman" });
  const bo = await device({ hasTouch: true });
  await sitDown(bo, `${server.url}r/${code}`, "Bo");
  await expect(headline(bo)).toHaveText("Ada is thinking of a word");

  const secret = page.getByLabel("Your secret word");
  await expect(secret).toBeFocused();
  await expect(secret).toHaveCSS("-webkit-text-security", "disc");
  await expect(secret).toHaveAttribute("type", "text");
  await expect(secret).toHaveAttribute("spellcheck", "false");
  for (const help of ["autocomplete", "autocorrect", "autocapitalize"])
    await expect(secret).toHaveAttribute(help, "off");
  await secret.fill("R2D2");
  await secret.press("Enter");
  await expect(page.getByRole("alert")).toContainText("A word may not contain digits.");
  await expect(secret).toHaveValue("R2D2");
  await secret.fill("Größe");
  await secret.press("Enter");

  await button(bo, "e").tap();
  await expect(button(bo, "e: right")).toBeDisabled();
  await expect(bo.locator(".word")).toHaveAccessibleName(
    "7 letters: blank, blank, blank, e, blank, blank, e",
  );
  await button(bo, "x").tap();
  await expect(button(bo, "x: wrong")).toBeDisabled();
  await expect(page.locator(".gallows .drawn")).toHaveCount(1);
  const whole = bo.getByLabel("A letter or the word");
  await whole.fill("ö");
  await whole.press("Enter");
  await expect(bo.getByRole("alert")).toContainText("“ö” is written “oe”");
  await whole.fill("gruesse");
  await whole.press("Enter");
  await expect(bo.getByRole("main")).toContainText("Misses: 3 of 8");
  await expect(whole).toHaveValue("");
  await whole.fill("GRÖSSE");
  await whole.press("Enter");

  await expect(headline(bo)).toHaveText("You win!");
  await expect(headline(page)).toHaveText("You lose.");
  await expect(page.locator(".figures")).toHaveText(/“Größe”\.4 attempts\d+ seconds?\d+ points for Bo/);
  await button(page, "Rematch").click();
  await expect(bo.getByRole("main")).toContainText("wants a rematch");
  await button(bo, "Rematch").tap();
  await expect(headline(bo)).toHaveText("Think of a word");
});

test("letters typed in a rush all count, and the last miss completes the gallows", async ({
  page,
  server,
}) => {
  await openRoom(page, server.url, { game: "Hangman", options: { Players: "1", "Misses to lose": "4" } });
  await expect(headline(page)).toHaveText("Your turn");
  await page.keyboard.type("aQxyz");
  await expect(headline(page)).toHaveText("You lose.");
  await expect(page.locator(".word")).toHaveText("banana");
  await expect(page.locator(".gallows .stroke:not(.drawn)")).toHaveCount(0);
});

test("a word stays as written, with its clue, and any accent finds its letter", async ({
  page,
  server,
  rig,
}) => {
  const bo = rig.peer(server);
  await guestOf(page, bo, server.url, NATURAL);
  await bo.move({ kind: "set_word", word: "l'École à Füßen", clue: "Schule" });
  await expect(page.locator(".line")).toHaveText("Clue: Schule");
  await expect(page.locator(".caption")).toHaveText("Bo has set a word of 12 letters.");

  for (const key of ["Dead", "é"])
    await page.locator("body").dispatchEvent("keydown", { key, bubbles: true });
  await expect(button(page, "e: right")).toBeDisabled();
  // A phone's keyboard sends text and no keys: here with the accent apart, and a space after it.
  await guess(page, "u\u0308 ");
  await button(page, "s").click();
  await expect.poll(() => page.locator(".word").innerText()).toMatch(/^\s*'\s*É\s*e\s*ü\s*ß\s*e\s*$/);
  await expect(page.locator(".misses li")).toHaveCount(0);
  await guess(page, "l’ecole a fuessen");
  await expect(headline(page)).toHaveText("You win!");
});

test("the keyboard is that of the word's alphabet, and the arrows move on it", async ({
  page,
  server,
  rig,
}) => {
  const bo = rig.peer(server);
  await guestOf(page, bo, server.url, NATURAL);
  await bo.move({ kind: "set_word", word: "Собака" });
  await expect(page.locator(".key").first()).toHaveText("А");
  await expect(page.locator(".key")).toHaveText(bo.room.game.keys.map((key) => key.toUpperCase()));
  await page.keyboard.press("q");
  await expect(page.getByRole("alert")).toContainText("another alphabet");
  await button(page, "а").focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(page.locator(".word")).toHaveText("б");

  const whole = page.getByLabel("A letter or the word");
  await button(page, "а").press("Tab");
  await expect(whole).toBeFocused();
  await page.keyboard.press("Escape");
  await page.locator("body").dispatchEvent("keydown", { key: "с", bubbles: true });
  await expect(page.locator(".word")).toHaveText("Сб");
});

test("the setter checks the word, and looks at it later only on request", async ({ page, server, rig }) => {
  const room = await openRoom(page, server.url, { game: "Hangman" });
  const bo = rig.peer(server);
  await bo.ask("join", { room, name: "Bo" });
  const main = page.getByRole("main");
  await page.getByLabel("Your secret word").fill("Füße");
  await expect(main).toContainText("6 letters.");
  await expect(main).not.toContainText("fuesse");
  await button(page, "Show the word").click();
  await expect(main).toContainText("It is played as “fuesse”");
  await page.getByLabel("Clue").fill("unten");
  await button(page, "Set word").click();
  await bo.until(({ game }) => game?.clue === "unten");

  await expect(main).toContainText("Lean back");
  await expect(main).not.toContainText("Füße");
  await page.reload();
  await button(page, "Show the word").click();
  await expect(main).toContainText("Füße");
  await expect(main).not.toContainText("Füße");
});

test("a guess that cannot fit is not sent, and without chat no spectator reads a wrong one", async ({
  page,
  rig,
  device,
}) => {
  const server = await rig.server("--no-chat");
  const line = await Tamper.with(page);
  const code = await openRoom(page, server.url, { game: "Hangman", options: { Players: "1" } });
  await guess(page, "the teacher smells");
  await expect(page.getByRole("alert")).toContainText("it has 6 letters");
  await expect(page.getByLabel("A letter or the word")).toHaveValue("the teacher smells");
  expect(line.requests("move")).toEqual([]);

  await guess(page, "smells");
  await expect(page.locator(".misses li")).toHaveText(["smells"]);
  const spectator = await device();
  await spectator.goto(`${server.url}r/${code}#watch`);
  await expect(spectator.locator(".misses li")).toHaveText(["(a word)"]);
  await expect(spectator.locator(".caption")).toHaveText("Ada guesses a word: wrong.");
  await expect(spectator.getByRole("main")).not.toContainText("English");
});

test("a guess fits a pattern by the server's rules", async () => {
  // Node takes a file outside any package for CommonJS.
  const source = readFileSync(`${CLIENT}games/hangman/spelling.js`, "base64");
  const { couldFit } = await import(`data:text/javascript;base64,${source}`);
  for (const [spelling, pattern, fitting, others] of [
    ["ascii", "f__ss_", ["Füße", " FUESSE "], ["fusse", "suesse", "fuessen"]],
    ["natural", "F__e", ["Füße", "fuesse", "fu\u0308sse", "Face"], ["Fee", "Füßen", "Süße"]],
    ["natural", "Füße", ["fuse", "FUESSE", "fusse"], ["fuessse"]],
    ["natural", "_'é____", ["l’ecole", "L ÉCOLE", "lecole"], ["école"]],
    ["natural", "c__r", ["cœur", "coeur"], ["cor"]],
    ["natural", "__й", ["чай"], ["чаи"]],
    ["natural", "____ς", ["ΛΟΓΟΣ", "λόγοσ"], ["λόγοι"]],
  ])
    expect([...fitting, ...others].filter((text) => couldFit(text, { pattern, spelling }))).toEqual(fitting);
});

test("a German page's quick match has German words", async ({ rig, device }) => {
  const server = await rig.plainServer();
  const page = await device({ locale: "de-DE" });
  await page.goto(server.url);
  await quickMatch(page, "Galgenraten");
  await expect(page.locator(".room-bar")).toContainText("Deutsch");
});

test("all guess the server's word together, and a flower can take the gallows' place", async ({
  page,
  server,
  rig,
}) => {
  const options = {
    "Who picks the word": "the server",
    "Picture on this device": "flower",
    "Misses to lose": "4",
  };
  const room = await openRoom(page, server.url, { game: "Hangman", options });
  const bo = rig.peer(server);
  await bo.ask("join", { room, name: "Bo" });
  await guess(page, "tomato");
  await expect(page.locator(".petal.fallen")).toHaveCount(2);
  await bo.move({ kind: "word", word: "potato" });
  await expect(headline(page)).toHaveText("You lose.");
  await expect(page.locator(".figures")).toContainText("no points");

  await page.goto(server.url);
  await chooseGame(page, "Hangman");
  await expect(page.locator(".rules")).toContainText("petal");
  await expect(page.locator(".gallows")).toHaveCount(0);
  await expect(page.getByText(/the gallows/)).toHaveCount(0);
});

test("E is a right guess in sœur", async ({ page, server, rig }) => {
  const bo = rig.peer(server);
  await guestOf(page, bo, server.url, { game: { kind: "hangman", spelling: "natural" } });
  await bo.move({ kind: "set_word", word: "sœur" });
  await button(page, "e").click();
  await expect(page.locator(".word .found")).toHaveText(["œ"]);
  await expect(page.locator(".key.good")).toHaveText(["E"]);
  await expect(page.locator(".misses li")).toHaveCount(0);
});
