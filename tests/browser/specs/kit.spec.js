/** @file The page at /kit, from its link to a bot that is a member of the group. */

import { execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";

import { expect, test } from "../rig/fixtures.js";
import { inspect } from "../rig/inspect.js";
import { button } from "../rig/steps.js";

const starter = (page) => page.locator("#starter");

async function download(page, file) {
  const coming = page.waitForEvent("download");
  await page.getByRole("link", { name: `Download ${file}` }).click();
  const arrived = await coming;
  expect(arrived.suggestedFilename()).toBe(file);
  const path = test.info().outputPath(file);
  await arrived.saveAs(path);
  return path;
}

test("the two downloads make a bot that joins the group under the name that was typed", async ({
  page,
  rig,
  server,
}) => {
  const leader = rig.peer(server);
  const { group } = await leader.ask("create_group");
  await page.goto(`http://127.0.0.1:${server.port}/kit?g=${group}`);
  const name = 'Zoë "$&" \\';
  await page.getByLabel("Your bot’s name").fill(name);
  await download(page, "parlor.py");
  const path = await download(page, "coins_bot.py");

  const env = { PATH: process.env.PATH, PARLOR_STATE_DIR: dirname(path), LANG: "C.UTF-8" };
  const python = execFileSync("python3", ["-c", "import sys; print(sys.executable)"]).toString().trim();
  const bot = spawn(python, [path], { env });
  let said = "";
  for (const output of [bot.stdout, bot.stderr]) output.on("data", (text) => (said += text));
  try {
    await expect.poll(() => said, { timeout: 60_000 }).toContain(`${name} is in ${group}`);
  } finally {
    bot.kill();
  }
  expect(readFileSync(path, "utf8")).toBe(await starter(page).textContent());
});

test("the starter follows the game, the group, the password and the language", async ({ page, rig }) => {
  const { url: root } = await rig.proxy(await rig.server("--password", "sesame"));
  await page.goto(`${root}kit/`);
  await expect(starter(page)).toContainText(`LINK = "${root}"`);
  await expect(starter(page)).not.toContainText("parlor.play");

  await page.getByLabel("The group’s code or link").fill("http://elsewhere/g/kq7-m2x");
  await page.getByRole("radio", { name: "Tricks" }).check();
  await page.reload();
  await expect(starter(page)).toContainText(`LINK = "${root}g/KQ7M2X"`);
  await expect(starter(page)).toContainText('"tricks", level="easy", rounds=20, password="")');
  await expect(starter(page)).toContainText(/name="Python \d{6}", password=""\)/);
  await expect(page.getByText("game.hand", { exact: true })).toBeVisible();
  await button(page, "Copy").click();
  await expect(button(page, "Copied")).toBeVisible();

  await page.locator("header [lang=de]").click();
  await expect(starter(page)).toContainText('parlor.language = "de"');
  await page.getByRole("link", { name: "Parlor", exact: true }).click();
  await expect(page).toHaveURL(root);
  await expect(starter(page)).toHaveCount(0);
});

test("pupils who type no name get different ones, and keep them", async ({ page, server }) => {
  const name = async () => {
    await page.goto(`http://127.0.0.1:${server.port}/kit?g=KQ7M2X`);
    return /name="(.+)"/.exec(await starter(page).textContent())[1];
  };
  const first = await name();
  expect(await name()).toBe(first);
  await page.evaluate(() => localStorage.clear());
  expect(await name()).not.toBe(first);
});

test("every game's part of the page is whole, and fits every screen", async ({ page, server }) => {
  await page.goto(`http://127.0.0.1:${server.port}/kit?g=KQ7M2X`);
  await expect(starter(page)).toBeVisible();
  for (const game of await page.locator(".choice label").all()) {
    await game.click();
    await expect(starter(page)).toContainText(`LINK, "${await game.locator("input").inputValue()}"`);
  }
  await inspect(page, "kit");
});
