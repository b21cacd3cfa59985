/** @file The ways to a server: a LAN name, a proxy's path, a password, and a name that it does not know. */

import { expect, test } from "../rig/fixtures.js";
import { button, headline, openRoom, sitDown } from "../rig/steps.js";
import { Tamper } from "../rig/tamper.js";

const invitation = (page) => page.getByLabel("Link to this room");

async function expectQrCode(page, url) {
  const picture = page.getByRole("img", { name: `QR code for ${url}`, exact: true });
  expect(new URL(await picture.getAttribute("src")).searchParams.get("url")).toBe(url);
  await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
}

test("on plain http at a LAN name, the link is the page's own and can be copied", async ({
  page,
  server,
}) => {
  await openRoom(page, `http://parlor.lan:${server.port}/`, { game: "Coins" });
  expect(await page.evaluate(() => window.isSecureContext)).toBe(false);
  await expect(invitation(page)).toHaveValue(page.url());
  await expectQrCode(page, page.url());

  await button(page, "Copy").click();
  await expect(button(page, "Copied")).toBeVisible();
  await page.getByLabel("Say something").press("ControlOrMeta+v");
  await expect(page.getByLabel("Say something")).toHaveValue(page.url());

  await button(page, "Add easy bot").click();
  await button(page, "Players").click();
  await page.evaluate(() => (document.execCommand = () => false));
  await button(page, /^Cop(y|ied)$/).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("The link is selected for you.");
  expect(await page.evaluate(() => String(getSelection()))).toBe(page.url());
});

test("on loopback, links and the board show the server's public URL", async ({ page, rig }) => {
  const server = await rig.server("--public-url", "https://games.example/play");
  const code = await openRoom(page, server.url, { game: "Coins" });
  await expect(invitation(page)).toHaveValue(`https://games.example/play/r/${code}`);
  await page.goto(`${server.url}board`);
  await expect(page.locator(".address")).toHaveText("https://games.example/play");
  await expectQrCode(page, "https://games.example/play/");
});

test("on loopback, the QR code follows the server to another network", async ({ page, server }) => {
  const line = await Tamper.with(page);
  await page.goto(`${server.url}board`);
  await expectQrCode(page, server.url);
  line.toPage = (message) =>
    message.public_url ? { ...message, public_url: "http://192.0.2.7:7275" } : message;
  await expectQrCode(page, "http://192.0.2.7:7275/");
});

test("under a proxy's path, nothing is asked for outside it", async ({ page, server, rig, device }) => {
  const proxy = await rig.proxy(server);
  const code = await openRoom(page, proxy.url, { game: "Coins" });
  await expect(invitation(page)).toHaveValue(`${proxy.url}r/${code}`);
  await expectQrCode(page, `${proxy.url}r/${code}`);
  const bo = await device();
  await sitDown(bo, `${proxy.url}r/${code.toLowerCase()}/`, "Bo");
  await page.reload();
  await button(page, "Take 1").click();
  await expect(headline(bo)).toHaveText("Your turn");
  await page.getByRole("link", { name: "Parlor" }).click();
  await page.getByRole("link", { name: "Projector view" }).click();
  await page.reload();
  await expectQrCode(page, proxy.url);
  expect(proxy.strays).toEqual([]);
});

test("the password is asked for until it is right, and not again on a reload", async ({ page, rig }) => {
  const server = await rig.server("--password", "Sesam öffne dich");
  await page.goto(server.url);
  const field = page.getByLabel("Password");
  await field.fill("sesame");
  await field.press("Enter");
  await expect(page.getByRole("alert")).toContainText("The password is missing or wrong");
  await field.pressSequentially("Sesam öffne dich");
  await field.press("Enter");
  await expect(field).toBeHidden();

  await openRoom(page, server.url, { game: "Coins" });
  await page.reload();
  await expect(headline(page)).toHaveText("Waiting for one more");
});

test("under a name that the server does not know, the page names the flag that helps", async ({
  page,
  server,
}) => {
  const origin = `http://games.example:${server.port}`;
  await page.goto(origin);
  await expect(page.getByText(`--allow-origin ${origin}`)).toBeVisible();

  await server.stop();
  server.flags.push("--allow-origin", origin);
  await server.start();
  await expect(headline(page)).toHaveText("Pull up a chair.");
});

test("a page that has lost its server says to scan the code again", async ({ page, server }) => {
  await page.clock.install();
  await page.goto(`http://parlor.lan:${server.port}/`);
  await expect(headline(page)).toHaveText("Pull up a chair.");
  await server.stop();
  const notice = page.locator(".notice.reconnecting");
  await expect(notice).toHaveText("Reconnecting…");
  await expect(async () => {
    await page.clock.fastForward(15_000);
    await expect(notice).toContainText("scan the code again", { timeout: 1000 });
  }).toPass();
  await server.start();
  await expect(notice).toBeHidden();
});
