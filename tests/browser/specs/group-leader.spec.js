/** @file The leader's page: finding a group again, who gets in, and what is kept of contests. */

import { expect, test } from "../rig/fixtures.js";
import {
  GroupPeer,
  LAPTOP,
  addClassList,
  addWords,
  chooseFormat,
  download,
  keyLink,
  knowing,
  link,
  openStep,
  openTab,
  region,
  startGroup,
  startRace,
  unfold,
} from "../rig/group.js";
import { inspect } from "../rig/inspect.js";
import { button, headline } from "../rig/steps.js";

test.use(LAPTOP);

const joinAll = async (server, code, names) => {
  const peers = [];
  for (const name of names) peers.push(await new GroupPeer(server).join(code, name));
  return peers;
};

async function endNow(page) {
  await button(page, "End").click();
  await button(page, "Stop at once").click();
  await expect(link(page, "New contest")).toBeVisible();
}

test("the server's key lists all groups, and stays in its tab", async ({ page, server }) => {
  for (const title of ["7b", "7c"]) await new GroupPeer(server).ask("create_group", { title });
  await page.goto(`${server.url}g#key=${"0".repeat(32)}`);
  await expect(page.getByText("That is not this server’s key.")).toBeVisible();

  await page.goto(keyLink(server));
  await expect(button(page, /^Lead: /)).toHaveCount(2);
  await expect(page).toHaveURL(`${server.url}g`);
  await inspect(page, "lead-groups");
  await page.reload();
  await button(page, "Lead: 7b").dblclick();
  await expect(headline(page)).toHaveText("7b");
  await page.goBack();

  const other = await page.context().newPage();
  await other.goto(`${server.url}g`);
  await expect(link(other, "Lead this group")).toHaveCount(1);
  await expect(other.getByText("7c")).toHaveCount(0);
});

test("signing out voids other devices and spare keys, and says so", async ({ page, device, server }) => {
  const code = await startGroup(page, server.url, "7b");
  await openTab(page, "Settings");
  await page.getByLabel("Keep the group open without me").check();
  const key = await download(page, "Save a spare key");
  const phone = await device();
  const openKey = async () => {
    await link(phone, "I lead this group").click();
    await phone.getByLabel("Open a spare key").setInputFiles(key.path);
  };
  await phone.goto(`${server.url}g/${code}`);
  await openKey();
  await openTab(phone, "Settings");
  await expect(phone.getByLabel("Keep the group open without me")).toBeChecked();

  await button(page, "Sign out other devices").click();
  await button(page, "Sign them out").click();
  await button(page, "Done").click();
  await expect(phone.getByRole("alert")).toContainText("no longer leads the group");
  await openKey();
  await expect(phone.getByRole("alert")).toContainText("That spare key does not open this group.");
  await page.reload();
  await expect(button(page, "Delete the group")).toBeVisible();
});

test("letting all in skips doubtful names and a flood, on any tab", async ({ page, server }) => {
  const code = await startGroup(page, server.url, "7b");
  const [, ...gone] = await joinAll(server, code, ["Ada", "Bo", "Cleo", "Deniz"]);
  for (const peer of gone) peer.socket.close();
  await expect(page.getByText("1 of 4 are in")).toBeVisible();
  await openTab(page, "Settings");
  const ask = (name) => new GroupPeer(server).askToJoin(code, name, true);
  for (let number = 1; number <= 12; number++) await ask(`Fake ${number}`);
  const askers = [];
  for (const name of ["Ada", "Bo", "Bo", "Cleo", "Deniz"]) askers.push(await ask(name));
  const lines = region(page, "17 want to come in").getByRole("listitem");
  await expect(lines).toHaveCount(6);
  await expect(lines.last()).toContainText("12 new names from one address");
  await inspect(page, "lead-waiting");

  await button(page, "Let all in").dblclick();
  await expect(region(page, "15 want to come in").locator("b")).toHaveText([
    /Ada|Bo/,
    /Ada|Bo/,
    /Bo|Ada/,
    /12/,
  ]);
  await askers[3].untilGroup(({ you }) => you === gone[1].group.you);
  await button(page, /^Turn away: 12 new names/).click();
  await button(page, "Turn away: Ada").click();
  await button(page, "Let in: Bo").first().click();
  await button(page, "Turn away: Bo").click();
  await expect(button(page, "Let all in")).toBeHidden();
  await openTab(page, "Play");
  await openStep(page, "Invite");
  await expect(page.getByText("4 are in")).toBeVisible();
});

test("the field is shown before a start, and its offline members go at once", async ({ page, server }) => {
  const code = await startGroup(page, server.url, "Club", "evening");
  const peers = await joinAll(server, code, ["Ada", "Bo", "Fake 1", "Fake 2", "Fake 3", "Fake 4"]);
  for (const peer of peers.slice(2)) peer.socket.close();
  await page.getByText("6 take part · 4 of them offline").click();
  await expect(page.getByText("5 stages for 6 players")).toBeVisible();
  await link(page, "Release or remove members").click();
  await button(page, "Select those offline").click();
  await page.getByRole("checkbox", { name: "Fake 4" }).uncheck();
  await inspect(page, "lead-members");
  await button(page, "Remove 3").click();
  await expect(page.getByRole("dialog")).toContainText("Fake 1, Fake 2 and Fake 3");
  await button(page, "Remove").click();
  await expect(page.locator(".member-list b")).toHaveText(["Ada", "Bo", "Fake 4"]);
  await button(page, "Select all").click();
  await button(page, "Release 3").click();
  await button(page, "Release").click();
  await expect(page.getByText("name is free")).toHaveCount(3);
});

test("one class's words and settings stay out of the next class's form", async ({ page, server }) => {
  await startGroup(page, server.url, "7b");
  await chooseFormat(page, "League");
  await unfold(page, "More");
  await page.getByLabel("A title for the results").fill("Autumn cup");
  await page.getByLabel("Seconds for a move").fill("7");
  await page.getByLabel("Fewest coins").fill("11");
  await openTab(page, "Words");
  await page.getByLabel("Your words").fill("le chien - dog");
  await button(page, "Check the list").click();
  await expect(button(page, "Save 1 word")).toBeVisible();

  // A reload would empty the form in any case.
  await link(page, "Parlor").click();
  await link(page, "Lesson").click();
  await page.getByLabel("The group’s name").fill("7c");
  await button(page, "Start the group").click();
  await expect(headline(page)).toHaveText("7c");
  await openStep(page, "Start");
  await expect(page.getByRole("radio", { name: /^Quiz/ })).toBeChecked();
  await expect(page.getByLabel("A title for the results")).toHaveValue("");
  await chooseFormat(page, "League");
  await expect(page.getByLabel("Seconds for a move")).toHaveValue("30");
  await expect(page.getByLabel("Fewest coins")).not.toHaveValue("11");
  await openTab(page, "Words");
  await expect(page.getByLabel("Your words")).toHaveValue("");
});

test("an outage stops a league until the leader goes on, and a paused league ends", async ({
  page,
  server,
}) => {
  const code = await startGroup(page, server.url, "Club");
  const [ada, ...others] = await joinAll(server, code, ["Ada", "Bo", "Cleo", "Deniz"]);
  await chooseFormat(page, "League");
  await button(page, "Start the league").click();
  await expect(page.getByText("Stage 1 of 3")).toBeVisible();
  for (const peer of others) peer.socket.terminate();
  await expect(page.getByText("Still missing: Bo, Cleo and Deniz")).toBeVisible();
  await inspect(page, "lead-outage");
  await button(page, "Go on").click();
  await expect(button(page, "Go on")).toBeHidden();
  await ada.untilGroup(({ outage }) => outage === null);

  await button(page, "Pause").click();
  await expect(button(page, "Carry on")).toBeVisible();
  await endNow(page);
  await expect(button(page, "Carry on")).toBeHidden();
  await expect(page.getByText("ended before any round was played")).toBeVisible();
  await expect(page.locator(".podium")).toHaveCount(0);
});

test("a race takes all 150 words, says for whom it waits, and ends from a pause", async ({
  page,
  server,
}) => {
  const code = await startGroup(page, server.url, "7b");
  const letters = (number) => [...String(number)].map((digit) => "bcdfghklmn"[digit]).join("");
  await addWords(
    page,
    Array.from({ length: 150 }, (_, index) => `word${letters(index)}`),
  );
  const [ada, bo] = await joinAll(server, code, ["Ada", "Bo"]);
  await expect(page.getByText("150 words", { exact: true })).toBeVisible();
  await expect(page.getByText("150 words have no clue, so the quiz leaves them out.")).toBeVisible();
  await startRace(page);
  await ada.until(({ rounds }) => rounds === 150);
  bo.socket.terminate();
  await expect(page.getByText("Bo is offline and has not finished.")).toBeVisible();

  await button(page, "Pause").click();
  await button(page, "End").click();
  await expect(page.getByText("The pause ends too.")).toBeVisible();
  await button(page, "Let them finish this round").click();
  ada.play(knowing({}));
  await expect(link(page, "New contest")).toBeVisible();
  await expect(button(page, "Carry on")).toBeHidden();
});

test("the results leave out leavers and the removed, and mark the absent", async ({ device, server }) => {
  const page = await device({ ...LAPTOP, locale: "de-CH", timezoneId: "Pacific/Kiritimati" });
  await page.goto(server.url);
  await page.locator("header [lang=en]").click();
  const code = await startGroup(page, server.url, "7b");
  await addClassList(page, "Ada, Bo, Cleo, Deniz");
  await addWords(page, ["le chien - dog", "la mer - sea"]);
  const [ada, bo, cleo] = await joinAll(server, code, ["Ada", "Bo", "Cleo"]);
  await unfold(page, "More");
  await page.getByLabel("A title for the results").fill("Unit 3");
  await startRace(page);
  ada.play(knowing({ dog: "le chien" }));
  bo.play(knowing({}));
  await expect(page.getByText("2 of 3 have finished")).toBeVisible();
  await cleo.ask("leave_group");
  await endNow(page);
  const hardest = region(page, "The hardest words");
  await expect(hardest).toContainText("Solved by 0 of 2");
  await button(page, "Bo").click();
  await button(page, "Remove from the group").click();
  await button(page, "Remove").click();
  await expect(hardest).toContainText("Solved by 0 of 1");
  await expect(page.getByText(/^Absent: .*Deniz$/)).toBeVisible();

  const start = new Date(ada.group.contest.started_at);
  const day = start.toLocaleDateString("sv", { timeZone: "Pacific/Kiritimati" });
  const { name, text } = await download(page, "Download the standings");
  expect(name).toBe(`7b-Unit-3-${day}-standings.csv`);
  expect(text).toMatch(new RegExp(`;Deniz;.*${day}.*Unit 3.*absent`));
  expect(text).not.toContain("Bo");

  await link(page, "New contest").click();
  await startRace(page);
  await openTab(page, "Results");
  const contests = region(page, "Take the results home").locator("b");
  await expect(contests).toHaveText(["Word race", "Unit 3"]);
  await inspect(page, "lead-contests");
  await button(page, "Delete contest 1: Unit 3").click();
  await button(page, "Delete").click();
  await expect(contests).toHaveText(["Word race"]);
});

for (const [locale, half] of [
  ["de-CH", ";0.5;"],
  ["de-DE", ";0,5;"],
  ["en-US", ",0.5,"],
])
  test(`a spreadsheet in ${locale} gets ${half}`, async ({ device, server }) => {
    const leader = new GroupPeer(server);
    const { group } = await leader.ask("create_group", { title: "Club" });
    for (const peer of await joinAll(server, group, ["Ada", "Bo", "Cleo"])) peer.play();
    const game = { kind: "tricks" };
    await leader.ask("start_contest", {
      format: "league",
      game,
      seats: 3,
      stages: 1,
      rounds: 6,
      programs: true,
    });
    await leader.untilGroup(({ contest }) => contest?.status === "finished");
    const page = await device({ locale });
    await page.goto(keyLink(server));
    await button(page, /: Club$/).click();
    const { text } = await download(page, /^(Download every round|Alle Runden herunterladen)$/);
    // Whoever comes second of three gets a half, and two who tie get quarters.
    expect(text).toMatch(new RegExp(half.replace(".", "\\.").replace("5", "[27]?5")));
  });
