/** @file What players do on the page, in their words. */

import { expect } from "@playwright/test";

/** @import { Page } from "@playwright/test" */

/** @type {(page: Page, name: string | RegExp) => import("@playwright/test").Locator} */
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** @param {Page} page */
export const headline = (page) => page.getByRole("heading", { level: 1 });

/** A game of coins whose pile is known. */
export const TEN_COINS = { kind: "coins", min_pile: 10, max_pile: 10 };

/**
 * Opens a game's sheet on the home screen.
 * @param {Page} page
 * @param {string} game
 * @param {string} [name] Without one, the name stays as it is.
 */
export async function chooseGame(page, game, name) {
  await button(page, game).click();
  if (name !== undefined) await page.getByLabel("Your name").fill(name);
}

/**
 * Opens a room from the home screen and gives its code. `options` go by the labels of the form.
 * @param {Page} page
 * @param {string} url
 * @param {{ game: string, name?: string, options?: Record<string, string> }} room
 */
export async function openRoom(page, url, { game, name = "Ada", options = {} }) {
  await page.goto(url);
  await chooseGame(page, game, name);
  await button(page, "New room").click();
  const dialog = page.getByRole("dialog");
  for (const [label, value] of Object.entries(options)) {
    const group = dialog.getByRole("group", { name: label, exact: true });
    if (await group.count()) await group.getByLabel(value).check();
    else if (value === "on") await dialog.getByLabel(label).check();
    else await dialog.getByLabel(label).fill(value);
  }
  await button(dialog, /^(Open the room|Play)$/).click();
  await expect(page.locator("main.room")).toBeVisible();
  return page.url().slice(-6);
}

/**
 * Follows an invitation and sits down.
 * @param {Page} page
 * @param {string} link
 * @param {string} name
 */
export async function sitDown(page, link, name) {
  await page.goto(link);
  await page.getByLabel("Your name").fill(name);
  await button(page, "Take a seat").click();
  await expect(page.locator("main.room")).toBeVisible();
}

/**
 * Ada on the page and Bo, a peer, before a pile of ten coins. It is Ada's turn.
 * @param {Page} page
 * @param {import("./peer.js").Peer} bo
 * @param {string} url
 */
export async function coinsAgainst(page, bo, url) {
  const room = await openRoom(page, url, { game: "Coins", options: { "Most coins": "10" } });
  await bo.ask("join", { room, name: "Bo" });
  await expect(headline(page)).toHaveText("Your turn");
  return room;
}

/**
 * @param {Page} page
 * @param {number} count
 */
export async function expectPile(page, count) {
  await expect(page.locator(".pile .coin")).toHaveCount(count);
}

/**
 * Waits for the turn and plays the first card that may be played.
 * @param {Page} page
 */
export async function playCard(page) {
  const card = page.locator(".hand .playable").first();
  const name = await card.getByRole("img").getAttribute("aria-label");
  await button(page, name).click();
  await expect(button(page, name)).toHaveCount(0);
  return name;
}

/**
 * Ada on the page, in a room that a peer has opened.
 * @param {Page} page
 * @param {import("./peer.js").Peer} host
 * @param {string} url
 * @param {object} options Those of `create`.
 */
export async function guestOf(page, host, url, options) {
  const { room } = await host.ask("create", { name: "Bo", ...options });
  await sitDown(page, `${url}r/${room}`, "Ada");
  return room;
}

/**
 * @param {Page} page
 * @param {string} game
 * @param {string} [name]
 */
export async function quickMatch(page, game, name) {
  await chooseGame(page, game, name);
  await button(page, /^(Quick match|Schnelles Spiel)$/).click();
}

/** @param {number} count */
export const take = (count) => ({ kind: "take", count });
