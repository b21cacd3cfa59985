/** @file Games that are Python scripts: the console and its questions, rooms for a whole table, and groups. */

import { expect, serverTest, test } from "../rig/fixtures.js";
import {
  GroupPeer,
  LAPTOP,
  chooseFormat,
  joinGroup,
  link,
  region,
  secondLeader,
  startGroup,
} from "../rig/group.js";
import { inspect } from "../rig/inspect.js";
import { button, headline, openRoom } from "../rig/steps.js";

const PHONE = { viewport: { width: 320, height: 568 } };

const SOLO = `# players: 1
for number in range(60):
    print("line", number)
print("+----+    +----+    +----+    +----+    +----+")
print("A long sentence goes on in the next line, and <b>markup</b> stays text.")
first = input("First? ")
second = input("Second? ")
print("Got", repr(first), repr(second))
board([["🌲"] * 30 for row in range(30)])
print("Cell", ask(1, "Where?", [(0, 0), (29, 29)]))
board([])
print("Number", ask(1, "Which?", range(500)))
ask(1, "Ready?", ["Yes"])
print(1 / 0)
`;

const VOTE = `# title: Show of hands
# players: 2-12
words = ask_all("A word?", default="none")
print(sorted(words.values()))
finish({player: len(words[player]) for player in players})
`;

const lines = (page) => page.locator(".console");

test("a program for one keyboard plays on a small phone, from a link that names only its id", async ({
  rig,
  server,
  device,
}) => {
  const { script } = await rig.peer(server).ask("save_script", { title: "Solo", source: SOLO });
  const page = await device(PHONE);
  await page.goto(`${server.url}?script=${script}`);
  await button(page.getByRole("dialog"), "Play").click();
  const box = page.getByRole("textbox", { name: "First?" });
  await expect(box).toBeFocused();
  await expect(box).toBeInViewport({ ratio: 1 });
  await expect(page.getByText("<b>markup</b> stays text.")).toBeInViewport({ ratio: 0.99 });
  expect((await page.getByText("+----+").boundingBox()).height).toBeLessThan(25);

  // The second Enter of a double one answers nothing, and the box stays.
  await box.evaluate((input) => (input.dataset.same = "yes"));
  await page.keyboard.type("one\n\n");
  await expect(page.getByRole("textbox", { name: "Second?" })).toHaveAttribute("data-same", "yes");
  await page.getByText("line 20").scrollIntoViewIfNeeded();
  await expect(async () => {
    await page.keyboard.press("Enter");
    await expect(lines(page)).toContainText("Got 'one' ''", { timeout: 300 });
  }).toPass();
  await expect(page.getByText("line 59")).not.toBeInViewport();

  const cells = page.locator(".script-board [aria-disabled=false]");
  await expect(cells.last()).toBeInViewport({ ratio: 1 });
  await cells.last().click();
  await expect(lines(page)).toContainText("Cell (29, 29)");
  await page.getByRole("searchbox").fill("499");
  await button(page, "499").dblclick();
  await expect(lines(page)).toContainText("Number 499");
  await button(page, "Yes").click();
  await expect(headline(page)).toContainText("has a mistake, so nobody wins. It stopped in line 14.");
  await link(page, "Replay").click();
  await expect(headline(page)).toHaveText("Replay: Solo");
});

test("a table game starts with fewer than its seats, and says who is being waited for", async ({
  rig,
  server,
  page,
  device,
}) => {
  const room = await openRoom(page, server.url, { game: "Humbug" });
  await expect(headline(page)).toHaveText("Waiting for 2 more");
  const peers = Array.from({ length: 10 }, () => rig.peer(server));
  for (const [index, peer] of peers.entries()) await peer.ask("join", { room, name: `Guest ${index + 1}` });
  await button(page, "Start with 11 players").click();
  const projector = await device(LAPTOP);
  await projector.goto(`${server.url}r/${room}#watch`);
  await expect(headline(projector)).toHaveText("Waiting for 11 players");

  const box = page.getByRole("textbox", { name: /^Invent a meaning/ });
  await box.fill("A Sort of Hat.");
  const invent = (peer) =>
    peer.ask("move", { turn: peer.room.turn, action: { kind: "answer", text: "hat" } });
  for (const peer of peers.slice(1)) await invent(peer);
  await expect(headline(projector)).toHaveText("Waiting for Ada and Guest 1");
  await expect(box).toHaveValue("A Sort of Hat.");
  await box.press("Enter");
  await expect(headline(page)).toHaveText("Waiting for Guest 1");
  await invent(peers[0]);
  await expect(button(page, "hat")).toHaveCount(1);
  await expect(lines(projector)).toContainText("• sort of hat");
  await expect(button(page, "sort of hat")).toHaveCount(0);
  await inspect(page, "script-table");
  await button(page, "Rules").click();
  await expect(page.getByRole("dialog")).toContainText("Finding the true one gets 2 points.");
});

test("a member's game goes from the shelf to a contest on the projector", async ({
  server,
  page,
  device,
}) => {
  const group = await startGroup(page, server.url, "7b");
  const [member, projector] = [await device(PHONE), await device(LAPTOP)];
  await joinGroup(member, `${server.url}g/${group}`, "Ada");
  const bo = await new GroupPeer(server).join(group, "Bo");
  const { script } = await bo.ask("save_script", { source: VOTE });
  await (await secondLeader(page, server, group)).ask("share_script", { script, shared: true });
  await member.reload();
  await expect(region(member, "The group’s own games")).toContainText("Show of hands");
  await expect(link(member, "Write your own game")).toHaveAttribute("href", /studio\?group=\w{6}$/);

  await page.goto(`${server.url}g/${group}?script=${script}`);
  await expect(page.getByRole("radio", { name: "Show of hands" })).toBeChecked();
  await button(page, "Start the tournament").click();
  await projector.goto(`${server.url}g/${group}/board`);
  await expect(headline(projector)).toHaveText("Show of hands");
  await member.getByRole("textbox", { name: "A word?" }).fill("marmalade");
  await member.keyboard.press("Enter");
  await expect(projector.getByText("Waiting for Bo", { exact: true })).toBeVisible();
  await bo.ask("move", { turn: bo.room.turn, action: { kind: "answer", text: "jam" } });
  await expect(member.locator(".figures li")).toHaveText(["Ada: 9", "Bo: 3"]);
});

test("a member opens a room with a shared game", async ({ server, page }) => {
  const leader = new GroupPeer(server);
  const { group } = await leader.ask("create_group");
  const { script } = await leader.ask("save_script", { source: VOTE });
  await leader.ask("share_script", { script, shared: true });
  await joinGroup(page, `${server.url}g/${group}`, "Ada");
  await link(page, "New room · Show of hands").click();
  await page.getByRole("dialog").getByLabel("Your name").fill("Ada");
  await button(page, "Open the room").click();
  await expect(page.locator(".room-bar")).toContainText("Show of hands");
  await page.goto(server.url);
  await expect(page.locator(".saved").first()).toContainText("Show of hands");
});

test("bots from the studio play for their members, online or not", async ({ server, page, device }) => {
  const group = await startGroup(page, server.url, "7b");
  const member = await device(PHONE);
  await joinGroup(member, `${server.url}g/${group}`, "Ada");
  await expect(headline(member)).toContainText("Ada");
  const token = await member.evaluate((key) => JSON.parse(localStorage[key]).token, `parlor/group:${group}`);
  const [ada, bo] = [new GroupPeer(server), await new GroupPeer(server).join(group, "Bo")];
  await ada.ask("open_studio", { group, token });
  for (const peer of [ada, bo])
    await peer.ask("save_script", { bot: "coins", source: "def choose(game):\n    return game.legal[0]\n" });
  bo.socket.close();

  await chooseFormat(page, "League");
  await page.getByText("More").click();
  await page.getByLabel("The players are programs").check();
  await expect(page.getByText("2 take part · 2 by a bot from the studio")).toBeVisible();
  // Bots play too fast for a look now and then.
  const seen = await member.evaluateHandle(() => {
    const all = [];
    const note = () =>
      all.push(document.querySelector(".controls") ? "controls" : document.querySelector("h1").textContent);
    new MutationObserver(note).observe(document.body, {
      subtree: true,
      childList: true,
      characterData: true,
    });
    return all;
  });
  await button(page, "Start the league").click();
  await expect(link(page, "New contest")).toBeVisible();
  await expect.poll(() => seen.jsonValue()).toContain("Your bot is playing");
  expect(await seen.jsonValue()).not.toContain("controls");
});

serverTest(
  "bots play each shipped game to its end, at the smallest and the largest table @long",
  async ({ rig }) => {
    const server = await rig.server("--max-rate", "0");
    const { scripts } = await rig.peer(server).ask("info");
    expect(scripts).toHaveLength(4);
    const playOut = async (script, seats, language) => {
      const peer = rig.peer(server);
      const { source } = await peer.ask("get_script", { script });
      let trial = await peer.ask("try_script", { source, seats, language });
      while (trial.spectator.status === "playing")
        trial = await peer.ask("try_move", { seat: trial.spectator.waiting_for[0] });
      expect(trial.traceback).toBeNull();
      expect(trial.spectator.game.scores).toHaveLength(seats);
    };
    for (const { script } of scripts)
      await Promise.all([playOut(script, 3, "en"), playOut(script, 12, "de")]);
  },
);
