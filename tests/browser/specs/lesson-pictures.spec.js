/** @file Takes the pictures of the lesson's guide. */

import { expect, test } from "../rig/fixtures.js";
import { GroupPeer, link, secondLeader } from "../rig/group.js";
import { LANGUAGES, WIDE, save, setUp, shoot, shootSection, sideBySide } from "../rig/pictures.js";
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
 * In the first quiz most pupils know any word, since its one question comes by chance.
 * @param {GroupPeer} pupil
 * @param {number} index
 * @param {string[]} clues
 */
function learner(pupil, index, clues) {
  return ({ game: { prompt } }) => {
    const at = clues.indexOf(prompt);
    const skill = ((index * 5 + at * 3) % 7) + 1;
    const knows = pupil.group.contest?.number === 2 ? skill >= HARDNESS[at] : index % 4 > 0;
    const slips = SLIPS[FRENCH[at]];
    return { kind: "answer", text: knows ? FRENCH[at] : slips[index % slips.length] };
  };
}

for (const language of LANGUAGES)
  test(`the lesson's pictures in ${language}`, async ({ page: easel, device, rig }) => {
    const { server, say, open, startGroup } = await setUp(rig, device, language);
    const { title, clues } = CLASSES[language];
    const [teacher, projector, ada] = [await open(1120, 830), await open(...WIDE), await open(340, 630)];
    const words = clues.split(",").map((clue, index) => `${FRENCH[index]} - ${clue}`);

    const code = await startGroup(teacher, "lesson", title);
    await teacher.getByLabel(say["lead.words.paste"]).fill(words.join("\n"));
    await button(teacher, say["lead.words.read"]).click();
    await teacher.getByLabel(say["lead.preview.name"]).fill("Unité 3");
    await teacher.locator(".decision .primary").click();
    await button(teacher, say["lead.class_list"]).click();
    await teacher.getByLabel(say["lead.class_list.names"]).fill(NAMES.join("\n"));
    await teacher.getByRole("dialog").locator(".primary").click();
    await expect(teacher.getByRole("dialog")).toBeHidden();

    const pupils = [];
    for (const name of NAMES.slice(7)) pupils.push(await new GroupPeer(server).join(code, name));
    await ada.goto(`${server.url}g/${code}`);
    await expect(button(ada, "Lena")).toBeVisible();
    const joining = await shoot(ada);
    await button(ada, "Ada").click();
    await projector.goto(`${server.url}g/${code}/board`);
    await expect(projector.locator(".names li:not(.away)")).toHaveCount(6);
    save(`${language}-projector`, await shoot(projector));
    for (const name of NAMES.slice(1, 7)) pupils.push(await new GroupPeer(server).join(code, name));

    await link(teacher, say["lead.step.next"]).click();
    await teacher.getByLabel(say["lead.pace.together"]).check();
    await teacher.evaluate(() => scrollTo(0, 0));
    save(`${language}-lead`, await shoot(teacher));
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
    save(`${language}-phones`, await sideBySide(easel, [joining, answering, marked]));
    if (language === "en") save("en-quiz", await shoot(projector));
    await button(teacher, say["lead.end"]).click();
    await button(teacher, say["lead.end.now"]).click();
    await button(teacher, say["lead.question.finish"]).click();

    // One question shows no hard words, so a whole quiz follows.
    await Promise.all([ada.close(), projector.close()]);
    const leader = await secondLeader(teacher, server, code);
    await leader.ask("remove_member", { member: 1 });
    await leader.ask("start_contest", { format: "race", game: { kind: "quiz" } });
    await leader.untilGroup(({ contest }) => contest?.number === 2 && contest.status === "finished");
    await teacher.reload();
    await expect(teacher.locator(".wrong-answers").first()).toBeVisible();
    save(`${language}-results`, await shootSection(teacher, say["lead.hardest"], 620));
  });
