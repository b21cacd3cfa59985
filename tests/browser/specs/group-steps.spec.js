/** @file Each job's way to its first contest, by keyboard alone and with one gold button at a time. */

import { expect, test } from "../rig/fixtures.js";
import { GroupPeer, LAPTOP, joinGroup, keyLink, link, openTab, secondLeader } from "../rig/group.js";
import { inspect } from "../rig/inspect.js";
import { TEN_COINS, button, headline } from "../rig/steps.js";

const MOST_TABS = 40;
const PHONE = { width: 320, height: 568 };

test.use(LAPTOP);

async function tabTo(target) {
  for (let tabs = 0; tabs < MOST_TABS; tabs++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await target.page().keyboard.press("Tab");
  }
  throw new Error(`The Tab key does not lead to ${target}.`);
}

async function type(field, text) {
  await tabTo(field);
  await field.page().keyboard.insertText(text);
}

const gold = (page) => page.locator(":is(main:not([inert]), [role=dialog]) .button.primary");

/** Presses the one gold button, which must have this label. */
async function goOn(page, label) {
  await expect(gold(page)).toHaveText([label]);
  await tabTo(gold(page));
  await page.keyboard.press("Enter");
}

async function found(page, title, guide) {
  await type(page.getByLabel("The group’s name"), title);
  await goOn(page, "Start the group");
  await expect(headline(page)).toHaveText(title);
  const code = page.url().slice(-6);
  await page.reload();
  await expect(link(page, "Guide")).toHaveAttribute("href", new RegExp(`/${guide}/en$`));
  return code;
}

test("a lesson goes from the words to the quiz, and begins anew next week", async ({ page, server }) => {
  await page.goto(`${server.url}g#lesson`);
  const code = await found(page, "7b", "guide");
  await type(page.getByLabel("Your words"), "le chien - dog");
  await goOn(page, "Check the list");
  await goOn(page, "Save 1 word");
  await expect(gold(page)).toHaveText(["Show the code on a big screen"]);
  (await new GroupPeer(server).join(code, "Ada")).play(() => ({ kind: "pass" }));
  await expect(gold(page)).toHaveText(["Next"]);
  await inspect(page, "lead-invite");
  await goOn(page, "Next");
  await goOn(page, "Start the quiz");
  await expect(gold(page)).toHaveText(["New contest"]);

  await page.clock.setFixedTime(Date.now() + 7 * 24 * 3600 * 1000);
  await page.reload();
  await expect(page.locator("[aria-current=step]")).toContainText("Invite");
  await link(page, /^Last time: Quiz/).press("Enter");
  await expect(page.getByText("The hardest words")).toBeVisible();
});

test("a club is chosen on the plain page, and another device can tell that it is one", async ({
  page,
  device,
  server,
}) => {
  await page.goto(`${server.url}g`);
  await tabTo(page.getByRole("radio", { name: "Lesson" }));
  await page.keyboard.press("ArrowRight");
  await found(page, "Chess club", "clubs");
  await tabTo(page.getByRole("radio", { name: "On devices" }));
  await page.keyboard.press("ArrowRight");
  await goOn(page, "Next");
  await goOn(page, "Add names");
  await type(page.getByLabel("Names, one on each line"), "Ada\nBo");
  await goOn(page, "Add 2 names");
  await goOn(page, "Pair stage 1");
  await tabTo(button(page, "1–0"));
  await page.keyboard.press("Enter");
  await goOn(page, "Finish the contest");
  await expect(gold(page)).toHaveText(["New contest"]);

  const other = await device();
  await other.goto(keyLink(server));
  await button(other, "Lead: Chess club").click();
  await expect(link(other, "Guide")).toHaveAttribute("href", /clubs\/en$/);
  await openTab(other, "Settings");
  await other.getByRole("radio", { name: "Games evening" }).check();
  await expect(link(other, "Guide")).toHaveAttribute("href", /evening\/en$/);
});

test("a family sees the evening's winner on its phones without scrolling", async ({
  page,
  device,
  server,
}) => {
  await page.goto(`${server.url}g#evening`);
  const code = await found(page, "Family", "evening");
  await type(page.getByLabel("Your name", { exact: true }), "Mum");
  await goOn(page, "Join");
  const phone = await device({ viewport: PHONE });
  await joinGroup(phone, `${server.url}g/${code}`, "Ada");
  await goOn(page, "Next");
  await expect(gold(page)).toHaveText(["Start the tournament"]);
  await inspect(page, "lead-games");

  const leader = await secondLeader(page, server, code);
  await page.setViewportSize(PHONE);
  await openTab(page, "Play");
  // Mum resigns both games.
  for (const number of [1, 2]) {
    await leader.ask("start_contest", { format: "league", game: TEN_COINS, rounds: 1 });
    await leader.until(({ status }) => status === "playing");
    await leader.ask("resign");
    await leader.untilGroup(({ contest }) => contest.number === number && contest.status === "finished");
  }
  for (const [each, rank] of [
    [page, 2],
    [phone, 1],
  ]) {
    await each.reload();
    const winner = each.locator(".overall-winner");
    await expect(winner).toHaveText(`Overall winnerAdaYour overall rank: ${rank}`);
    await expect(winner).toBeInViewport({ ratio: 1 });
  }
});

test("a programming class goes from the shelf to a league of its bots", async ({ page, server }) => {
  await page.goto(`${server.url}g#programming`);
  const code = await found(page, "Computing", "lesson");
  const pupils = [
    await new GroupPeer(server).join(code, "Ada"),
    await new GroupPeer(server).join(code, "Bo"),
  ];
  await goOn(page, "Next");
  await expect(gold(page)).toHaveText(["Open the class shelf"]);
  await inspect(page, "lead-studio");
  for (const pupil of pupils)
    await pupil.ask("save_script", { bot: "coins", source: "def choose(game):\n    return game.legal[0]\n" });
  await goOn(page, "Next");
  await goOn(page, "Start the league");
  await pupils[0].untilGroup(({ contest }) => contest?.hosted?.length === 2);
});
