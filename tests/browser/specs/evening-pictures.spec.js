/** @file Takes the pictures of the evening's guide. */

import { expect, test } from "../rig/fixtures.js";
import { GroupPeer, link, secondLeader } from "../rig/group.js";
import { LANGUAGES, WIDE, save, setUp, shoot, sideBySide } from "../rig/pictures.js";
import { button, headline } from "../rig/steps.js";

const FAMILIES = { en: ["Grandma", "Dad", "Mum", "Ben", "Cleo"], de: ["Oma", "Papa", "Mama", "Ben", "Cleo"] };
const COINS = { kind: "coins", min_pile: 10, max_pile: 10 };

/** Leaves a multiple of four, which wins. */
const wisely = ({ legal, game }) => legal.find(({ count }) => (game.pile - count) % 4 === 0) ?? legal[0];

for (const language of LANGUAGES)
  test(`the evening's pictures in ${language}`, async ({ page: easel, device, rig }) => {
    const { server, say, open, startGroup } = await setUp(rig, device, language);
    const [laptop, television, ada] = [await open(1120, 800), await open(...WIDE), await open(340, 630)];
    const code = await startGroup(laptop, "evening", say["lead.title.example.evening"]);
    await link(laptop, say["lead.step.name.skip"]).click();
    const family = [];
    for (const name of FAMILIES[language]) family.push(await new GroupPeer(server).join(code, name));
    await link(laptop, say["lead.step.next"]).click();
    await expect(button(laptop, say["lead.new.start.swiss"])).toBeVisible();
    save(`${language}-evening-games`, await shoot(laptop));

    const leader = await secondLeader(laptop, server, code);
    await laptop.close();
    family.forEach((member, index) => member.play(index ? undefined : wisely));
    // As programs, they play without breaks. Ada's phone takes over afterwards.
    const program = new GroupPeer(server);
    const { token } = await program.ask("join_group", { group: code, name: "Ada" });
    program.play((room) => (room.round === 1 ? wisely(room) : room.legal[0]));
    for (const number of [1, 2]) {
      const terms = { format: "league", game: COINS, programs: true };
      await leader.ask("start_contest", terms);
      await leader.untilGroup(({ contest }) => contest?.number === number && contest.status === "finished");
    }
    await television.goto(`${server.url}g/${code}/board`);
    await button(television, say["contest.overall"]).click();
    await expect(television.locator(".podium")).toBeVisible();
    save(`${language}-evening-winner`, await shoot(television));
    program.socket.close();
    await leader.untilGroup(({ members }) => !members.at(-1).online);
    await ada.goto(server.url);
    const saved = { code, token, name: "Ada", server: (await leader.ask("info")).server, seen: Date.now() };
    await ada.evaluate((it) => (localStorage[`parlor/group:${it.code}`] = JSON.stringify(it)), saved);
    await ada.goto(`${server.url}g/${code}`);
    await expect(ada.locator(".overall-winner")).toBeVisible();
    const winner = await shoot(ada);

    await leader.ask("start_contest", { format: "swiss", game: { kind: "tricks" } });
    await expect(headline(ada)).toHaveText(say["turn.you"]);
    save(`${language}-evening-phones`, await sideBySide(easel, [await shoot(ada), winner]));
  });
