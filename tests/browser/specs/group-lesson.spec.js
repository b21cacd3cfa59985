/** @file A teacher's lesson: a class list, her own words, a hangman race, the results, and the next class. */

import { expect, test } from "../rig/fixtures.js";
import {
  GroupPeer,
  LAPTOP,
  addClassList,
  download,
  joinGroup,
  knowing,
  link,
  openTab,
  region,
  startGroup,
  startRace,
  unfold,
} from "../rig/group.js";
import { button, headline } from "../rig/steps.js";

const WORDS = { dog: "le chien", school: "l'école", boy: "garçon", "the sea": "la mer" };

/** Solves the word on a pupil's screen, and gives its clue. */
async function solve(page) {
  const field = page.getByLabel("A letter or the word");
  await expect(field).toBeVisible();
  const text = await page.locator("main .felt").innerText();
  const clue = Object.keys(WORDS).find((each) => text.includes(each));
  await field.fill(WORDS[clue]);
  await field.press("Enter");
  await expect(field).toBeHidden();
  return clue;
}

test.use(LAPTOP);

test("a whole lesson, and the next class @long", async ({ page: teacher, device, server }) => {
  const code = await startGroup(teacher, server.url, "7b");
  await addClassList(teacher, "Nr;Name;Vorname\n1;Lovelace;Ada\n2;Diddley;Bo\n3;Laine;Cleo\n");
  await expect(teacher.getByText("0 of 3 are in")).toBeVisible();

  await test.step("her sheet has the columns the wrong way round, and two slips", async () => {
    await link(teacher, "Use my words").click();
    const sheet = "English;French\r\ndog;le chien\r\nschool;l'école\r\nboy;garcon\r\nthe sea;la mre\r\n";
    const buffer = Buffer.from(sheet);
    await teacher
      .getByLabel("Open a file")
      .setInputFiles({ name: "Unit 3.csv", mimeType: "text/csv", buffer });
    await expect(teacher.getByRole("textbox", { name: "Word 1" })).toHaveValue("dog");
    await button(teacher, "Swap words and clues").click();
    await expect(teacher.getByRole("textbox", { name: "Word 1" })).toHaveValue("le chien");
    await teacher.getByRole("textbox", { name: "Word 3" }).fill("garçon");
    await teacher.getByRole("textbox", { name: "Word 4" }).fill("la mer ".repeat(30));
    await button(teacher, "Save 4 words").click();
    await expect(teacher.getByRole("textbox", { name: "Word 4" })).toBeFocused();
    await expect(teacher.getByText("may have at most 200 characters.")).toBeVisible();
    await teacher.getByRole("textbox", { name: "Word 4" }).fill("la mer");
    await button(teacher, "Save 4 words").click();
    await link(teacher, "Next").press("Enter");
    await expect(teacher.getByText("Unit 3 (4 words)")).toBeVisible();
    await teacher.getByRole("radio", { name: "Word race" }).check();
  });

  const [projector] = await Promise.all([teacher.waitForEvent("popup"), link(teacher, "Projector").click()]);
  const heard = [];
  projector.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => heard.push(payload)));
  await projector.reload();

  const ada = await device({ viewport: { width: 390, height: 760 } });
  await test.step("the class comes in", async () => {
    await ada.goto(server.url);
    await ada.getByLabel("Code or link").fill(code.toLowerCase());
    await button(ada, "Join").click();
    await button(ada, "Ada Lovelace").click();
    await expect(headline(ada)).toHaveText("Hello, Ada Lovelace!");
    const allButOne = { ...WORDS, boy: undefined };
    (await new GroupPeer(server).join(code, "bo diddley")).play(knowing(allButOne));
    (await new GroupPeer(server).join(code, "Cleo Laine")).play(
      knowing({ dog: WORDS.dog, school: WORDS.school }),
    );
    await expect(projector.getByText("3 are in")).toBeVisible();
    await unfold(teacher, "More");
    await teacher.getByLabel("A title for the results").fill("Unit 3");
  });

  await test.step("the race", async () => {
    await button(teacher, "Start the race").dblclick();
    await expect(ada.getByText("Word 1 of 4")).toBeVisible();
    const clues = [await solve(ada)];
    const grid = region(teacher, "Who has solved what");
    await expect(
      grid.getByRole("row", { name: "Ada" }).getByRole("link", { name: "solved, 0 misses" }),
    ).toHaveCount(1);
    await expect(
      grid.getByRole("row", { name: "Cleo" }).getByRole("link", { name: "not solved" }),
    ).toHaveCount(2);
    await expect(projector.getByText("2 of 3 have finished")).toBeVisible();

    await button(ada, "Next word").click();
    await button(teacher, "Pause").click();
    await expect(headline(ada)).toHaveText("Paused");
    await button(teacher, "Carry on").click();
    await expect(headline(ada)).toHaveText("Your turn");
    await link(grid, "Ada Lovelace").click();
    await expect(teacher.getByText("Word 2 of 4")).toBeVisible();
    await link(teacher, "Back").click();

    const secrets = heard.filter((frame) => /chien|école|garçon|"leader":true|"token"/.test(frame));
    expect(heard.length).toBeGreaterThan(3);
    expect(secrets, "the projector is sent no secret").toEqual([]);
    for (const word of [2, 3, 4]) {
      clues.push(await solve(ada));
      if (word < 4) await button(ada, "Next word").click();
    }
    expect(clues.sort()).toEqual(Object.keys(WORDS).sort());
    await expect(ada.getByText("Rank 1 of 3")).toBeVisible();
    await expect(projector.locator(".podium b")).toHaveText(["Ada Lovelace", "Bo Diddley", "Cleo Laine"]);
  });

  await test.step("the results", async () => {
    await expect(region(teacher, "The hardest words").locator("b")).toHaveText(["garçon", "la mer"]);
    const standings = await download(teacher, "Download the standings");
    expect(standings.name).toMatch(/^7b-Unit-3-\d{4}-\d\d-\d\d-standings\.csv$/);
    expect(standings.text).toMatch(/^\ufeff.*\r?\n1,"Ada Lovelace",4,/);
    const rounds = await download(teacher, "Download every round");
    expect(rounds.text.match(/garçon/g)).toHaveLength(3);

    await button(teacher, "Race these again").click();
    await expect(ada.getByText("Word 1 of 2")).toBeVisible();
    expect(["boy", "the sea"]).toContain(await solve(ada));
    await expect(teacher.getByRole("navigation").getByRole("link", { name: "Words" })).toHaveText("Words1");
    await button(teacher, "End").click();
    await button(teacher, "Stop at once").click();
    await expect(ada.getByText("Keep this page open for the next contest.")).toBeVisible();
  });

  await test.step("the next class gets the same list, and both groups are there after a restart", async () => {
    const next = await startGroup(teacher, server.url, "7c");
    await teacher.goto(`${server.url}g/${code}#words`);
    await button(teacher, "Copy: Unit 3").click();
    await button(teacher, "7c").click();
    await button(teacher, "Save 4 words").click();
    await expect(headline(teacher)).toHaveText("7c");
    await joinGroup(ada, `${server.url}g/${next}`, "Deniz");
    await startRace(teacher);
    await solve(ada);

    await server.stop();
    await server.start();
    await teacher.goto(server.url);
    await teacher.getByRole("listitem").filter({ hasText: code }).getByRole("link").click();
    await expect(headline(teacher)).toHaveText("7b");
    await openTab(teacher, "Results");
    await expect(teacher.getByText("Contest 1")).toBeVisible();
  });
});

test("a list of 2,000 long entries is sent whole, and a file that is none says so", async ({
  page,
  server,
}) => {
  await startGroup(page, server.url, "Long");
  await openTab(page, "Words");
  const buffer = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");
  await page.getByLabel("Open a file").setInputFiles({ name: "class.png", mimeType: "image/png", buffer });
  await expect(page.getByRole("alert")).toContainText("That is not a text, CSV, .xlsx or .ods file.");

  const letters = (number) => [...String(number)].map((digit) => "бвгджзклмн"[digit]).join("");
  const lines = Array.from({ length: 2003 }, (_, index) => `слово${letters(index)}\t${"ü".repeat(40)} clue`);
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "long.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, lines.join("\n"));
  await expect(page.getByText("the last 3 are left out")).toBeVisible();
  await expect(page.locator("li.entry")).toHaveCount(100);
  await page.getByText("Show all 2000").click();
  const late = page.locator(".entry input").nth(800);
  await late.fill("я".repeat(201));
  await page.locator(".decision .primary").dispatchEvent("click");
  await expect(late).toBeFocused();
  await expect(page.locator(".lead-tabs .pill"), "no part of it is kept").toHaveCount(0);
  await late.fill("да");
  await page.locator(".decision .primary").dispatchEvent("click");
  await link(page, "Next").press("Enter");
  await expect(page.getByText("long (2000 words)")).toBeVisible();
});
