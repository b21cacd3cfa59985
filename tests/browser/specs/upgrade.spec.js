/** @file What the released page has left in a browser's storage for its groups. */

import { readFileSync } from "node:fs";

import { expect, test } from "../rig/fixtures.js";
import { link, openTab } from "../rig/group.js";
import { button, headline } from "../rig/steps.js";

test("the groups and word lists that version 2 of the page has stored still open", async ({
  page,
  server,
  rig,
}) => {
  const [teacher, coach, ada] = [rig.peer(server), rig.peer(server), rig.peer(server)];
  const led = await teacher.ask("create_group", { title: "7b" });
  const club = await coach.ask("create_group", { title: "Chess club" });
  const joined = await ada.ask("join_group", { group: club.group, name: "Ada" });
  const { server: id } = await ada.ask("info");

  // The sample names the server, the groups and the day from which it was taken.
  let sample = readFileSync(new URL("../samples/storage-2.json", import.meta.url), "utf8");
  const saved = Object.values(JSON.parse(sample).localStorage).map((json) => JSON.parse(json));
  for (const old of saved.filter(({ token }) => token)) {
    const now = old.leader ? led : joined;
    sample = sample
      .replaceAll(old.server, id)
      .replaceAll(old.code, now.group)
      .replaceAll(old.token, now.token);
    sample = sample.replaceAll(old.seen, Date.now());
  }
  await page.goto(`${server.url}healthz`);
  await page.evaluate((items) => Object.assign(localStorage, items), JSON.parse(sample).localStorage);

  await page.goto(server.url);
  await link(page, /Ada$/).click();
  await expect(page.getByRole("main")).toContainText("Chess club");
  await expect(page.getByRole("main")).toContainText("Ada");
  await page.goto(`${server.url}g/${led.group}`);
  await expect(headline(page)).toHaveText("7b");
  await openTab(page, "Words");
  await button(page, "Open: Unit 3").click();
  await expect(button(page, "Save 2 words")).toBeVisible();
});
