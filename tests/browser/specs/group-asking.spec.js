/** @file Those who have to ask a group's leader, and what a closed group shows until she is there. */

import { expect, test } from "../rig/fixtures.js";
import { GroupPeer, joinGroup } from "../rig/group.js";
import { inspect } from "../rig/inspect.js";
import { button, headline } from "../rig/steps.js";
import { Tamper } from "../rig/tamper.js";

const WAITING = "Waiting for the leader";

/** A group without a class list, whose Ada has gone home with her phone. */
async function lastWeek(server) {
  const leader = new GroupPeer(server);
  const { group, token } = await leader.ask("create_group", { title: "7b" });
  (await new GroupPeer(server).join(group, "Ada")).socket.close();
  await leader.untilGroup(({ members }) => members[0]?.online === false);
  return { leader, group, token, url: `${server.url}g/${group}` };
}

/** Waits until the page's request is the only one that the leader sees, and gives it. */
async function seenBy(leader, page) {
  await expect(async () => {
    const marks = leader.group.waiting?.map(({ mark }) => mark);
    expect(marks).toEqual([await page.locator(".asking .tiles").textContent()]);
  }).toPass({ timeout: 20_000 });
  return { requests: [leader.group.waiting[0].request] };
}

test("a request outlasts a reload, a broken line and a second scan, and is made once", async ({
  page,
  server,
}) => {
  const { leader, url } = await lastWeek(server);
  const line = await Tamper.with(page);
  await page.goto(url);
  await button(page, "Ada").dblclick();
  await seenBy(leader, page);
  await inspect(page, "group-asking");
  await page.reload();
  await seenBy(leader, page);
  line.cut();
  await expect.poll(() => line.requests("join_group").length).toBe(3);
  await seenBy(leader, page);
  expect(new Set(line.requests("join_group").map(({ token }) => token)).size).toBe(1);

  const scanned = await page.context().newPage();
  await scanned.goto(url);
  await button(scanned, "Ada").click();
  await leader.ask("admit", await seenBy(leader, scanned));
  await expect(headline(scanned)).toHaveText("Hello, Ada!");
  await scanned.reload();
  await expect(headline(scanned)).toHaveText("Hello, Ada!");
  expect(leader.group.members.map(({ name }) => name)).toEqual(["Ada"]);
});

test("whoever is let in just as the line breaks need not ask again", async ({ page, server }) => {
  const { leader, url } = await lastWeek(server);
  const line = await Tamper.with(page);
  await joinGroup(page, url, " ada");
  await button(page, "That is me").click();
  line.breakAt(({ type }) => type === "entered");
  await leader.ask("admit", await seenBy(leader, page));
  await expect(headline(page)).toHaveText("Hello, Ada!");
});

test("whoever cancels or is turned away does not ask again unbidden", async ({ page, server }) => {
  const { leader, url } = await lastWeek(server);
  const line = await Tamper.with(page);
  await page.goto(url);
  await button(page, "Ada").click();
  await seenBy(leader, page);
  await button(page, "Cancel").click();
  await leader.untilGroup(({ waiting }) => !waiting);

  await button(page, "Ada").click();
  await leader.ask("turn_away", await seenBy(leader, page));
  await expect(page.getByRole("alert")).toContainText("The leader has not let you in.");
  await expect(button(page, "Ada")).toBeVisible();
  await page.reload();
  await page.getByRole("textbox").fill("Ada");
  await button(page, "Join").click();
  expect(line.requests("join_group")).toHaveLength(2);
  await button(page, "I am another Ada").click();
  await expect(headline(page)).toHaveText("Hello, Ada 2!");
});

test("a name that the leader has changed is refused, with the reason", async ({ page, server }) => {
  const { leader, url } = await lastWeek(server);
  await leader.ask("rename_member", { member: 1, name: "Bo" });
  await joinGroup(page, url, "Ada");
  await expect(page.getByRole("alert")).toContainText("The leader has changed that name");
});

test("a closed group shows only its title, until the leader is back", async ({ page, device, server }) => {
  const { group, token, url } = await lastWeek(server);
  const projector = await device();
  await projector.goto(`${url}/board`);
  await expect(projector.getByText("Ada")).toBeVisible();
  await server.stop();
  await server.start();
  await expect(projector.getByText("The names appear when the leader opens the group.")).toBeVisible();
  await inspect(projector, "board-closed");

  await page.goto(url);
  await expect(headline(page)).toHaveText("7b");
  await expect(page.getByText("The leader is not here yet.")).toBeVisible();
  await expect(page.locator("main")).not.toContainText("Ada");
  await inspect(page, "group-closed");
  await joinGroup(page, url, "Ada");
  await expect(headline(page)).toHaveText(WAITING);

  const leader = new GroupPeer(server);
  await leader.ask("resume_group", { group, token });
  await expect(projector.getByText("Ada")).toBeVisible();
  await expect(page.getByText("The leader is not here yet.")).toBeHidden();
  await leader.ask("admit", await seenBy(leader, page));
  await expect(headline(page)).toHaveText("Hello, Ada!");
});
