/** @file A group's projector as a show: live boards, a league of programs at a human pace, and the podium. */

import { expect, test } from "../rig/fixtures.js";
import { GroupPeer } from "../rig/group.js";
import { inspect } from "../rig/inspect.js";
import { button } from "../rig/steps.js";

test.use({ viewport: { width: 1024, height: 768 } });

const NAMES = ["Ada", "Bo", "Cleo", "Deniz", "Emil", "Fatima", "Greta", "Hugo"];
const TEN_COINS = { kind: "coins", min_pile: 10, max_pile: 10 };

/** Leaves a multiple of four, which wins. */
const wisely = ({ legal, game }) => legal.find(({ count }) => (game.pile - count) % 4 === 0) ?? legal[0];

async function gather(page, server, names, password) {
  const connect = async () => {
    const peer = new GroupPeer(server);
    if (password) await peer.ask("auth", { password });
    return peer;
  };
  const leader = await connect();
  const { group } = await leader.ask("create_group", { title: "Evening" });
  const members = {};
  for (const name of names) members[name] = await (await connect()).join(group, name);
  await page.goto(`${server.url}g/${group}/board`);
  if (password) {
    await page.getByLabel("Password").fill(password);
    await page.keyboard.press("Enter");
  }
  await expect(page.getByText(`${names.length} are in`)).toBeVisible();
  return { leader, members };
}

/** The elements that jut out of their box. */
const jutting = (elements, box) =>
  elements
    .filter((element) => {
      const [own, around] = [element, element.closest(box)].map((each) => each.getBoundingClientRect());
      return own.left < around.left || own.right > around.right + 1 || own.bottom > around.bottom + 1;
    })
    .map((element) => element.outerHTML);

test("the top tables are live until they finish, and a pause moves nothing", async ({ page, rig }) => {
  const server = await rig.server("--password", "sesame");
  const { leader, members } = await gather(page, server, NAMES, "sesame");
  await leader.ask("start_contest", { format: "league", game: TEN_COINS, turn_seconds: 600 });
  const boards = page.locator(".live");
  await expect(boards.locator(".pile .coin")).toHaveCount(30);
  await expect(boards.getByRole("heading")).toHaveText(Array(3).fill(/^Table \d · Round 1 of 2$/));
  const shown = await boards.locator(".plaques b").allInnerTexts();
  const [first, second] = shown.map((name) => members[name]);
  await (first.room.to_move === first.room.you ? first : second).move({ kind: "take", count: 3 });
  await expect(boards.first().locator(".pile .coin")).toHaveCount(7);
  await expect(boards.locator(".pile > span"), "each heap keeps its own places").toHaveCount(30);

  const before = await page.locator(".view").boundingBox();
  await leader.ask("set_group", { paused: true });
  await expect(page.getByRole("timer")).toHaveText("Paused");
  expect(await page.locator(".view").boundingBox()).toEqual(before);
  await leader.ask("set_group", { paused: false });

  for (const peer of [first, second]) peer.play();
  for (const name of NAMES.filter((each) => !shown.includes(each)))
    await expect(boards.first()).toContainText(name);
  await button(page, "Tables").click();
  await expect(page.locator(".table-card").getByText("Round 1 of 2")).toHaveCount(3);
  await button(page, "Live").click();
  await inspect(page, "board-live");
});

test("a live trick has a name above each place, and the projector is sent no hand", async ({
  page,
  server,
}) => {
  const tables = [];
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) =>
      tables.push(...[JSON.parse(payload)].filter(({ seats }) => seats)),
    ),
  );
  const { leader } = await gather(page, server, NAMES.slice(0, 4));
  await leader.ask("start_contest", { format: "league", game: { kind: "tricks" }, turn_seconds: 600 });
  await expect(page.locator(".live .place")).toHaveCount(4);
  for (const place of await page.locator(".live .place").all()) {
    const name = page.locator(".live .plaques").getByText(await place.getAttribute("aria-label"));
    const [above, below] = [await name.boundingBox(), await place.boundingBox()];
    expect(Math.abs(above.x + above.width / 2 - below.x - below.width / 2)).toBeLessThan(below.width / 4);
  }
  expect(tables.length).toBeGreaterThan(0);
  expect(tables.filter(({ you, game }) => you || game.hand?.length)).toEqual([]);
});

test("the podium has only those who scored, the deciding round, and who leads the evening", async ({
  page,
  server,
}) => {
  const { leader, members } = await gather(page, server, ["Ada", "Bo"]);
  members.Ada.play(wisely);
  members.Bo.play();
  await leader.ask("start_contest", { format: "league", game: TEN_COINS });
  await expect(page.locator(".podium b")).toHaveText(["Ada"]);
  await expect(page.locator(".playback h2")).toHaveText("The deciding round");
  await expect(page.locator(".playback .pile")).toBeVisible();
  expect(await page.locator(".playback .pile > span").evaluateAll(jutting, ".fitted")).toEqual([]);
  await expect(page.getByText("leads overall")).toBeHidden();

  await leader.ask("start_contest", { format: "knockout", game: TEN_COINS });
  await expect(page.getByText("Ada leads overall")).toBeVisible();
  await inspect(page, "board-podium");
  await button(page, "All contests together").click();
  await expect(page.locator(".podium")).toHaveText("Ada1Score: 2");
});

test("a league of programs is revealed stage by stage, in whole rounds", async ({ page, server }) => {
  await page.clock.install();
  const { leader, members } = await gather(page, server, NAMES.slice(0, 6));
  for (const [name, member] of Object.entries(members)) member.play(name === "Cleo" ? wisely : undefined);
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 2000));
  await leader.ask("start_contest", { format: "league", game: TEN_COINS, programs: true });
  await leader.untilGroup(({ contest }) => contest.status === "finished");
  await expect(button(page, "Podium")).toBeVisible();
  while (!(await page.locator(".playback .pile").isVisible())) await page.clock.runFor(100);

  const look = () => ({
    stage: /Stage \d of 5|Final result/.exec(document.querySelector(".titles p").textContent)[0],
    points: [...document.querySelectorAll(".ranks .score")].reduce((sum, cell) => sum + +cell.textContent, 0),
    coins: document.querySelectorAll(".playback .pile .coin").length,
  });
  const seen = [await page.evaluate(look)];
  while (seen.at(-1).stage !== "Final result") {
    await page.clock.runFor(1000);
    seen.push(await page.evaluate(look));
  }
  seen.pop();
  expect([...new Set(seen.map(({ stage, points }) => `${stage}: ${points}`))]).toEqual(
    [1, 2, 3, 4].map((stage) => `Stage ${stage} of 5: ${6 * stage}`),
  );
  const coins = seen.map((each) => each.coins);
  const ends = coins.filter((count, second) => (coins[second + 1] ?? Infinity) > count);
  expect(ends.length).toBeGreaterThan(1);
  expect(ends.filter(Boolean), "no round is cut short").toEqual([]);
  await expect(page.locator(".podium [data-medal='1']")).toContainText("Cleo");
  await expect(page.locator(".playback")).toContainText("Cleo");

  // Nobody moves in the next one, so it has no round to show.
  for (const member of Object.values(members)) member.socket.removeAllListeners("message");
  await leader.ask("start_contest", { format: "swiss", game: TEN_COINS, programs: true, turn_seconds: 600 });
  await expect(page.locator(".playback")).toHaveText("No round has been finished yet.");
});

test("a class list still fits when its names turn bold", async ({ page, server }) => {
  const names = Array.from({ length: 30 }, (_, index) => `Wilhelmine Hammerschm ${index}`);
  const leader = new GroupPeer(server);
  const { group } = await leader.ask("create_group");
  await leader.ask("add_members", { names });
  await page.goto(`${server.url}g/${group}/board`);
  await expect(page.locator(".names .away")).toHaveCount(30);
  for (const name of names) await new GroupPeer(server).join(group, name);
  await expect(page.getByText("30 are in")).toBeVisible();
  expect(await page.locator(".names li").evaluateAll(jutting, ".fitted")).toEqual([]);
});
