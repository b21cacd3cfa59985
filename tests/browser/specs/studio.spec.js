/** @file The studio: writing and trying a game, never losing it, the class's shelf, and bots. */

import { readFileSync } from "node:fs";

import { expect, test } from "../rig/fixtures.js";
import { GroupPeer, LAPTOP, download, link, region } from "../rig/group.js";
import { inspect } from "../rig/inspect.js";
import { sourceFiles } from "../rig/sources.js";
import { button } from "../rig/steps.js";
import { code, editor, openStudio, startWith, studioGroup, write } from "../rig/studio.js";
import { Tamper } from "../rig/tamper.js";

test.use(LAPTOP);

const saving = (page) => page.locator(".saving");

test("a game is typed and run for three, who each see their own screen", async ({ page, rig }) => {
  const { url } = await rig.proxy(await rig.server("--password", "sesame"));
  await page.goto(`${url}studio`);
  await page.getByLabel("Password").fill("sesame");
  await page.keyboard.press("Enter");
  await startWith(page, "My own game");
  await editor(page).pressSequentially("for p in players:\ntell(p, “secret”, p * 11)\n");
  await page.keyboard.press("Shift+Tab");
  await editor(page).pressSequentially('print(ask_all("Which?", ["a", "b"])[2])\nwin(2)');
  expect(await code(page)).toContain('\n    tell(p, "secret", p * 11)\nprint');
  await page.getByLabel("Players").selectOption("3");
  await page.keyboard.press("Control+Enter");
  await expect(page.locator(".run-status")).toHaveText("Waiting for Player 1, Player 2 and Player 3");
  await expect(region(page, "Player 3").getByRole("log")).toHaveText("secret 33");
  await button(region(page, "Player 2"), "b").click();
  await expect(page.locator(".run-status")).toHaveText("Waiting for Player 1 and Player 3");
  await inspect(page, "studio-run");
  await button(page, "Let bots answer for all").press("Enter");
  await expect(region(page, "Spectators").getByRole("log")).toHaveText("b");
  await expect(region(page, "Player 2")).toContainText("You win");

  await write(page, "import time\nwhile True:\n    print('tick')\n    time.sleep(0.1)");
  await button(page, "Run").click();
  await expect(region(page, "Spectators")).toContainText("tickticktick");
  await button(page, "Stop").click();
  await expect(page.getByText("Stopped.")).toBeVisible();
  await editor(page).press("Escape");
  await page.keyboard.press("Tab");
  await expect(button(page, "Screens")).toBeFocused();
});

test("a mistake marks its line and is explained in German", async ({ device, server }) => {
  const page = await device({ ...LAPTOP, locale: "de" });
  await page.goto(`${server.url}studio`);
  await startWith(page, "Mein eigenes Spiel");
  await write(page, "punkte = 1\nprint(punkte)\nprint(pukte)\n");
  await button(page, "Starten").click();
  const mistake = page.locator(".mistake");
  await expect(mistake.getByRole("heading")).toHaveText("Ein Fehler in Zeile 3");
  await expect(mistake.locator("> p")).toHaveText(/pukte.* (nicht|kein)|(nicht|kein).*pukte/);
  await expect(mistake.getByText("NameError")).toBeHidden();
  await expect(page.locator(".cm-mistake")).toHaveText("print(pukte)");
  await button(page, "Zur Zeile").click();
  await page.keyboard.press("Backspace");
  await expect(page.locator(".cm-mistake")).toHaveCount(0);
});

test("nothing is lost to a reload, a second tab, an outage or a second device", async ({
  page,
  context,
  device,
  server,
}) => {
  const { member } = await studioGroup(server);
  const [ada, line] = [await member("Ada"), await Tamper.with(page)];
  await openStudio(page, ada);
  await startWith(page, "My own game");
  await editor(page).pressSequentially("# one");
  await page.reload();
  const tab = await context.newPage();
  await tab.goto(page.url());
  await expect(editor(tab)).toHaveText("# one");
  await write(tab, "# two");
  await expect(editor(page)).toHaveText("# two");
  await tab.close();
  await expect(saving(page)).toHaveText("Saved");

  const other = await device(LAPTOP);
  await openStudio(other, ada);
  await link(other, /^My own game/).click();
  await expect(editor(other)).toHaveText("# two");
  line.offline = true;
  line.cut();
  await write(page, "# at school");
  await expect(saving(page)).toHaveText("Saved on this device only");
  await write(other, "# at home");
  await expect(saving(other)).toHaveText("Saved");
  line.offline = false;
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await expect(page.getByRole("alert")).toContainText("Both are kept");
  await expect(editor(page)).toHaveText("# at school");
  await expect(saving(page)).toHaveText("Saved");
  await expect(editor(other)).toHaveText("# at home");
  await link(other, "My programs").click();
  await link(other, /^My own game \(copy\)/).click();
  await expect(editor(other)).toHaveText("# at school");

  await openStudio(page, await member("Bo"));
  await expect(page.getByText("You have no programs yet")).toBeVisible();
});

test("files come in as Notepad saves them, and a long one survives a restart", async ({ page, server }) => {
  await openStudio(page, await (await studioGroup(server)).member("Ada"));
  const upload = (name, buffer) =>
    page.getByLabel("Upload a .py file").setInputFiles({ name, mimeType: "text/plain", buffer });
  await upload("big.py", Buffer.alloc(70_000, "#"));
  await expect(page.getByRole("alert")).toContainText("big.py is too large");
  for (const [encoding, mark] of Object.entries({ utf8: "\ufeff", utf16le: "\ufeff", latin1: "" })) {
    await upload("a.py", Buffer.from(`${mark}print("Grüße")\r\npass`, encoding));
    await expect(editor(page)).toBeVisible();
    expect(await code(page)).toBe('print("Grüße")\npass');
    await page.goBack();
  }
  const long = `${'# "ü🎲\\\n'.repeat(5000)}print("the end")\n`;
  await upload("long one.py", Buffer.from(long));
  await expect(saving(page)).toHaveText("Saved");
  await page.evaluate(() =>
    Object.keys(localStorage).map((key) => /studio/.test(key) && delete localStorage[key]),
  );
  await server.stop();
  await server.start();
  await page.reload();
  await button(page, "Run").click();
  await expect(region(page, "Player 1")).toContainText("the end");
  expect(await download(page, "Download")).toMatchObject({ name: "long_one.py", text: long });
});

test("a game is handed in, read, shared and played", async ({ page, device, server }) => {
  const { leader, member } = await studioGroup(server);
  await openStudio(page, await member("Ada"));
  await startWith(page, "Tic-tac-toe");
  await button(page, "Share").click();
  await page.getByLabel("The game’s name").fill("Noughts");
  await button(page, "Hand in").dblclick();
  await expect(page.getByText("Waiting for your teacher")).toBeVisible();
  await write(page, "print('changed behind her back')");
  await expect(page.getByText("You have changed it since.")).toBeVisible();

  const teacher = await device(LAPTOP);
  await openStudio(teacher, leader);
  await link(teacher, "Class shelf (1)").click();
  await expect(region(teacher, "Handed in")).toContainText("NoughtsAda · Players: 2");
  await inspect(teacher, "studio-shelf");
  await link(teacher, "Read and try").click();
  await button(teacher, "Run").click();
  await expect(region(teacher, "Player 1")).toContainText("Tap a cell.");
  await button(teacher, "Share with the class").dblclick();
  await expect(link(teacher, "Start a contest")).toHaveAttribute("href", /\/g\/\w{6}\?script=\w+$/);
  await link(page, "Play it").click();
  await expect(page.getByRole("dialog")).toContainText("Noughts");
});

test("a bot practises, shows its lost round, and enters the league", async ({ page, server }) => {
  const ada = await (await studioGroup(server)).member("Ada");
  await openStudio(page, ada);
  await startWith(page, "Bot for Coins");
  expect(await code(page)).toBe("# bot: coins\ndef choose(game):\n    return 1\n");
  await write(page, "def choose(game):\n    return 1 // (game.pile > 9)");
  await button(page, "Practise").click();
  await expect(page.locator(".cm-mistake")).toContainText("return 1 //");
  await write(page, "def choose(game):\n    print('pile', game.pile)\n    return 1");
  await page.getByLabel("Opponent").selectOption("hard");
  await button(page, "Practise").click();
  await expect(page.getByText(/^Won \d of 10$/)).toBeVisible();
  await expect(button(page, /^Round \d+: lost$/).first()).toHaveAttribute("aria-pressed", "true");
  const pile = await page.locator(".pile .coin").count();
  await expect(page.locator(".said pre")).toHaveText(["1", `pile ${pile}`]);

  await button(page, "Enter in the league").click();
  await expect(page.getByText("This version is in the league")).toBeVisible();
  const reader = new GroupPeer(server);
  const { scripts } = await reader.ask("open_studio", { group: ada.code, token: ada.token });
  expect(scripts).toMatchObject([{ bot: "coins", name: "Ada" }]);
  await editor(page).press("#");
  await expect(page.getByText("Another version is in the league")).toBeVisible();
  await button(page, "Withdraw").click();
  await expect.poll(async () => (await reader.ask("get_shelf")).scripts).toEqual([]);
});

test("without scripts on the server, a program can still be written", async ({ page, rig }) => {
  await page.goto(`${(await rig.server("--scripts", "off")).url}studio`);
  await startWith(page, "Hangman");
  await expect(page.getByText("This server runs no Python programs")).toBeVisible();
  await expect(saving(page)).toHaveText("Saved on this device only");
});

test("the starters play to their end, and a program can be deleted", async ({ page, rig }) => {
  const server = await rig.server("--max-rate", "0");
  const peer = rig.peer(server);
  const files = sourceFiles(".py").filter((path) => /studio.starters.*(network|word|grid)/.test(path));
  expect(files).toHaveLength(6);
  for (const file of files) {
    let trial = await peer.ask("try_script", { source: readFileSync(file, "utf8") });
    while (trial.spectator.to_move) trial = await peer.ask("try_move", { seat: trial.spectator.to_move });
    expect(trial, file).toMatchObject({ spectator: { status: "finished" }, traceback: null });
  }
  await page.goto(`${server.url}studio`);
  await startWith(page, "Coins on one keyboard");
  await button(page, "Run").click();
  await expect(region(page, "Player 1").getByRole("textbox")).toBeFocused();
  await page.keyboard.type("2\n");
  await expect(page.getByLabel("Player 2, take")).toBeFocused();
  await link(page, "My programs").click();
  await inspect(page, "studio");
  await button(page, "Delete Coins on one keyboard").click();
  await button(page, "Delete it").click();
  await expect(page.getByText("You have no programs yet")).toBeVisible();
});
