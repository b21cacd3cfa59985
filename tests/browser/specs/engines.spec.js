/** @file The main jobs, in Firefox and in WebKit, the engine of Safari. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { serverTest as test } from "../rig/fixtures.js";
import { TEN_COINS, take } from "../rig/steps.js";
import { Driver, ENTER } from "../rig/webdriver.js";

const { SCREENSHOTS } = process.env;

test.describe.configure({ timeout: 400_000 });

const jobs = {
  async "sets a word, chats, and guesses the next word"(browser, server, rig) {
    await browser.open(server.url);
    await browser.click(".games [data-kind=hangman] + button");
    await browser.type("[name=player]", "Ada");
    await browser.click(".ways .primary");
    await browser.click("[name=spelling][value=natural]");
    await browser.click("[role=dialog] button", "Open the room");
    await browser.sees("h1", "Waiting for one more");
    await browser.seesPicture(".qr");
    const bo = rig.peer(server);
    await bo.ask("join", { room: await browser.run(() => location.href.slice(-6)), name: "Bo" });
    await browser.type(".secret [name=word]", `Kino${ENTER}`);
    await bo.move({ kind: "word", word: "kino" });
    await browser.type(".chat input", `Well done${ENTER}`);
    await browser.sees(".chat p", "Ada Well done");

    await browser.click("button", "Rematch");
    await bo.ask("rematch");
    await bo.move({ kind: "set_word", word: "Füße" });
    for (const letter of "UXS") await browser.click(".key", letter);
    await browser.sees(".word", "üß");
    await browser.type(".controls input", `fuesse${ENTER}`);
    await browser.sees("h1", "You win!");
  },

  async "follows a link, keeps the seat through a reload and a restart, and replays"(browser, server, rig) {
    let bo = rig.peer(server);
    const { room, token } = await bo.ask("create", { game: TEN_COINS, name: "Bo" });
    await browser.open(`${server.url}r/${room}`);
    await browser.click("button", "Take a seat");
    await bo.move(take(3));
    await browser.sees(".line", /^7/);
    await browser.reload();
    await browser.click("button", "Take 3");
    await browser.sees(".line", /^4/);

    await server.stop();
    await browser.sees("[role=status]", "Reconnecting…");
    await server.start();
    bo = rig.peer(server);
    await bo.ask("resume", { room, token });
    await bo.move(take(2));
    await browser.sees("[role=status]", /^$/);
    await browser.click("button", "Take 2");
    await browser.click("a", "Replay");
    await browser.click("[aria-label='To the end']");
    await browser.sees(".ending", "Move 4 of 4 · Ada wins.");
  },

  async "plays tricks against bots"(browser, server) {
    await browser.open(server.url);
    await browser.click(".games [data-kind=tricks] + button");
    await browser.click(".ways [aria-describedby='home.bots']");
    await browser.click("[role=dialog] button", "Play");
    for (let cards = 4; cards > 0; cards--) {
      await browser.counts(".hand button", cards);
      await browser.click(".hand .playable");
    }
    await browser.sees("h1", /You (win|lose)/);
  },

  async "enters a group by its code, and guesses in a race"(browser, server, rig) {
    const leader = rig.peer(server);
    const { group } = await leader.ask("create_group", { title: "7b" });
    await leader.ask("set_words", { words: [{ word: "école", clue: "school" }] });
    await leader.ask("join_group", { group, name: "Bo" });
    await browser.open(server.url);
    await browser.type("[name=code]", `${group}${ENTER}`);
    await browser.type(".own-name input", ` B${ENTER}`);
    await browser.counts(".own-name", 0);
    await leader.ask("start_contest", { format: "race", game: { kind: "hangman" } });
    await browser.sees(".line", "school");
    for (const letter of "ECO") await browser.click(".key", letter);
    await browser.sees(".word", "écoe");
  },

  async "shows the board"(browser, server) {
    await browser.open(`${server.url}board`);
    await browser.sees(".leaders [data-kind=coins] tbody", /^1Ada/);
  },
};

for (const engine of Driver.ENGINES) {
  test(`a player does the main jobs in ${engine}`, async ({ server, rig }) => {
    const browser = await rig.driver(engine);
    for (const [name, job] of Object.entries(jobs)) {
      await test.step(name, () => job(browser, server, rig));
      if (SCREENSHOTS) writeFileSync(join(SCREENSHOTS, `${engine} ${name}.png`), await browser.screenshot());
    }
  });
}
