/** @file A club's Swiss evening, and a league of programs. */

import { expect, test } from "../rig/fixtures.js";
import {
  GroupPeer,
  LAPTOP,
  chooseFormat,
  joinGroup,
  link,
  openStep,
  region,
  startGroup,
  unfold,
} from "../rig/group.js";
import { button, headline } from "../rig/steps.js";

test.use(LAPTOP);

/** Takes coins by the keyboard until the page's table has no round left. */
async function playTable(page) {
  const over = button(page, "To the standings");
  const yours = page.getByRole("heading", { name: "Your turn" });
  await expect(page.locator("main.play")).toBeVisible();
  for (;;) {
    await expect(over.or(yours).or(page.locator("main:not(.play)"))).toBeVisible();
    // The page leaves a finished table by itself after a few seconds, so the button may be gone.
    if (!(await yours.isVisible())) return over.evaluateAll(([shown]) => shown?.click());
    const coins = await page.locator(".pile .coin").count();
    await page.keyboard.press(String(coins % 4 || 1));
    await expect(page.locator(".pile .coin")).not.toHaveCount(coins);
  }
}

test("a whole Swiss evening, with a leader who plays and a latecomer @long", async ({
  page: leader,
  device,
  server,
}) => {
  const code = await startGroup(leader, server.url, "Family", "evening");
  await openStep(leader, "Your name");
  await leader.getByLabel("Your name").fill("Lena");
  await button(leader, "Join").click();
  const ada = await device({ viewport: { width: 390, height: 760 } });
  await joinGroup(ada, `${server.url}g/${code}`, "Ada");
  for (const name of ["Bo", "Cleo", "Deniz"]) (await new GroupPeer(server).join(code, name)).play();
  const projector = await device(LAPTOP);
  await projector.goto(`${server.url}g/${code}`);
  await link(projector, "Show on a projector").click();

  await link(leader, "Next").click();
  await expect(leader.getByText("4 stages for 5 players")).toBeVisible();
  await leader.getByText("More", { exact: true }).click();
  await leader.getByLabel("Stages (1–50)").fill("2");
  await leader.getByLabel("Rounds at each table").fill("1");
  await leader.getByLabel("Fewest coins").fill("10");
  await leader.getByLabel("Most coins (").fill("10");
  await button(leader, "Start the tournament").click();

  await expect(ada.getByText("Stage 1 of 2")).toBeVisible();
  await expect(projector.locator(".live").filter({ hasText: "Ada" })).toHaveCount(1);
  await link(leader, "Leader’s page").click();
  await region(leader, "Tables").getByRole("link", { name: "Lena" }).click();
  const emil = (await new GroupPeer(server).join(code, "Emil")).play();
  await Promise.all([playTable(ada), playTable(leader)]);

  // The break has ten seconds, so all of it is looked at together.
  const [next] = await Promise.all([
    ada.getByText("Next you will probably meet").innerText(),
    expect(leader.getByText("Next you will probably meet")).toBeVisible(),
    expect(button(leader, "Where was it lost?")).toBeVisible(),
    expect(button(ada, "Where was it lost?")).toBeVisible(),
    expect(ada.getByText(/^Rank \d of \d$/)).toBeVisible(),
    expect(ada.getByText(/^Next stage in \d+ s$/)).toBeVisible(),
    expect(projector.getByText("The next tables")).toBeVisible(),
  ]);
  const [, opponent] = /meet (.*)\./.exec(next);
  await button(leader, "Nobody gets in?").click();
  await expect(leader.getByRole("dialog")).toBeVisible();

  await expect(ada.getByText("Stage 2 of 2")).toBeVisible();
  await expect(ada.getByRole("list", { name: "Players" })).toContainText(opponent);
  await expect(leader.locator("main.play")).toBeVisible();
  expect(await leader.getByRole("dialog").count(), "no dialog lies over her game").toBe(0);
  await Promise.all([playTable(ada), playTable(leader)]);

  await emil.untilGroup(({ contest }) => contest.status === "finished");
  const { contest, members } = emil.group;
  const names = contest.standings.map(({ member }) => members.find(({ id }) => id === member).name);
  expect(contest.standings.find(({ member }) => member === emil.group.you).played).toBe(1);
  for (const page of [ada, leader])
    await expect(region(page, "Standings").getByRole("rowheader")).toHaveText(names);
  await expect(projector.locator(".podium [data-medal='1']")).toContainText(names[0]);

  await button(ada, "Where was it lost?").click();
  await expect(ada.locator(".review [role=status]")).not.toBeEmpty();

  // The next table calls Ada out of her replay.
  await link(leader, "New contest").click();
  await chooseFormat(leader, "League");
  await leader.getByLabel("Tricks").check();
  await button(leader, "Start the league").click();
  for (const page of [ada, leader]) await expect(page.locator("main[data-kind=tricks]")).toBeVisible();
});

test("in a league of programs, a forfeit has its cause and replay, and the projector plays rounds back", async ({
  page: leader,
  device,
  server,
}) => {
  const code = await startGroup(leader, server.url, "Bots", "programming");
  for (const name of ["Ada", "Bo"]) (await new GroupPeer(server).join(code, name)).play();
  (await new GroupPeer(server).join(code, "Greedy")).play(({ legal }) => ({ ...legal[0], count: 9 }));
  const slow = await new GroupPeer(server).join(code, "Slow");
  const projector = await device(LAPTOP);
  await projector.goto(`${server.url}g/${code}/board`);

  await openStep(leader, "Write");
  await expect(link(leader, "Bot workshop")).toHaveAttribute("href", `${server.url}studio?group=${code}`);
  await expect(link(leader, /^Kit for/)).toHaveAttribute("href", `${server.url}kit?g=${code}`);
  await link(leader, "Next").click();
  await expect(leader.getByLabel("The players are programs")).toBeChecked();
  await unfold(leader, "More");
  await leader.getByLabel("Seconds for a move").fill("600");
  await button(leader, "Start the league").click();

  // Slow keeps the first stage open, with the other table's rounds to show.
  await expect(projector.locator(".playback .pile")).toBeVisible();
  slow.play();
  await slow.untilGroup(({ contest }) => contest.status === "finished");
  await expect(button(projector, "Podium")).toBeVisible();
  await button(projector, "Cross-table").click();
  await expect(projector.getByText("Final result")).toBeVisible();
  await expect(projector.locator(".cross td:is(.won, .level, .lost)")).toHaveCount(12);
  await expect(projector.getByRole("row", { name: "Greedy" }).locator(".lost")).toHaveText(["0", "0", "0"]);
  const caption = projector.locator(".playback .happened");
  await expect(caption).not.toHaveText(await caption.innerText());

  const forfeits = region(leader, "Forfeited rounds");
  await expect(forfeits.getByRole("heading", { level: 3 })).toHaveText(["Greedy"]);
  await button(forfeits, "Show all 6").click();
  await expect(forfeits.getByText("Chose a move that is against the rules")).toHaveCount(6);
  await link(forfeits, "Replay").first().click();
  await expect(headline(leader)).toHaveText("Replay: Coins");
  await link(leader, "Back").click();
  await expect(forfeits).toBeVisible();
});
