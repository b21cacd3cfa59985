/** @file The form for a contest: the job's formats and a game, with all else folded away. */

import { request } from "../../net/connection.js";
import { oneLine } from "../../net/identity.js";
import { oneAtATime, refusedAs } from "../../net/refusal.js";
import { go, route } from "../../route.js";
import { emblem } from "../../screens/rules.js";
import { levelChoice } from "../../screens/setup.js";
import { notify } from "../../state.js";
import { dotted, gameName, t } from "../../text.js";
import {
  button,
  chips,
  choice,
  field,
  folded,
  form,
  h,
  icon,
  ignoreEnter,
  link,
  numberField,
  tick,
} from "../../ui.js";
import { fetchShelf } from "../shelf.js";
import { groupPath, memberOf, nameOf } from "../state.js";
import { QUIZ, gamesFor, idOf, isRace } from "./contest-games.js";
import { choices, chosenFormat, isForBoards, planFor } from "./contest-plan.js";
import { minutes, roundMinutes } from "./duration.js";
import { JOBS, jobOf } from "./job.js";
import { chosenLists, listChoice } from "./list-choice.js";
import { newOnBoards } from "./new-boards.js";
import { workshop } from "./studio.js";

/** @import { Plan } from "./contest-plan.js" */

/** To the server a quiz is a race too, but to a teacher it is a contest of its own. */
const FORMATS = [QUIZ, "race", "swiss", "league", "knockout"];

/** @param {Page.Group} group */
export function newContest(group) {
  const chosen = choices();
  const unfold = () => (chosen.unfolded = !chosen.unfolded);
  const top = [
    h(
      "div.spread.wrapping",
      h("h2", t("lead.new.title")),
      button(".small.quiet", t("lead.new.all"), unfold, { "aria-expanded": chosen.unfolded }),
    ),
    chosen.unfolded && placeChoice(group),
  ];
  if (isForBoards(group)) return newOnBoards(group, top, startContest);
  const plan = planFor(group, chosenFormat(group));
  if (!plan) return null;
  const { format, programs } = plan;
  const race = isRace(format);
  const { game } = plan.setup;
  const ofWords = race && !game.script;
  const hasPace = format === QUIZ && !programs;
  const paces = { name: "lead.pace", values: ["own", "together"], chosen: chosen.pace };
  /** @param {Record<string, string>} values */
  const submit = ({ level }) => {
    const lists = ofWords ? chosenLists(group).map(({ title }) => title) : undefined;
    if (group.lists?.length && lists?.length === 0) return notify(t("lead.new.no_list"));
    return startContest({
      format: race ? "race" : format,
      lists,
      pace: hasPace ? chosen.pace : undefined,
      game: plan.setup.setup,
      seats: race ? undefined : plan.seats,
      level,
      programs,
      // The list of past contests knows only a game's kind.
      title: oneLine(chosen.title).trim() || game.title,
      ...(game.script && !race && format !== "knockout" && { stages: plan.usual.stages }),
      ...(!race && plan.clock.values(plan.seats)),
      ...Object.fromEntries(Object.entries(chosen.counts[format] ?? {}).filter(([, count]) => count)),
    });
  };
  const usual = [...JOBS[jobOf(group)].formats, format];
  const formats = FORMATS.filter((each) => chosen.unfolded || usual.includes(each));
  const teaches = jobOf(group) === "programming";
  const onchange = () => (chosen.programs = !programs);
  const programsTick = tick(t("lead.new.programs"), { checked: programs, onchange });
  return form(
    ".panel",
    submit,
    top,
    formats.length > 1 && formatChoice(group, formats, format),
    ofWords && listChoice(group, format),
    hasPace && choice(t("lead.new.pace"), paces, (pace) => (chosen.pace = pace)),
    gameChoice(plan),
    plan.isTimed && plan.clock.fields(plan.seats),
    formats.length === 1 && h("p.beside.wrapping", h("b", t(`contest.${format}`)), extent(plan)),
    teaches && programsTick,
    folded(
      t("lead.new.more"),
      field(t("lead.new.name"), {
        maxlength: 60,
        value: chosen.title,
        placeholder: t("name.optional"),
        oninput: ({ target }) => (chosen.title = target.value),
        onkeydown: ignoreEnter,
      }),
      options(plan),
      !teaches && [programsTick, programs && workshop(group)],
    ),
    whoPlays(plan.field),
    h("div.wrapping.decision", h("button.button.primary.large", icon("play"), t(`lead.new.start.${format}`))),
    h("p.hint", t(`lead.new.who.${format}`)),
  );
}

/**
 * @param {Page.Group} group
 * @param {(boards: boolean) => Page.Child} [label]
 */
export function placeChoice(group, label) {
  const places = { name: "lead.on_boards", values: [false, true], chosen: isForBoards(group), label };
  return choice(t("lead.new.where"), places, (boards) => (choices().boards = boards));
}

/** @param {Wire.Fields} fields */
export function startContest(fields) {
  return oneAtATime(async () => {
    try {
      await request("start_contest", fields);
    } catch (error) {
      if (refusedAs(error, "too_few_players")) return notify(t("lead.new.too_few"));
      throw error;
    }
    choices().title = "";
    if (route.page === "new") go(groupPath(), true);
    else if (route.page === "results") go(groupPath());
  });
}

/**
 * Starts a quiz of only these entries, at the pace that was chosen last.
 * @param {{ word?: string, clue?: string }[]} entries
 * @param {string} title
 * @param {Page.Contest} [like] The quiz whose options it takes.
 */
export function askWords(entries, title, like) {
  const { setup: game = { kind: QUIZ }, turn_seconds, programs } = like ?? {};
  const words = entries.map(({ word, clue }) => ({ word, clue }));
  const pace = programs ? "own" : choices().pace;
  return startContest({ format: "race", game, turn_seconds, programs, pace, words, title });
}

/** Opens the form with the script that the URL names, as in `?script=ID`. */
export async function followScriptLink() {
  const script = new URLSearchParams(location.search).get("script");
  if (!script) return;
  await fetchShelf(1);
  const format = FORMATS.find((each) => gamesFor(each).some((game) => game.script === script));
  go(groupPath("new"), true);
  if (format) Object.assign(choices(), { format, game: script, boards: false });
  else notify(t("lead.new.not_shared"));
}

/** @type {(group: Page.Group, values: string[], chosen: string) => Page.Child} */
function formatChoice(group, values, chosen) {
  const label = (/** @type {string} */ format) => formatCard(planFor(group, format));
  const formats = { name: "format", values, chosen, label };
  return h(
    "div.card-choice",
    choice(t("lead.new.format"), formats, (format) => (choices().format = format)),
  );
}

/** @param {Plan | null} plan */
function formatCard(plan) {
  if (!plan) return null;
  const { format } = plan;
  if (isRace(format) && plan.setup.game.script)
    return [h("b.key-line", t("lead.race.script")), h("span", t("lead.format.race.script"))];
  return [
    h("b.key-line", format === QUIZ ? gameName(QUIZ) : t(`contest.${format}`)),
    h("span", t(`lead.format.${format}`)),
    extent(plan),
  ];
}

/** @param {Plan} plan How long it takes, and how many questions or stages it has. */
function extent({ format, usual, players, programs, setup, clock, seats, isTimed }) {
  const { stages = usual.stages, rounds = usual.rounds } = choices().counts[format] ?? {};
  const count = minutes(stages, rounds, roundMinutes(setup.game, clock.values(seats).clock, isTimed));
  const size = isRace(format)
    ? t(format === QUIZ ? "lead.new.question_count" : "lead.words.count", { count: rounds })
    : t("lead.new.stages_for", { count: stages, players });
  return [
    !programs && h("small.minutes.beside.tight", icon("clock"), t("lead.new.minutes", { count })),
    h("small", size),
  ];
}

/** @param {Plan} plan */
function gameChoice({ format, setup }) {
  const games = new Map(gamesFor(format).map((game) => [idOf(game), game]));
  /** @param {string} id */
  const label = (id) => {
    const game = games.get(id);
    return game && [emblem(game.kind, game.script ? game : undefined), game.title ?? gameName(game.kind)];
  };
  const options = { name: "game", values: [...games.keys()], chosen: idOf(setup.game), label };
  const choose = (/** @type {string} */ id) => (choices().game = id);
  return games.size > 1 && h("div.game-choice", choice(t("lead.new.game"), options, choose));
}

/** @param {Plan["field"]} field */
function whoPlays({ seated, hosted }) {
  if (!seated.length) return null;
  const offline = seated.filter((id) => !memberOf(id)?.online && !hosted.includes(id));
  const count = offline.length;
  return folded(
    dotted(
      t("lead.new.field", { count: seated.length }),
      hosted.length && t("lead.new.field.hosted", { count: hosted.length }),
      count && t("lead.new.field.offline", { count }),
    ),
    chips(seated.map((id) => h("span", { is: { away: offline.includes(id) } }, nameOf(id)))),
    count > 0 && link("", groupPath("members"), t("lead.new.field.change")),
  );
}

/** @param {Plan} plan */
function options({ format, setup, seats, clock, isTimed, usual, mostRounds }) {
  const chosen = choices();
  const race = isRace(format);
  const knockout = format === "knockout";
  const asks = format === QUIZ;
  const roundsLabel = asks
    ? t("lead.new.questions")
    : t(race && !setup.game.script ? "lead.new.words" : "lead.new.rounds");
  const typedCounts = (chosen.counts[format] ??= {});
  /** @type {(label: string, name: string, most: number, placeholder: string | number) => Page.Child} */
  const count = (label, name, most, placeholder) =>
    numberField(label, name, [1, most], {
      value: typedCounts[name],
      placeholder,
      oninput: ({ target }) => (typedCounts[name] = Number(target.value) || undefined),
    });
  return [
    h(
      "div.options.pair",
      { key: `counts ${format}` },
      !race && !knockout && count(t("lead.new.stages"), "stages", 50, usual.stages),
      count(roundsLabel, "rounds", mostRounds, usual.rounds),
      race &&
        count(t(asks ? "lead.new.question_seconds" : "new.clock"), "turn_seconds", 600, t("new.no_clock")),
    ),
    !race && !isTimed && clock.fields(seats),
    !race && !knockout && setup.seatsField(() => chosen.sized.add(setup)),
    setup.optionFields(),
    !race && !setup.game.script && levelChoice(t("lead.new.level")),
  ];
}
