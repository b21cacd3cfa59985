/**
 * @file Takes the pictures of the teacher's guide and the README. It is no check, and runs only on request:
 * `PICTURES=1 tests/browser/run group-pictures`, with `pngquant` on PATH.
 */

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

import { expect, test } from "../rig/fixtures.js";
import { GroupPeer, knowing, link, openTab, region } from "../rig/group.js";
import { texts } from "../rig/sources.js";
import { button } from "../rig/steps.js";

const NAMES = "Ada Ben Cleo Deniz Emil Fatima Greta Hugo Ida Jonas Kemal Lena".split(" ");
const FRENCH = [
  "le chien",
  "l'école",
  "le garçon",
  "la fenêtre",
  "le fromage",
  "l'oiseau",
  "la mer",
  "le soleil",
];
const CLASSES = {
  en: { title: "Class 7b", clues: "dog,school,boy,window,cheese,bird,sea,sun" },
  de: {
    title: "Klasse 7b",
    clues: "der Hund,die Schule,der Junge,das Fenster,der Käse,der Vogel,das Meer,die Sonne",
  },
};

function save(name, png) {
  const small = execFileSync("pngquant", ["--nofs", "--strip", "64", "-"], { input: png });
  writeFileSync(new URL(`../../../docs/pictures/${name}.png`, import.meta.url), small);
}

/** @param {Buffer[]} shots */
async function sideBySide(page, shots) {
  const images = shots.map((png) => `<img src="data:image/png;base64,${png.toString("base64")}">`);
  await page.setContent(`<div style="display: flex; gap: 14px; width: max-content">${images.join("")}</div>`);
  return page.locator("div").screenshot();
}

for (const [language, { title, clues }] of process.env.PICTURES ? Object.entries(CLASSES) : [])
  test(`the pictures in ${language}`, async ({ page: easel, device, rig }) => {
    const say = texts(language);
    const server = await rig.server("--public-url", "http://192.168.1.7:7275");
    const open = (width, height) => device({ locale: language, viewport: { width, height } });
    const [teacher, projector, ada] = [await open(1120, 800), await open(1120, 630), await open(340, 630)];
    const shoot = async (page) => {
      await page.mouse.move(0, 0);
      await page.waitForFunction(() => [...document.images].every((image) => image.complete));
      return page.screenshot();
    };
    const words = clues.split(",").map((clue, index) => [clue, FRENCH[index]]);

    await teacher.goto(`${server.url}g`);
    await teacher.getByLabel(say["lead.title"]).fill(title);
    await button(teacher, say["lead.start.create"]).click();
    await button(teacher, say["lead.class_list"]).click();
    await teacher.getByLabel(say["lead.class_list.names"]).fill(NAMES.join("\n"));
    await teacher.getByRole("dialog").locator(".primary").click();
    const code = teacher.url().slice(-6);
    await expect(teacher.getByRole("dialog")).toBeHidden();
    save(`guide/${language}-lead`, await shoot(teacher));

    await openTab(teacher, say["lead.tab.words"]);
    await teacher
      .getByLabel(say["lead.words.paste"])
      .fill(words.map(([clue, word]) => `${word} - ${clue}`).join("\n"));
    await button(teacher, say["lead.words.read"]).click();
    await expect(teacher.locator("li.entry")).toHaveCount(words.length);
    await teacher.setViewportSize({ width: 800, height: 640 });
    save(`guide/${language}-words`, await shoot(teacher));
    await teacher.locator(".decision .primary").click();
    await teacher.setViewportSize({ width: 1120, height: 760 });

    const pupils = [];
    for (const name of NAMES.slice(7)) pupils.push(await new GroupPeer(server).join(code, name));
    await ada.goto(`${server.url}g/${code}`);
    await expect(button(ada, "Lena")).toBeVisible();
    const joining = await shoot(ada);
    await button(ada, "Ada").click();
    await projector.goto(`${server.url}g/${code}/board`);
    await expect(projector.locator(".names li:not(.away)")).toHaveCount(6);
    save(`guide/${language}-projector`, await shoot(projector));
    for (const name of NAMES.slice(1, 7)) pupils.push(await new GroupPeer(server).join(code, name));

    await button(teacher, say["lead.new.start.race"]).click();
    let resting = true;
    const strategies = pupils.map((pupil, index) => {
      const known = words.filter(
        (_, word) => ((index + 1) * (word + 2)) % 11 > [0, 1, 3, 5, 2, 6, 0, 1][word],
      );
      const solve = knowing(Object.fromEntries(known));
      const hesitates = ({ game, round }) => game.misses < (index * round) % 4;
      return (room) =>
        resting && room.round > 3 + (index % 5) ? null : (hesitates(room) ? knowing({}) : solve)(room);
    });
    pupils.forEach((pupil, index) => pupil.play(strategies[index]));
    for (const letter of "lezon") await button(ada, letter).click();
    await expect(ada.locator(".key:not(.plain)")).toHaveCount(5);
    await Promise.all(pupils.map((pupil, index) => pupil.until(({ round }) => round > 3 + (index % 5))));
    await ada.evaluate(() => scrollTo(0, 0));
    const guessing = await shoot(ada);
    save(`guide/${language}-phones`, await sideBySide(easel, [joining, guessing]));
    const rounds = pupils.reduce((sum, { room }) => sum + room.round - 1, 0);
    await expect(teacher.locator(".race-grid td a")).toHaveCount(rounds);
    if (language === "en") save("lesson", await sideBySide(easel, [await shoot(projector), guessing]));

    resting = false;
    pupils.forEach((pupil, index) => pupil.play(strategies[index]));
    await expect(teacher.locator(".race-grid td a")).toHaveCount(pupils.length * words.length);
    await button(teacher, say["lead.end"]).click();
    await button(teacher, say["lead.end.now"]).click();
    await expect(link(teacher, say["lead.new"])).toBeVisible();
    const [top, bottom] = await Promise.all(
      ["lead.hardest", "lead.grid"].map((key) => region(teacher, say[key]).boundingBox()),
    );
    const clip = {
      x: top.x - 8,
      y: top.y - 8,
      width: top.width + 16,
      height: bottom.y + bottom.height - top.y + 20,
    };
    save(`guide/${language}-results`, await teacher.screenshot({ clip, fullPage: true }));
  });
