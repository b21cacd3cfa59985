/** @file Who is who in a group: coming back, wrong taps, lost devices, and passing the lead. */

import { expect, test } from "../rig/fixtures.js";
import {
  GroupPeer,
  addClassList,
  download,
  joinGroup,
  link,
  openStep,
  openTab,
  startGroup,
} from "../rig/group.js";
import { button, chooseGame, headline } from "../rig/steps.js";
import { Tamper } from "../rig/tamper.js";

async function classOf(server, names) {
  const leader = new GroupPeer(server);
  const { group } = await leader.ask("create_group", { title: "7b" });
  await leader.ask("add_members", { names });
  const online = () => leader.group.members.filter((member) => member.online).map(({ name }) => name);
  return { leader, path: `g/${group}`, url: `${server.url}g/${group}`, online };
}

test("a reload, a dead line and a second scan all bring back the same member", async ({
  page,
  server,
  rig,
}) => {
  const { leader, path } = await classOf(server, []);
  const proxy = await rig.proxy(server);
  await page.goto(proxy.url + path);
  await page.getByLabel("Your name").fill("Ada");
  await button(page, "Join").dblclick();
  await expect(headline(page)).toHaveText("Hello, Ada!");
  await leader.ask("start_contest", { format: "race", game: { kind: "hangman" }, rounds: 1 });
  await button(page, "n").click();
  const guessed = (tab) => expect(tab.locator(".key.good")).toHaveText(["N"]);
  await guessed(page);

  await page.reload();
  await guessed(page);
  proxy.cut();
  await leader.ask("rename_member", { member: 1, name: "Ada L." });
  await expect(button(page, "I am not Ada L.")).toBeVisible();

  const scanned = await page.context().newPage();
  await scanned.goto(proxy.url + path);
  await guessed(scanned);
  await expect(headline(page)).toHaveText("Open in another window");
  await button(page, "Carry on here").click();
  await guessed(page);
  await expect(headline(scanned)).toHaveText("Open in another window");

  await page.goto(proxy.url);
  await link(page, "Carry on as Ada L.").click();
  await guessed(page);
  expect(leader.group.members.map(({ name }) => name)).toEqual(["Ada L."]);
  expect(proxy.strays).toEqual([]);
});

test("a wrong tap can be undone, before a race and in it", async ({ page, server }) => {
  const { leader, url, online } = await classOf(server, ["Ada", "Bo", "Cleo"]);
  await leader.ask("set_group", { locked: true });
  const undo = async (name) => {
    await button(page, `I am not ${name}`).click();
    await button(page, "Choose again").click();
    await expect(button(page, name)).toBeEnabled();
  };
  await page.goto(url);
  await button(page, "Bo").click();
  await undo("Bo");
  await expect(page.getByRole("textbox")).toHaveCount(0);
  await new GroupPeer(server).join(leader.group.code, "Bo");
  await expect(button(page, "Bo")).toHaveClass(/online/);
  await button(page, "Bo").click();
  await expect(page.getByRole("dialog")).toContainText("Bo is already in");
  await button(page, "Close").click();

  await leader.ask("start_contest", { format: "race", game: { kind: "hangman" }, rounds: 1 });
  const enter = async (name) => {
    await button(page, name).click();
    await expect(page.getByText("During a race, the leader lets each newcomer in.")).toBeVisible();
    await leader.untilGroup(({ waiting }) => waiting?.[0].name === name);
    await leader.ask("admit", { requests: [leader.group.waiting[0].request] });
    await expect(page.getByText("Word 1 of 1")).toBeVisible();
  };
  await enter("Cleo");
  await undo("Cleo");
  await page.reload();
  await enter("Ada");
  await expect.poll(online).toEqual(["Ada", "Bo"]);
});

test("a name in a group is filled in nowhere else", async ({ page, server }) => {
  const [first, second] = [await classOf(server, ["Ada Lovelace"]), await classOf(server, [])];
  await page.goto(server.url);
  await chooseGame(page, "Coins", "Countess");
  await page.goto(first.url);
  await button(page, "Ada Lovelace").click();
  await expect(headline(page)).toHaveText("Hello, Ada Lovelace!");
  await page.goto(second.url);
  await expect(page.getByLabel("Your name")).toHaveValue("");
  await page.goto(server.url);
  await chooseGame(page, "Coins");
  await expect(page.getByLabel("Your name")).toHaveValue("Countess");
});

for (const [stored, offered] of [
  ["ada  lovelace", ""],
  ["Countess", "Countess"],
])
  test(`a browser that has stored “${stored}” for groups and rooms alike offers “${offered}”`, async ({
    page,
    server,
  }) => {
    await page.goto(`${server.url}v1/info`);
    await page.evaluate((name) => {
      localStorage["parlor/name"] = sessionStorage["parlor/name"] = name;
      localStorage["parlor/group:BBBBBB"] = JSON.stringify({ code: "BBBBBB", name: "Ada Lovelace 2" });
    }, stored);
    await page.goto(server.url);
    await chooseGame(page, "Coins");
    await expect(page.getByLabel("Your name")).toHaveValue(offered);
    await page.evaluate(() => localStorage.removeItem("parlor/group:BBBBBB"));
    await page.reload();
    await chooseGame(page, "Coins");
    await expect(page.getByLabel("Your name")).toHaveValue(offered);
  });

test("the leader renames, releases and removes a member, and deletes the group", async ({
  page,
  device,
  server,
}) => {
  const url = `${server.url}g/${await startGroup(page, server.url, "7b")}`;
  const [lost, spare] = [await device(), await device()];
  await joinGroup(lost, url, "<i>Rude</i>");
  await button(page, "<i>Rude</i>").click();
  await page.getByLabel("Name", { exact: true }).fill("Ada");
  await button(page, "Rename").click();
  await expect(headline(lost)).toHaveText("Hello, Ada!");

  await joinGroup(spare, url, " ada");
  await expect(spare.getByRole("dialog")).toContainText("Ada is already in");
  await button(spare, "Close").click();
  await openTab(page, "Members");
  await button(page, "Change: Ada").click();
  await button(page, "Release the name").click();
  await button(page, "Release").click();
  await expect(lost.getByRole("alert")).toContainText("Your name was released");
  await button(spare, "Ada").click();
  await expect(headline(spare)).toHaveText("Hello, Ada!");

  await button(page, "Change: Ada").click();
  await button(page, "Remove from the group").click();
  await button(page, "Remove").click();
  await expect(spare.getByRole("alert")).toContainText("The leader has removed you from the group.");
  await expect(link(spare, "Carry on as Ada")).toHaveCount(0);

  await addClassList(page, "Bo, Cleo, Deniz");
  await button(lost, "Cleo").click();
  await openTab(page, "Settings");
  await button(page, "Delete the group").click();
  await button(page, "Delete").click();
  for (const each of [page, lost]) await expect(each.getByRole("alert")).toContainText("has been deleted");
  await expect(link(page, "Lead this group")).toHaveCount(0);
});

test("the lead moves to another device by a code or a spare key, and only leaders load its files", async ({
  page,
  device,
  server,
}) => {
  const code = await startGroup(page, server.url, "7b");
  const phone = await device();
  const asked = [];
  phone.on("request", (request) => asked.push(request.url()));
  await joinGroup(phone, `${server.url}g/${code}`, "Ada");
  await button(phone, "I am not Ada").click();
  await button(phone, "Choose again").click();
  await expect(link(phone, "I lead this group")).toBeVisible();
  expect(asked.filter((url) => /leader|group\/projector/.test(url))).toEqual([]);

  await link(phone, "I lead this group").click();
  await openTab(page, "Settings");
  await button(page, "Lead from another device").click();
  await page.getByLabel("Its code").fill((await phone.locator(".tiles").textContent()).toLowerCase());
  await button(page, "Let it lead").click();
  await button(page, "Done").click();
  await expect(link(phone, "Settings")).toBeVisible();
  await phone.reload();
  await openTab(phone, "Settings");
  await phone.getByLabel("Lock the group").check();
  await expect(page.getByLabel("Lock the group")).toBeChecked();

  const key = await download(page, "Save a spare key");
  const { token } = JSON.parse(key.text);
  expect(
    [...asked, await page.content(), server.program.output].filter((text) => text.includes(token)),
  ).toEqual([]);
  await page.evaluate(() => localStorage.clear());
  await page.goto(`${server.url}g/${code}`);
  await page.reload();
  await link(page, "I lead this group").click();
  const open = (file) => page.getByLabel("Open a spare key").setInputFiles(file);
  await open({ name: "words.csv", mimeType: "text/csv", buffer: Buffer.from("dog;Hund") });
  await expect(page.getByRole("alert")).toContainText("not the spare key");
  const forged = JSON.stringify({ group: code, token: "0".repeat(32) });
  await open({ name: "key.json", mimeType: "application/json", buffer: Buffer.from(forged) });
  await expect(page.getByRole("alert")).toContainText("That spare key does not open this group.");
  await open(key.path);
  await expect(link(page, "Settings")).toBeVisible();
});

test("the leader's page says why nobody gets in, and its QR code follows the address", async ({
  page,
  device,
  server,
}) => {
  const network = { system: "windows", reach: "no_network", vpn: false, urls: [], visited: false };
  let address = "http://localhost:7275";
  const info = await (await fetch(`${server.url}v1/info?scenes=true`)).json();
  const projector = await device();
  for (const each of [page, projector]) {
    const tamper = await Tamper.with(each);
    tamper.toPage = (message) => (message.type === "info" ? { ...message, public_url: address } : message);
    await each.route("**/v1/info*", (route) => route.fulfill({ json: { ...info, network } }));
  }
  const code = await startGroup(page, server.url, "7b");
  await expect(page.getByText("is in no network")).toBeVisible();
  await projector.goto(`${server.url}g/${code}/board`);
  await expect(projector.getByAltText(`QR code for ${address}/g/${code}`)).toBeVisible();

  [network.reach, address] = ["lan", "http://192.0.2.7:7275"];
  for (const each of [page, projector])
    await expect(each.getByAltText(`QR code for ${address}/g/${code}`)).toBeVisible();
  await button(page, "Nobody gets in?").click();
  for (const cause of ["same Wi-Fi", "Windows 11", "Guest and school networks"])
    await expect(page.getByRole("dialog")).toContainText(cause);
  await expect(page.getByRole("dialog")).not.toContainText("macOS");
});

test("a class list is shown before it is added, and a name typed last is not lost", async ({
  page,
  server,
}) => {
  await startGroup(page, server.url, "7b");
  await openStep(page, "Invite");
  await button(page, "Add a class list").click();
  const typed = page.getByLabel("Names, one on each line");
  await typed.fill("Nr;Name;Vorname\n1;Lovelace;Ada\n");
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText(["Ada Lovelace"]);
  await typed.pressSequentially("2;Müller;Bo");
  await button(page, /^Add \d+ names?$/).dblclick();
  await expect(page.getByRole("dialog")).toBeHidden();
  for (const name of ["Ada Lovelace", "Bo Müller"]) await expect(page.getByText(name)).toHaveCount(1);
});

test("a leader who signs out the others stays the leader, even if the reply is lost", async ({
  page,
  server,
}) => {
  const line = await Tamper.with(page);
  const code = await startGroup(page, server.url, "7b");
  const token = () => page.evaluate((key) => JSON.parse(localStorage[key]).token, `parlor/group:${code}`);
  const before = await token();
  await openTab(page, "Settings");
  line.breakAt(({ type }) => type === "entered");
  await button(page, /^Sign out/).click();
  await button(page.getByRole("dialog"), /^Sign/).click();
  await expect.poll(token).not.toBe(before);
  await page.reload();
  await expect(page.getByLabel("Lock the group")).toBeVisible();
});
