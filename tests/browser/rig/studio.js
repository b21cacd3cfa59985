/** @file What pupils do in the studio, and a group whose members a browser can be. */

import { expect } from "@playwright/test";

import { GroupPeer } from "./group.js";

/** @import { Page } from "@playwright/test" */

/** @param {Page} page */
export const editor = (page) => page.locator(".cm-content");

/** @param {Page} page The lines that are in sight. */
export const code = async (page) => (await page.locator(".cm-line").allTextContents()).join("\n");

/** @type {(page: Page, source: string) => Promise<void>} As if it were pasted over the program. */
export async function write(page, source) {
  await editor(page).press("ControlOrMeta+a");
  await editor(page).evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }, source);
}

/** @type {(page: Page, starter: string) => Promise<void>} */
export async function startWith(page, starter) {
  await page.locator(".starter", { hasText: starter }).first().click();
  await expect(editor(page)).toBeVisible();
}

/** @param {{ port: number, url: string }} server */
export async function studioGroup(server, title = "Class 7b") {
  const peer = new GroupPeer(server);
  const { group, token } = await peer.ask("create_group", { title });
  const saved = { url: server.url, server: (await peer.ask("info")).server, code: group, title };
  /** @param {string} name */
  const member = async (name) => {
    const { token } = await new GroupPeer(server).ask("join_group", { group, name });
    return { ...saved, token, name };
  };
  return { leader: { ...saved, token, leader: true }, member };
}

/** @type {(page: Page, saved: { url: string, code: string }) => Promise<void>} As one who has joined in this browser. */
export async function openStudio(page, { url, ...saved }) {
  await page.goto(`${url}kit/parlor.py`);
  await page.evaluate((it) => (localStorage[`parlor/group:${it.code}`] = JSON.stringify(it)), {
    ...saved,
    seen: Date.now(),
  });
  await page.goto(`${url}studio?group=${saved.code}`);
}
