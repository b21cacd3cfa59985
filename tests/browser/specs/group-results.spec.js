/** @file What members and the projector are told of a contest: its name, why it stands still, and its scores. */

import { expect, test } from "../rig/fixtures.js";
import { GroupPeer, joinGroup } from "../rig/group.js";
import { inspect } from "../rig/inspect.js";
import { TEN_COINS, button, headline } from "../rig/steps.js";
import { Tamper } from "../rig/tamper.js";

/** Ada is on the page, and the others are peers. */
async function club({ page, device, server }, names) {
  const leader = new GroupPeer(server);
  const { group } = await leader.ask("create_group", { title: "Club" });
  await joinGroup(page, `${server.url}g/${group}`, "Ada");
  await expect(headline(page)).toHaveText("Hello, Ada!");
  const others = [];
  for (const name of names) others.push(await new GroupPeer(server).join(group, name));
  const projector = await device();
  await projector.goto(`${server.url}g/${group}/board`);
  await expect(projector.getByText(`${names.length + 1} are in`)).toBeVisible();
  return { leader, others, projector };
}

test("an outage and a pause are told apart, and a contest without a round crowns nobody", async ({
  page,
  device,
  server,
}) => {
  const { leader, others, projector } = await club({ page, device, server }, ["Bo", "Cleo", "Deniz"]);
  await leader.ask("start_contest", {
    format: "league",
    game: TEN_COINS,
    title: "Winter cup",
    turn_seconds: 600,
  });
  const day = new Date(leader.group.contest.started_at).toLocaleDateString("en-GB", { dateStyle: "medium" });
  await expect(page.getByText(`Winter cup · ${day}`)).toBeVisible();
  await expect(headline(projector)).toHaveText("Winter cup");
  await expect(projector.getByText(day)).toBeVisible();

  for (const other of others) other.socket.terminate();
  for (const each of [page, projector])
    await expect(each.getByText("The clocks have stopped. Waiting for Bo, Cleo and Deniz")).toBeVisible();
  await inspect(page, "table-outage");
  await inspect(projector, "board-outage");
  await leader.ask("go_on");
  await leader.ask("set_group", { paused: true });
  await expect(headline(page)).toHaveText("Paused");
  await expect(page.getByText("The clocks have stopped.")).toBeHidden();
  await expect(projector.getByRole("timer")).toHaveText("Paused");

  await leader.ask("end_contest", { now: true });
  await expect(page.getByText(`Winter cup · ${day} · No result`)).toBeVisible();
  await expect(headline(projector)).toHaveText("Club");
  for (const each of [page, projector])
    await expect(each.locator(".podium, .rank, [role=timer]")).toHaveCount(0);
});

test("a racer waits for nobody during a pause", async ({ page, device, server }) => {
  const { leader } = await club({ page, device, server }, ["Bo"]);
  await leader.ask("set_words", { words: [{ word: "on" }, { word: "no" }] });
  await leader.ask("start_contest", { format: "race", game: { kind: "hangman" } });
  await button(page, "n").click();
  await expect(page.locator(".key.good")).toHaveText(["N"]);
  await button(page, "o").click();
  await expect(button(page, "Next word")).toBeVisible();
  await leader.ask("set_group", { paused: true });
  await button(page, "Next word").click();
  await expect(button(page, "Paused")).toBeDisabled();
  await leader.ask("set_group", { paused: false });
  await expect(page.getByText("Word 2 of 2")).toBeVisible();
});

for (const [scores, written] of [
  [
    [2, 1.5, 0.5],
    ["2", "1½", "½"],
  ],
  [
    [2, 1.5, 2 / 3],
    ["2.00", "1.50", "0.67"],
  ],
])
  test(`a column of scores reads ${written.join(", ")}`, async ({ page, device, server }) => {
    const line = await Tamper.with(page);
    const { leader } = await club({ page, device, server }, ["Bo", "Cleo"]);
    const standings = scores.map((score, index) => ({
      member: index + 1,
      rank: index + 1,
      score,
      tiebreak: 0,
    }));
    line.toPage = (message) =>
      message.contest ? { ...message, contest: { ...message.contest, standings } } : message;
    await leader.ask("start_contest", { format: "race", game: { kind: "hangman" } });
    await leader.ask("end_contest", { now: true });
    await expect(page.locator(".standings td b")).toHaveText(written);
  });
