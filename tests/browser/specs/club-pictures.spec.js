/** @file Takes the pictures of the club's guide. */

import { expect, test } from "../rig/fixtures.js";
import { GroupPeer, secondLeader } from "../rig/group.js";
import { LANGUAGES, WIDE, save, setUp, shoot, shootSection, sideBySide } from "../rig/pictures.js";
import { button } from "../rig/steps.js";

const NAMES = "Ada Ben Cleo Deniz Emil Fatima Greta Hugo Ida Jonas Kemal".split(" ");
const CLUBS = { en: ["Chess club", "Winter cup"], de: ["Schach-AG", "Winterpokal"] };
const OPENINGS = [
  "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 c2c3 g8f6 d2d4 e5d4",
  "d2d4 g8f6 c2c4 g7g6 b1c3 f8g7 e2e4 d7d6 g1f3 e8g8 f1e2",
  "e2e4 c7c5 g1f3 d7d6 d2d4 c5d4 f3d4 g8f6 b1c3",
];

for (const language of LANGUAGES)
  test(`the club's pictures in ${language}`, async ({ page: easel, device, rig }) => {
    const { server, say, open, startGroup } = await setUp(rig, device, language);
    const [club, title] = CLUBS[language];
    const [own, projector, ada] = [await open(340, 680), await open(1120, 560), await open(340, 680)];
    const code = await startGroup(own, "club", club);
    const leader = await secondLeader(own, server, code);
    await leader.ask("add_members", { names: NAMES });
    await leader.ask("start_contest", { format: "swiss", boards: true, title });
    const enter = async (stage, tables) => {
      for (const table of tables)
        await leader.ask("set_result", {
          stage,
          table,
          result: ["1-0", "0-1", "1-0", "1/2"][(stage + table) % 4],
        });
    };
    for (const stage of [1, 2, 3, 4]) {
      await enter(stage, [1, 2, 3, 4, 5]);
      await leader.ask("next_stage");
    }

    await projector.goto(`${server.url}g/${code}/board`);
    await expect(projector.locator(".pairings")).toBeVisible();
    save(`${language}-club-projector`, await shoot(projector));
    await ada.goto(`${server.url}g/${code}`);
    await ada.getByLabel(say["club.find"]).selectOption("Ada");
    await expect(ada.locator(".own-board")).toBeVisible();
    const found = await ada.screenshot();
    await enter(5, [1, 3]);
    await expect(own.locator(".result-entry [aria-pressed=true]")).toHaveCount(2);
    await own.locator(".sheets").evaluate((sheets) => scrollBy(0, sheets.getBoundingClientRect().top - 10));
    save(`${language}-club-phones`, await sideBySide(easel, [await own.screenshot(), found]));

    await enter(5, [2, 4, 5]);
    await ada.setViewportSize({ width: 680, height: 900 });
    await button(ada, say["contest.cross_table"]).press("Enter");
    await expect(ada.locator(".cross td.won").first()).toBeVisible();
    save(`${language}-club-cross`, await shootSection(ada, title, 620));

    await leader.ask("next_stage");
    const players = [];
    for (const name of NAMES.slice(0, 6)) players.push(await new GroupPeer(server).join(code, name));
    await leader.ask("start_contest", { format: "swiss", game: { kind: "chess" } });
    await projector.setViewportSize({ width: WIDE[0], height: WIDE[1] });
    for (const [table, { members }] of leader.group.contest.tables.entries()) {
      const pair = members.map((member) => players.find(({ group }) => group.you === member));
      for (const [turn, uci] of OPENINGS[table].split(" ").entries())
        await pair[turn % 2].move({ kind: "move", uci });
    }
    await projector.reload();
    await expect(projector.locator(".live [data-square=e4]")).toHaveCount(OPENINGS.length);
    save(`${language}-club-live`, await shoot(projector));
  });
