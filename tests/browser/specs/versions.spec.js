/** @file Messages that the page does not expect, files that fail to come, and browsers that are old. */

import { readFileSync } from "node:fs";

import { expect, test } from "../rig/fixtures.js";
import { CLIENT } from "../rig/sources.js";
import { button, coinsAgainst, expectPile, headline, openRoom, take } from "../rig/steps.js";
import { Tamper } from "../rig/tamper.js";

/** Changes every snapshot. */
const inSnapshots = (change) => (message) =>
  message.type === "room" ? { ...message, ...change(message) } : message;

test("an unknown option gets its field, and an unknown level or message stops nothing", async ({
  page,
  server,
}) => {
  const line = await Tamper.with(page);
  await page.route("**/v1/info*", async (route) => {
    const json = await (await route.fetch()).json();
    json.games[0].options.push({ name: "metal", default: "gold", choices: ["gold", "tin"] });
    await route.fulfill({ json });
  });
  line.toPage = (message) => {
    if (message.rooms) return { type: "weather" };
    return JSON.stringify(message).replace('"level":"easy"', '"level":"wizard"');
  };
  await openRoom(page, server.url, { game: "Coins", options: { metal: "tin", "Bots among them": "1" } });
  expect(line.requests("create")[0].game.metal).toBe("tin");
  await expect(page.locator(".plaques")).toContainText("wizard");
  await expect(headline(page)).toHaveText("Your turn");
});

test("a snapshot that cannot be read gives a message, until a good one comes", async ({
  page,
  server,
  rig,
  watchful,
}) => {
  const line = await Tamper.with(page);
  const bo = rig.peer(server);
  await coinsAgainst(page, bo, server.url);
  line.toPage = inSnapshots(() => ({ seats: 7 }));
  await button(page, "Take 1").click();
  await expect(headline(page)).toHaveText("This cannot be shown");
  line.toPage = (message) => message;
  await bo.move(take(2));
  await expectPile(page, 7);

  line.toPage = inSnapshots(() => ({ recent: 7 }));
  await button(page, "Take 1").click();
  await expect(page.getByRole("alert")).toContainText("cannot read");
  await page.close();
  expect(watchful.faults.splice(0).filter((fault) => !fault.startsWith("TypeError"))).toEqual([]);
});

test("a round without winners is a draw", async ({ page, server, rig }) => {
  const line = await Tamper.with(page);
  line.toPage = inSnapshots(({ game }) => game && { status: "finished", winners: [], places: [1, 1] });
  await openRoom(page, server.url, { game: "Coins" }).then((room) => rig.peer(server).ask("join", { room }));
  await expect(headline(page)).toHaveText("It is a draw.");
});

test("a browser that is too old is told so", async ({ page, server }) => {
  await page.goto(server.url);
  await expect(headline(page)).toBeVisible();
  await expect(page.getByText("too old")).toBeHidden();

  // To this browser, `from-the-future` is what `aspect-ratio` is to Safari 14.
  const body = readFileSync(`${CLIENT}style/base.css`, "utf8").replaceAll("aspect-ratio", "from-the-future");
  await page.route("**/base.css", (route) => route.fulfill({ body, contentType: "text/css" }));
  await page.reload();
  await expect(page.getByText("Parlor needs Safari 15")).toBeVisible();
  await expect(headline(page)).toBeHidden();
});

for (const file of ["en/shared.json", "screens/home/main.js", "games/hangman.js", "games/hangman.css"]) {
  test(`the page appears although ${file} fails to come at first`, async ({ page, server, watchful }) => {
    await page.route(`**/${file}`, (route) => route.abort(), { times: 1 });
    await page.goto(server.url);
    await expect(headline(page)).toHaveText("Pull up a chair.");
    // The page logs which module did not come.
    expect(watchful.faults.splice(0).filter((fault) => !fault.includes(file))).toEqual([]);
  });
}

for (const [how, socket] of [
  ["is forbidden", "class { constructor() { throw new DOMException('', 'SecurityError'); } }"],
  ["hangs", "class { static OPEN = 1; close() {} }"],
]) {
  test(`if the WebSocket to an IP address ${how}, the server's name is offered`, async ({ page, server }) => {
    await page.addInitScript(`WebSocket = ${socket}`);
    await page.route("**/v1/info*", async (route) => {
      const info = await (await route.fetch()).json();
      await route.fulfill({ json: { ...info, local_url: "http://pc.local:7275" } });
    });
    await page.goto(`${server.url}r/BBBBBB`);
    await expect(page.getByRole("link", { name: "pc.local:7275" })).toHaveAttribute(
      "href",
      "http://pc.local:7275/r/BBBBBB",
    );
  });
}
