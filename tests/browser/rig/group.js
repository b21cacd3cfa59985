/** @file What a group's leader and members do on the page, and members without a page to keep them company. */

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { expect } from "@playwright/test";

import { Peer } from "./peer.js";
import { button, headline } from "./steps.js";

/** @import { Page } from "@playwright/test" */

export const LAPTOP = { viewport: { width: 1280, height: 720 } };

/** @type {(page: Page, name: string | RegExp) => import("@playwright/test").Locator} */
export const link = (page, name) => page.getByRole("link", { name, exact: true });

/** @type {(page: Page, name: string) => import("@playwright/test").Locator} */
export const region = (page, name) => page.getByRole("region", { name, exact: true });

/**
 * @param {Page} page
 * @param {string} name
 */
export async function openTab(page, name) {
  await page.getByRole("navigation").getByRole("link", { name }).click();
}

/**
 * The link that the server opens by itself, which lists all its groups.
 * @param {{ url: string, home: string }} server
 */
export function keyLink({ url, home }) {
  return `${url}g#key=${readFileSync(join(home, "data", "parlor.key"), "utf8").trim()}`;
}

/** @type {(page: Page, name: string) => Promise<void>} One of the steps on the way to a contest. */
export async function openStep(page, name) {
  await page.getByRole("list", { name: "Steps" }).getByRole("link", { name }).press("Enter");
}

/** @type {(page: Page, name: string) => Promise<void>} Opens the first fold of that name, unless it is open. */
export async function unfold(page, name) {
  const summary = page.locator("summary", { hasText: name }).first();
  if (!(await summary.evaluate(({ parentElement }) => parentElement.open))) await summary.press("Enter");
}

/** @type {(page: Page, name: string) => Promise<void>} Any format, whatever the group is for. */
export async function chooseFormat(page, name) {
  const all = button(page, "All contests");
  if ((await all.getAttribute("aria-expanded")) === "false") await all.press("Enter");
  await page.getByRole("radio", { name }).check();
}

/**
 * Skips to the form for a contest, and gives the group's code.
 * @param {Page} page
 * @param {string} url
 * @param {string} title
 */
export async function startGroup(page, url, title, job = "lesson") {
  await page.goto(`${url}g#${job}`);
  await page.getByLabel("The group’s name").fill(title);
  await button(page, "Start the group").click();
  await expect(headline(page)).toHaveText(title);
  const code = page.url().slice(-6);
  await openStep(page, "Start");
  return code;
}

/**
 * Adds it on the tab for members, and goes back.
 * @param {Page} page
 * @param {string} text
 */
export async function addClassList(page, text) {
  await openTab(page, "Members");
  await button(page, "Add a class list").click();
  await page.getByLabel("Names, one on each line").fill(text);
  await button(page, /^Add \d+ names?$/).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await page.goBack();
}

/**
 * Pastes a word list, saves it, and skips to the form for a contest.
 * @param {Page} page
 * @param {string[]} lines
 */
export async function addWords(page, lines, title = "") {
  await openTab(page, "Words");
  await page.getByLabel("Your words").fill(lines.join("\n"));
  await button(page, "Check the list").click();
  await page.getByLabel("The list’s title").fill(title);
  await button(page, /^Save \d+ words?$/).click();
  await openStep(page, "Start");
  await expect(page.getByRole("group", { name: "Word lists" })).toBeVisible();
}

/**
 * Chooses hangman in place of the quiz, and starts it.
 * @param {Page} page
 */
export async function startRace(page) {
  await openStep(page, "Start");
  await page.getByRole("radio", { name: "Word race" }).check();
  await button(page, "Start the race").click();
}

/**
 * A peer that leads the same group as the page.
 * @param {Page} page
 * @param {{ port: number }} server
 * @param {string} group
 */
export async function secondLeader(page, server, group) {
  const token = await page.evaluate((key) => JSON.parse(localStorage[key]).token, `parlor/group:${group}`);
  const leader = new GroupPeer(server);
  await leader.ask("resume_group", { group, token });
  return leader;
}

/**
 * Follows the group's link and types a name.
 * @param {Page} page
 * @param {string} url
 * @param {string} name
 */
export async function joinGroup(page, url, name) {
  await page.goto(url);
  await page.getByRole("textbox").fill(name);
  await button(page, "Join").click();
}

/**
 * Gives the name and the text of the file that a button downloads.
 * @param {Page} page
 * @param {string} label
 */
export async function download(page, label) {
  const fold = page.locator("details:not([open])", { hasText: label });
  await expect(button(page, label).or(fold).first()).toBeVisible();
  if (!(await button(page, label).count())) await fold.first().locator("summary").press("Enter");
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, label).first().click()]);
  const path = await file.path();
  return { name: file.suggestedFilename(), path, text: readFileSync(path, "utf8") };
}

/** A leader or member who speaks the protocol directly. */
export class GroupPeer extends Peer {
  /** The newest snapshot of the group. */
  group = null;

  /** @param {{ port: number }} server */
  constructor({ port }) {
    super(port);
    this.socket.on("message", (frame) => {
      const message = JSON.parse(frame);
      if (message.type === "group") this.group = message;
    });
  }

  /**
   * @param {string} group
   * @param {string} name
   */
  async join(group, name) {
    await this.ask("join_group", { group, name });
    return this;
  }

  /**
   * Makes a request that has to wait for the leader.
   * @param {string} group
   * @param {string} name
   */
  async askToJoin(group, name, again = false) {
    await expect(this.ask("join_group", { group, name, again })).rejects.toThrow(/leader/);
    return this;
  }

  /** @param {(group: object) => unknown} condition */
  async untilGroup(condition) {
    while (!(this.group && condition(this.group))) await once(this.socket, "message");
  }

  /**
   * From now on it moves whenever it may, and asks for each next round.
   * @param {(room: object) => object | null} choose Null leaves the move unmade.
   */
  play(choose = (room) => room.legal[0]) {
    let answered = "";
    const answer = () => {
      const { room } = this;
      const moment = `${room?.code} ${room?.round} ${room?.turn} ${room?.status}`;
      if (!room?.you || room.paused || moment === answered) return;
      answered = moment;
      const action = room.status === "playing" && room.to_move === room.you && choose(room);
      if (action)
        this.socket.send(JSON.stringify({ type: "move", room: room.code, turn: room.turn, action }));
      if (room.status === "finished" && room.round < room.rounds) this.socket.send('{"type":"rematch"}');
    };
    this.socket.on("message", answer);
    answer();
    return this;
  }
}

/**
 * A way to take a quiz.
 * @param {Record<string, string>} answers By their prompts. Any other question is passed.
 */
export function answering(answers) {
  return ({ game: { prompt } }) =>
    answers[prompt] ? { kind: "answer", text: answers[prompt] } : { kind: "pass" };
}

/**
 * A way to play a race.
 * @param {Record<string, string>} known Words by their clues. Any other is guessed at until it is lost.
 */
export function knowing(known) {
  return ({ game, legal }) => {
    const word = known[game.clue];
    return word
      ? { kind: "word", word }
      : (legal.findLast(({ letter }) => /[fjkqvwxyz]/.test(letter)) ?? legal[0]);
  };
}
