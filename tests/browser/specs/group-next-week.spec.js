/** @file The same class a week later: another address, and browsers that remember nothing. */

import { expect, test } from "../rig/fixtures.js";
import {
  GroupPeer,
  LAPTOP,
  joinGroup,
  keyLink,
  knowing,
  secondLeader,
  startGroup,
  startRace,
} from "../rig/group.js";
import { Peer } from "../rig/peer.js";
import { button, headline } from "../rig/steps.js";

const NAMES = ["Ada", "Bo", "Cleo", "Deniz", "Émile", "Femi"].flatMap((first) =>
  [..."KLMNO"].map((initial) => `${first} ${initial}.`),
);
const WORDS = { dog: "chien", cat: "chat" };

/** The others speak the protocol, or the minute would go on running thirty browsers on one machine. */
const PUPILS_ON_PAGES = 4;

/** Only Linux has a second loopback address. Elsewhere, the new port alone makes a browser forget. */
const NEW_HOST = process.platform === "linux" ? "127.0.0.2" : "127.0.0.1";

test("a teacher and 30 pupils are back with their history, in a minute and three taps @long", async ({
  page,
  device,
  server,
}) => {
  const code = await startGroup(page, server.url, "7b");
  const leader = await secondLeader(page, server, code);
  await leader.ask("set_words", { words: Object.entries(WORDS).map(([clue, word]) => ({ word, clue })) });
  for (const [index, name] of NAMES.entries())
    (await new GroupPeer(server).join(code, name)).play(
      knowing(Object.fromEntries(Object.entries(WORDS).slice(index % 3))),
    );
  await startRace(page);
  await leader.untilGroup(({ contest }) => contest?.status === "finished");
  const { standings } = leader.group.contest;
  expect(new Set(standings.map(({ score }) => score))).toEqual(new Set([0, 1, 2]));
  await page.close();
  await server.stop("SIGTERM");

  const teacher = await device(LAPTOP);
  await teacher.addInitScript(() =>
    addEventListener("click", () => (window.taps = (window.taps ?? 0) + 1), true),
  );
  const phones = [];
  for (const name of NAMES.slice(0, PUPILS_ON_PAGES)) phones.push({ name, phone: await device() });
  const began = performance.now();
  await Object.assign(server, { host: NEW_HOST, port: 0 }).start();
  const url = `${server.url}g/${code}`;

  // The early ones find the group closed, and type their names. The others tap theirs.
  await Promise.all(phones.slice(0, 2).map(({ name, phone }) => joinGroup(phone, url, name.toLowerCase())));
  await teacher.goto(keyLink(server));
  await button(teacher, "Lead: 7b").click();
  await expect(headline(teacher)).toHaveText("7b");
  for (const { name, phone } of phones.slice(2)) {
    await phone.goto(url);
    await button(phone, name).click();
  }
  const others = new Map();
  for (const name of NAMES.slice(PUPILS_ON_PAGES)) {
    const peer = new Peer(server.port, server.host);
    peer.socket.on("message", (frame) => others.set(name, JSON.parse(frame).you ?? others.get(name)));
    await expect(peer.ask("join_group", { group: code, name, again: true })).rejects.toThrow();
  }
  await expect(teacher.getByRole("region", { name: /30 want to come in/ })).toBeVisible();
  await button(teacher, "Let all in").click();
  for (const { name, phone } of phones) await expect(headline(phone)).toHaveText(`Hello, ${name}!`);
  const ids = NAMES.map((name, index) => [name, index + 1]).slice(PUPILS_ON_PAGES);
  await expect.poll(() => [...others]).toEqual(ids);
  const seconds = (performance.now() - began) / 1000;
  expect(seconds).toBeLessThan(60);
  expect(await teacher.evaluate(() => window.taps)).toBeLessThanOrEqual(3);
  expect(teacher.url()).not.toContain("key=");

  for (const [index, { phone }] of phones.entries()) {
    const { rank, score } = standings.find(({ member }) => member === index + 1);
    await expect(phone.locator(".own-rank")).toHaveText(`Rank ${rank} of 30Score: ${score}`);
  }
  await expect(teacher.getByRole("navigation").getByRole("link", { name: "Members" })).toContainText("30");
  await expect(teacher.locator(".podium")).toBeVisible();
});
