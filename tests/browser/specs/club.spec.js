/** @file A club: a season on real boards, a league's cross-table, and a knock-out. */

import { expect, test } from "../rig/fixtures.js";
import {
  GroupPeer,
  LAPTOP,
  download,
  joinGroup,
  link,
  openStep,
  region,
  secondLeader,
  startGroup,
  unfold,
} from "../rig/group.js";
import { inspect } from "../rig/inspect.js";
import { TEN_COINS, button, headline } from "../rig/steps.js";
import { finalTable, readPlayers } from "../rig/trf.js";

const NAMES = "Ada Ben Cleo Deniz Emil Fatima Greta Hugo Ida Jonas Kemal".split(" ");
const PHONE = { viewport: { width: 320, height: 568 } };

test.use(LAPTOP);

/** After a click, the spot is covered for half a second. The keyboard need not wait for that. */
const press = (page, name) => button(page, name).press("Enter");

const boards = (page) => page.locator(".result-entry li");
const number = (text) => Number(text.replace("½", ".5"));

/** The text of each cell, by row. */
const cells = (table) =>
  table
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

async function enterResults(page, stage) {
  const all = await boards(page).evaluateAll((rows) => rows.map((row) => row.matches(".open")));
  for (const [index, isOpen] of all.entries())
    if (isOpen) await press(boards(page).nth(index), ["1–0", "0–1", "½–½", "1–0"][(stage + index) % 4]);
  await expect(page.locator(".result-entry .open")).toHaveCount(0);
}

async function pair(page, stage) {
  await press(page, `Pair stage ${stage}`);
  await expect(page.getByText(`Stage ${stage} of 5`).first()).toBeVisible();
}

async function attendance(page, change) {
  await press(page, "Who is here?");
  await change(page.getByRole("dialog"));
  await press(page, "Done");
}

test("a Swiss on real boards over five weeks ends with the table that its TRF gives @long", async ({
  page,
  server,
  device,
}) => {
  const nextWeek = async () => {
    await server.stop();
    await server.start();
    await page.reload();
  };
  const code = await startGroup(page, server.url, "Chess club", "club");
  await openStep(page, "Where?");
  await page.getByRole("radio", { name: "On real boards" }).check();
  await inspect(page, "lead-where");
  await link(page, "Next").press("Enter");
  await press(page, "Add names");
  await page.getByLabel("Names, one on each line").fill(NAMES.join("\n"));
  await press(page, "Add 11 names");
  await page.getByLabel("A title for the results").fill("Winter cup");
  await pair(page, 1);
  await expect(button(page, "5 results are missing")).toBeVisible();
  await unfold(page, "Between evenings");
  await page.getByLabel("Keep the group open without me").check();
  const guide = await page.request.get(await link(page, "Guide").getAttribute("href"));
  expect(await guide.text()).toContain("An evening on real boards");

  // A double tap enters one result, on a small phone too.
  await page.setViewportSize(PHONE.viewport);
  await button(boards(page).nth(1), "0–1").dblclick();
  await expect(button(page, "4 results are missing")).toBeVisible();
  await expect(button(boards(page).nth(1), "0–1")).toHaveAttribute("aria-pressed", "true");
  await inspect(page, "club-entry");
  await enterResults(page, 0);

  // Ben is away, and a pairing is changed by hand.
  await nextWeek();
  await attendance(page, (dialog) => dialog.getByLabel("Ben").press("Space"));
  await pair(page, 2);
  await expect(page.locator(".result-entry")).not.toContainText("Ben");
  const [one, other] = await Promise.all(
    [0, 1].map((at) => boards(page).nth(at).locator("span").first().innerText()),
  );
  await unfold(page, "More");
  await press(page, "Swap two players");
  await page.getByRole("combobox", { name: "Swap" }).selectOption(one);
  await page.getByRole("combobox", { name: "With" }).selectOption(other);
  await press(page, "Swap them");
  await expect(boards(page).first()).toContainText(other);
  await enterResults(page, 2);

  // Ben is back, Lena comes when the stage is paired already, and a result of last week was wrong.
  await nextWeek();
  await attendance(page, (dialog) => dialog.getByLabel("Ben").press("Space"));
  await pair(page, 3);
  await press(page, "Who is here?");
  await page.getByLabel("A new player’s name").fill("Lena");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Lena", { exact: true })).toBeChecked();
  await press(page, "Pair stage 3 anew");
  await expect(button(page, "6 results are missing")).toBeVisible();
  await press(page, "The stage before");
  await expect(button(boards(page).first(), "½–½")).toHaveAttribute("aria-pressed", "true");
  await press(boards(page).first(), "1–0");
  await expect(button(boards(page).first(), "1–0")).toHaveAttribute("aria-pressed", "true");
  await press(page, "The stage after");
  await expect(boards(page)).toHaveCount(6);

  // Whoever has the code finds their board, and takes no name by that.
  const phone = await device(PHONE);
  await phone.goto(`${server.url}g/${code}`);
  const [white, black] = await boards(page).nth(2).locator("span").allInnerTexts();
  await phone.getByLabel("Find your board").selectOption(black);
  await expect(phone.locator(".own-board")).toContainText(`Board 3Black against ${white}`);
  await phone.goto(`${server.url}g/${code}/board`);
  await expect(phone.locator(".pairings li").nth(2)).toHaveText(`3${white}–${black}`);
  await enterResults(page, 3);

  // Kemal is away for good, and someone does not come to their board.
  await nextWeek();
  await attendance(page, (dialog) => dialog.getByLabel("Kemal").press("Space"));
  await pair(page, 4);
  await press(boards(page).first(), "Forfeit and more");
  await button(page, /did not come$/)
    .first()
    .press("Enter");
  await expect(boards(page).first().locator(".forfeit")).toHaveText("+ : −");
  await enterResults(page, 4);

  await nextWeek();
  await pair(page, 5);
  await enterResults(page, 5);
  await press(page, "Finish the contest");
  await expect(page.locator(".podium")).toBeVisible();

  const players = readPlayers((await download(page, "Tournament file (TRF)")).text);
  const results = (name) =>
    [...players.values()]
      .find((each) => each.name === name)
      .rounds.map(({ result }) => result)
      .join("");
  expect(["Ben", "Lena", "Kemal"].map((name) => results(name).replace(/[^Z]/g, "."))).toEqual([
    ".Z...",
    "ZZ...",
    "...ZZ",
  ]);
  expect(results(other)[1]).toBe("1");
  const shown = (await cells(page.locator(".standings"))).map(([rank, name, points, buchholz]) => ({
    rank: Number(rank),
    name: name.replace(" (left)", ""),
    points: number(points),
    buchholz: number(buchholz),
  }));
  const byName = (a, b) => a.name.localeCompare(b.name);
  expect([...shown].sort(byName)).toEqual(finalTable(players).sort(byName));
  await expect(page.getByText("With equal points, Buchholz decides")).toBeVisible();

  await press(page, "Cross-table");
  await expect(page.locator(".cross td.won").first()).toBeVisible();
  for (const row of await cells(page.locator(".cross"))) {
    const scores = row.slice(1, 6).map((cell) => ({ 1: 1, "+": 1, "½": 0.5 })[cell.at(-1)] ?? 0);
    expect(
      scores.reduce((all, each) => all + each),
      row.join(" "),
    ).toBe(number(row[6]));
  }
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("heading")).toHaveText(["Winter cup: Cross-table"]);
  await expect(page.getByRole("button")).toHaveCount(0);
  await page.emulateMedia({ media: null });

  await link(page, "Ratings").press("Enter");
  await link(page, "Lena").press("Enter");
  await expect(region(page, "Lena")).toContainText(/Rating \d+\? after \d games/);
  const played = results("Lena").match(/[10=]/g).length;
  await expect(page.locator(".rating-chart circle")).toHaveCount(played);
  await expect(page.locator(".head-to-head tbody tr")).toHaveCount(played);
  await inspect(page, "club-season");
});

test("a member sees their board in each open contest, and a league's rows add up", async ({
  page,
  server,
}) => {
  const leader = new GroupPeer(server);
  await leader.ask("create_group", { title: "Club" });
  await leader.ask("add_members", { names: NAMES.slice(0, 5) });
  await leader.ask("start_contest", { format: "league", boards: true, title: "Season" });
  for (const stage of [1, 2, 3, 4]) {
    for (const table of [1, 2])
      await leader.ask("set_result", { stage, table, result: table > 1 ? "1/2" : "1-0" });
    await leader.ask("next_stage");
  }
  await leader.ask("remove_member", { member: 5 });
  await leader.ask("start_contest", { format: "knockout", boards: true, title: "Cup" });
  await leader.untilGroup(({ contest }) => contest?.title === "Cup");

  await page.goto(`${server.url}g/${leader.group.code}`);
  await link(page, "Join, to play on this device").press("Enter");
  await press(page, "Ada");
  await expect(headline(page)).toHaveText("Hello, Ada!");
  await expect(page.locator(".own-board")).toHaveText([
    /^Season · Stage 5 of 5/,
    /^Cup · Stage 1 of 2Board \d/,
  ]);
  await link(page, "Season").press("Enter");
  await press(page, "Cross-table");
  await expect(page.getByRole("columnheader", { name: "+" })).toBeVisible();
  const rows = (await cells(page.locator(".cross"))).map((row) => row.slice(1).map(number));
  expect(rows).toHaveLength(4);
  for (const row of rows) expect(row.slice(0, -1).reduce((all, each) => all + each)).toBe(row.at(-1));
  await inspect(page, "club-member");
});

test("a knock-out on devices shows its bracket, from the byes to the winner", async ({ page, server }) => {
  const code = await startGroup(page, server.url, "Club", "club");
  const peers = [];
  for (const name of NAMES.slice(0, 3)) peers.push(await new GroupPeer(server).join(code, name));
  await page.getByRole("radio", { name: "Knock-out" }).check();
  await expect(page.getByRole("radio", { name: "Chess" })).toBeChecked();
  await expect(page.getByRole("radio", { name: /^Knock-out.*about 100 min/ })).toBeChecked();
  await page.getByRole("radio", { name: "3+2" }).check();
  await expect(page.getByRole("radio", { name: /^Knock-out.*about 35 min/ })).toBeChecked();
  await press(page, "Start the knock-out");
  await expect(region(page, "Bracket").locator(".match")).toHaveCount(3);
  await expect(region(page, "Bracket")).toContainText("bye");
  await peers[0].untilGroup(({ contest }) => contest);
  expect(peers[0].group.contest.clock).toEqual({ seconds: 180, increment: 2 });

  // The same on real boards, where a draw is played again.
  const leader = await secondLeader(page, server, code);
  await leader.ask("end_contest", { now: true });
  await page.goto(`${server.url}g/${code}`);
  await unfold(page, "Download");
  await expect(button(page, "The games (PGN)")).toBeVisible();
  await leader.ask("start_contest", { format: "knockout", boards: true });
  for (const [index, result] of ["1/2", "1-0", "0-1"].entries()) {
    await leader.ask("set_result", { stage: index + 1, table: 1, result });
    await leader.ask("next_stage");
  }
  await leader.untilGroup(({ contest }) => contest.boards && contest.status === "finished");
  const { contest, members } = leader.group;
  const winner = members.find(({ id }) => id === contest.standings[0].member).name;
  await page.goto(`${server.url}g/${code}/board`);
  await press(page, "Bracket");
  await expect(page.locator(".round-of").last().locator("strong")).toHaveText(winner);
  await expect(page.locator(".round-of").first()).toContainText("1½");
  await inspect(page, "club-bracket");
});

test("a member who made no move can say that they are here, and a bot's lack of a rank is explained", async ({
  page,
  server,
  device,
}) => {
  const code = await startGroup(page, server.url, "Club");
  const phone = await device(PHONE);
  await joinGroup(phone, `${server.url}g/${code}`, "Cleo");
  await expect(headline(phone)).toHaveText("Hello, Cleo!");
  for (const name of NAMES.slice(0, 2)) (await new GroupPeer(server).join(code, name)).play();
  const leader = await secondLeader(page, server, code);
  await leader.ask("start_contest", { format: "league", game: TEN_COINS, rounds: 1, clock: { seconds: 1 } });
  await expect(page.getByText(/Cleo.* made no move/)).toBeVisible();
  await expect(region(page, "Standings")).toContainText("A bot only fills an empty seat");
  await leader.ask("set_group", { paused: true });
  await press(phone, "I am here");
  await expect(page.getByText(/Cleo.* made no move/)).toBeHidden();
});
