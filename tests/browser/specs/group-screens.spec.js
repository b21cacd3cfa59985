/** @file A group's screens fit their windows and pass axe-core, and forty long names fit a projector. */

import { join } from "node:path";

import { expect, test } from "../rig/fixtures.js";
import { GroupPeer, knowing, link, openTab, startGroup, startRace } from "../rig/group.js";
import { inspect } from "../rig/inspect.js";
import { button, headline } from "../rig/steps.js";

const FIRST = ["Maximiliane", "Konstantinos", "Anna-Magdalena", "Mohammed Amin", "Wilhelmine"];
const LAST = [
  "Wolkenkuckuck",
  "Papadopoulos",
  "Schwarzenberg",
  "Abdelrahman",
  "Hammerschmidt",
  "Nowakowska",
  "Bartholomew",
  "Oyelaran-Smith",
];

/** Forty names of up to 24 characters, which is the most that a name may have. */
const NAMES = LAST.flatMap((last) => FIRST.map((first) => `${first} ${last}`.slice(0, 24)));
const WORDS = { dog: "le chien", school: "l'école", boy: "garçon", thanks: "merci beaucoup" };
const ENTRIES = Object.entries(WORDS).map(([clue, word]) => ({ word, clue }));

const PROJECTORS = [
  { width: 1280, height: 720 },
  { width: 1024, height: 768 },
];

/** The names on the projector, the size of the smallest, and whatever lies outside its box or the window. */
function measure() {
  const names = [...document.querySelectorAll(".fitted :is(b, .names li, tbody th)")];
  const outside = (element, box) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return left < box.left - 1 || right > box.right + 1 || top < box.top - 1 || bottom > box.bottom + 1;
  };
  const cut = [...document.querySelectorAll("main *")].filter((element) => {
    const box = element.parentElement.closest(".fitted, .felt")?.getBoundingClientRect();
    const clipped = names.includes(element) && element.scrollWidth > element.clientWidth + 1;
    return clipped || outside(element, box ?? new DOMRect(0, 0, innerWidth, innerHeight));
  });
  return {
    count: names.length,
    size: Math.min(...names.map((name) => parseFloat(getComputedStyle(name).fontSize))),
    cut: cut.map((element) => element.outerHTML.slice(0, 80)),
  };
}

async function expectFit(page, name, { count, smallest }) {
  for (const size of PROJECTORS)
    for (const language of ["de", "en"]) {
      await page.setViewportSize(size);
      await page.evaluate((tag) => document.querySelector(`header [lang=${tag}]`)?.click(), language);
      await expect(page.locator("html")).toHaveAttribute("lang", language);
      await page.evaluate(
        () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
      );
      const label = `${size.width}-${language}-${name}`;
      if (process.env.SCREENSHOTS)
        await page.screenshot({ path: join(process.env.SCREENSHOTS, `${label}.png`) });
      const found = await page.evaluate(measure);
      expect.soft(found.cut, label).toEqual([]);
      expect.soft(found.count, label).toBeGreaterThanOrEqual(count);
      expect.soft(found.size, label).toBeGreaterThanOrEqual(smallest);
    }
}

test("forty long names fit a projector in every view", async ({ page, server }) => {
  const leader = new GroupPeer(server);
  const { group } = await leader.ask("create_group", { title: "Französisch, Klasse 7b" });
  const members = [];
  for (const name of NAMES) members.push(await new GroupPeer(server).join(group, name));
  await page.goto(`${server.url}g/${group}/board`);
  await expect(page.getByText("40 are in")).toBeVisible();
  await expectFit(page, "welcome", { count: 40, smallest: 16 });

  await leader.ask("set_words", { words: ENTRIES });
  await leader.ask("start_contest", { format: "race", game: { kind: "hangman", max_misses: 4 } });
  for (const [index, member] of members.slice(1).entries())
    member.play(knowing(Object.fromEntries(Object.entries(WORDS).slice(index % 5))));
  await leader.untilGroup(({ contest }) => contest.tables.filter(({ finished }) => finished).length === 39);
  await expect(page.getByText("39 of 40 have finished")).toBeVisible();
  await button(page, "Progress").click();
  await expectFit(page, "race", { count: 40, smallest: 16 });
  await leader.ask("end_contest", { now: true });
  await expect(page.locator(".podium")).toBeVisible();
  await expectFit(page, "podium", { count: 1, smallest: 16 });

  for (const member of members) member.socket.removeAllListeners("message");
  const game = { kind: "coins", min_pile: 10, max_pile: 10 };
  await leader.ask("start_contest", { format: "league", game, turn_seconds: 600 });
  await expect(page.getByText("Stage 1 of 39")).toBeVisible();
  await leader.ask("set_group", { paused: true });
  for (const [view, fit] of Object.entries({
    Tables: { count: 40, smallest: 16 },
    Standings: { count: 40, smallest: 16 },
    "Cross-table": { count: 20, smallest: 16 },
  })) {
    await button(page, view).click();
    await expectFit(page, view, fit);
  }
});

for (const [size, rows] of [
  [24, 12],
  [42, 21],
  [48, 16],
])
  test(`the cross-table of ${size} long names can be read on a projector`, async ({ page, server }) => {
    const leader = new GroupPeer(server);
    const { group } = await leader.ask("create_group", { title: "Französisch, Klasse 7b" });
    const names = [...NAMES, ...LAST.map((last) => `Charlotte ${last}`)].slice(0, size);
    for (const name of names) await new GroupPeer(server).join(group, name);
    await leader.ask("start_contest", { format: "league", game: { kind: "coins" }, turn_seconds: 600 });
    await leader.ask("set_group", { paused: true });
    await page.goto(`${server.url}g/${group}/board`);
    await button(page, "Cross-table").click();
    await expect(page.locator(".cross")).toBeVisible();
    await expectFit(page, `cross-table-${size}`, { count: rows, smallest: 16 });
  });

test("the screens of a member and of the leader", async ({ page, device, server }) => {
  const code = await startGroup(page, server.url, "Französisch, Klasse 7b");
  const token = await page.evaluate((key) => JSON.parse(localStorage[key]).token, `parlor/group:${code}`);
  const leader = new GroupPeer(server);
  await leader.ask("resume_group", { group: code, token });
  await leader.ask("add_members", { names: NAMES.slice(0, 8) });
  for (const [index, name] of NAMES.slice(1, 5).entries())
    (await new GroupPeer(server).join(code, name)).play((room) =>
      room.kind === "hangman"
        ? knowing(Object.fromEntries(Object.entries(WORDS).slice(index)))(room)
        : room.legal[0],
    );
  await page.getByText("More", { exact: true }).click();
  await inspect(page, "lead-new");

  await openTab(page, "Words");
  await page
    .getByLabel("Your words")
    .fill(["le chien - dog", ...ENTRIES.map(({ word, clue }) => `${word} - ${clue}`)].join("\n"));
  await button(page, "Check the list").click();
  await expect(button(page, "Save 4 words")).toBeVisible();
  await inspect(page, "lead-preview");
  await button(page, "Save 4 words").click();

  const pupil = await device();
  await pupil.goto(`${server.url}g/${code}`);
  await expect(button(pupil, NAMES[0])).toBeVisible();
  await inspect(pupil, "group-join");
  await button(pupil, NAMES[0]).click();
  await expect(headline(pupil)).toContainText("Hello");
  await startRace(page);
  await expect(page.getByText("4 of 5 have finished")).toBeVisible();
  await leader.ask("end_contest", { now: true });
  await expect(button(page, "Race these again")).toBeVisible();
  await inspect(page, "lead-results");
  await expect(pupil.locator(".podium")).toBeVisible();
  await inspect(pupil, "group-member");
});

test("the guides are there in both languages, with their pictures", async ({ page, server, rig }) => {
  const proxy = await rig.proxy(server);
  await page.goto(`${proxy.url}g`);
  const [guide] = await Promise.all([page.waitForEvent("popup"), link(page, "Guide").click()]);
  for (const [title, other] of [
    ["A lesson with Parlor", "Diese Anleitung auf Deutsch"],
    ["Eine Schulstunde mit Parlor", "This guide in English"],
  ]) {
    await expect(headline(guide)).toHaveText(title);
    await guide.waitForLoadState();
    const widths = await guide
      .locator("img")
      .evaluateAll((all) => all.map((picture) => picture.naturalWidth));
    expect(widths.length).toBeGreaterThan(3);
    expect(widths).not.toContain(0);
    if (process.env.SCREENSHOTS)
      await guide.screenshot({ path: join(process.env.SCREENSHOTS, `${title}.png`) });
    await guide.locator("a[href^='#']").click();
    await expect(guide.locator("h2:target")).toBeVisible();
    await link(guide, other).click();
  }
  for (const [name, title] of [
    ["a club", "Parlor for a club"],
    ["a programming class", "Write a game, and then a bot"],
    ["an evening of games", "An evening of games"],
    ["Diese Anleitung auf Deutsch", "Ein Spieleabend"],
  ]) {
    await link(guide, name).click();
    await expect(headline(guide)).toHaveText(title);
    await expect(guide.locator("img").first()).not.toHaveJSProperty("naturalWidth", 0);
  }
  await link(guide, "die anderen Gründe").click();
  await expect(guide.locator("h2:target")).toHaveText("Wenn niemand hereinkommt");
  expect(proxy.strays).toEqual([]);
});
