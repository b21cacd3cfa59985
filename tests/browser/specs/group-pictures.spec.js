/**
 * @file Takes the pictures of the teacher's guide and the README. It is no check, and runs only on request:
 * `PICTURES=1 tests/browser/run group-pictures`, with `pngquant` on PATH.
 */

import { expect, test } from "../rig/fixtures.js";
import { GroupPeer, openTab, secondLeader } from "../rig/group.js";
import { save, shootSection, sideBySide } from "../rig/pictures.js";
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

/** What those write who do not know a word. */
const SLIPS = {
  "le chien": ["le chat"],
  "l'école": ["l'ecole"],
  "le garçon": ["le garcon", "le fils"],
  "la fenêtre": ["le fenêtre", "la fenetre"],
  "le fromage": ["la fromage"],
  "l'oiseau": ["l'oiso", "le oiseau"],
  "la mer": ["le mer", "la mère"],
  "le soleil": ["la soleil"],
};
const HARDNESS = [0, 3, 2, 6, 1, 7, 4, 1];

/**
 * A pupil who gets better from quiz to quiz.
 * @param {GroupPeer} pupil
 * @param {number} index
 * @param {string[]} clues
 */
function learner(pupil, index, clues) {
  return ({ game: { prompt } }) => {
    const at = clues.indexOf(prompt);
    const skill = ((index * 5 + at * 3) % 7) + (pupil.group.contest?.number ?? 1) - 2;
    const slips = SLIPS[FRENCH[at]];
    return { kind: "answer", text: skill >= HARDNESS[at] ? FRENCH[at] : slips[index % slips.length] };
  };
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

    await openTab(teacher, say["lead.tab.words"]);
    await teacher
      .getByLabel(say["lead.words.paste"])
      .fill(words.map(([clue, word]) => `${word} - ${clue}`).join("\n"));
    await button(teacher, say["lead.words.read"]).click();
    await expect(teacher.locator("li.entry")).toHaveCount(words.length);
    await teacher.getByLabel(say["lead.preview.name"]).fill("Unité 3");
    await teacher.setViewportSize({ width: 800, height: 760 });
    save(`guide/${language}-words`, await shoot(teacher));
    await teacher.locator(".decision .primary").click();
    await teacher.setViewportSize({ width: 1280, height: 900 });
    await expect(button(teacher, say["lead.new.start.quiz"])).toBeVisible();
    save(`guide/${language}-lead`, await shoot(teacher));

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

    await teacher.getByLabel(say["lead.pace.together"]).check();
    await button(teacher, say["lead.new.start.quiz"]).click();
    pupils.forEach((pupil, index) => pupil.play(learner(pupil, index, clues.split(","))));
    await pupils[0].untilGroup(({ contest }) => contest?.question?.answered === pupils.length);
    const word = FRENCH[clues.split(",").indexOf(pupils[0].room.game.prompt)];
    await ada.locator("#answer").fill(SLIPS[word][0]);
    const answering = await shoot(ada);
    await ada.keyboard.press("Enter");
    await expect(ada.locator(".marking .solution")).toBeVisible();
    await expect(projector.getByText(word)).toBeVisible();
    const marked = await shoot(ada);
    save(`guide/${language}-phones`, await sideBySide(easel, [joining, answering, marked]));
    if (language === "en") save("lesson", await sideBySide(easel, [await shoot(projector), marked]));
    await button(teacher, say["lead.end"]).click();
    await button(teacher, say["lead.end.now"]).click();
    await button(teacher, say["lead.question.finish"]).click();

    // One question says nothing of a term, so that quiz is deleted, and four whole ones take its place.
    await Promise.all([ada.close(), projector.close()]);
    const leader = await secondLeader(teacher, server, code);
    await leader.ask("delete_contest", { contest: 1 });
    await leader.ask("remove_member", { member: 1 });
    for (const week of "1234") {
      await leader.ask("start_contest", { format: "race", game: { kind: "quiz" }, title: week });
      await leader.untilGroup(({ contest }) => contest?.title === week && contest.status === "finished");
    }
    await teacher.reload();
    await expect(teacher.locator(".wrong-answers").first()).toBeVisible();
    save(`guide/${language}-results`, await shootSection(teacher, say["lead.hardest"], 620));
    await openTab(teacher, say["lead.tab.results"]);
    save(`guide/${language}-term`, await shootSection(teacher, say["lead.term"], 516));
  });
