/** @file The form for a contest: a format and a game, with all else under "More". */

import { request } from "../../net/connection.js";
import { oneLine } from "../../net/identity.js";
import { oneAtATime, refusedAs } from "../../net/refusal.js";
import { go, publicLink, route, typed } from "../../route.js";
import { drawingOf } from "../../scene/drawing.js";
import { qrCode } from "../../screens/invitation.js";
import { ClockChoice, SetupForm, levelChoice } from "../../screens/setup.js";
import { notify, state } from "../../state.js";
import { dotted, gameName, t } from "../../text.js";
import {
  buttons,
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
import { perGroup } from "../kept.js";
import { fetchShelf } from "../shelf.js";
import { groupPath, memberOf, nameOf } from "../state.js";
import { QUIZ, botOwners, gamesFor, idOf, isRace, tableSize } from "./contest-games.js";
import { minutes, roundMinutes, usualStages } from "./duration.js";
import { newTab } from "./links.js";
import { chosenLists, countEntries, listChoice } from "./list-choice.js";
import { newOnBoards } from "./new-boards.js";

/** To the server a quiz is a race too, but to a teacher it is a contest of its own. */
const FORMATS = [QUIZ, "race", "swiss", "league", "knockout"];

const SERVER_WORDS = 10;
const TURN_SECONDS = 30;
/** A script may ask for something to be thought up and typed. */
const SCRIPT_SECONDS = 90;
const MOST_ROUNDS = 100;
const MOST_WORDS_RACED = 2000;

/** What the leader has chosen. It is still there for the group's next contest. */
const choices = perGroup(() => ({
  /** @type {boolean | undefined} Until she chooses, it is as in the latest contest. */
  boards: undefined,
  format: QUIZ,
  /** A game's kind, or a script's id. */
  game: "",
  pace: "own",
  programs: false,
  title: "",
  /** @type {Record<string, Record<string, number | undefined>>} By format: the numbers that were typed. */
  counts: {},
  /** @type {Map<string, SetupForm>} By game. */
  setups: new Map(),
  /** @type {Map<string, ClockChoice>} By game. */
  clocks: new Map(),
  /** @type {Set<SetupForm>} Those whose seats she has chosen. The others' follow who is in. */
  sized: new Set(),
}));

/** @param {Page.Group} group */
export const isForBoards = (group) => choices().boards ?? Boolean(group.contest?.boards);

/** @param {Page.Group} group */
export function newContest(group) {
  const chosen = choices();
  const places = { name: "lead.on_boards", values: [false, true], chosen: isForBoards(group) };
  const top = [
    h("h2", t("lead.new.title")),
    choice(t("lead.new.where"), places, (boards) => (chosen.boards = boards)),
  ];
  if (isForBoards(group)) return newOnBoards(group, top, startContest);
  const plan = planFor(group, chosen.format);
  if (!plan) return null;
  const race = isRace(chosen.format);
  const { game } = plan.setup;
  const titles = new Map(
    gamesFor(chosen.format).map((each) => [idOf(each), each.title ?? gameName(each.kind)]),
  );
  const games = {
    name: "game",
    values: [...titles.keys()],
    chosen: idOf(game),
    label: (/** @type {string} */ id) => titles.get(id),
  };
  const ofWords = race && !game.script;
  const label = (/** @type {string} */ format) => formatCard(planFor(group, format));
  const formats = { name: "format", values: FORMATS, chosen: chosen.format, label };
  const hasPace = chosen.format === QUIZ && !chosen.programs;
  const paces = { name: "lead.pace", values: ["own", "together"], chosen: chosen.pace };
  /** @param {Record<string, string>} values */
  const submit = ({ level }) => {
    const lists = ofWords ? chosenLists(group).map(({ title }) => title) : undefined;
    if (group.lists?.length && lists?.length === 0) return notify(t("lead.new.no_list"));
    return startContest({
      format: race ? "race" : chosen.format,
      lists,
      pace: hasPace ? chosen.pace : undefined,
      game: plan.setup.setup,
      seats: race ? undefined : plan.seats,
      level,
      programs: chosen.programs,
      // The list of past contests knows only a game's kind.
      title: oneLine(chosen.title).trim() || game.title,
      ...(game.script && !race && chosen.format !== "knockout" && { stages: plan.usual.stages }),
      ...(!race && plan.clock.values(plan.seats)),
      ...Object.fromEntries(Object.entries(chosen.counts[chosen.format] ?? {}).filter(([, count]) => count)),
    });
  };
  return form(
    ".panel",
    submit,
    top,
    choice(t("lead.new.format"), formats, (format) => (chosen.format = format)),
    ofWords && listChoice(group, chosen.format),
    hasPace && choice(t("lead.new.pace"), paces, (pace) => (chosen.pace = pace)),
    titles.size > 1 && choice(t("lead.new.game"), games, (id) => (chosen.game = id)),
    plan.isTimed && plan.clock.fields(plan.seats),
    field(t("lead.new.name"), {
      maxlength: 60,
      value: chosen.title,
      placeholder: t("name.optional"),
      oninput: ({ target }) => (chosen.title = target.value),
      onkeydown: ignoreEnter,
    }),
    more(plan),
    chosen.programs && workshop(group),
    whoPlays(group, game),
    h(
      "div.wrapping.decision",
      h("button.button.primary.large", icon("play"), t(`lead.new.start.${chosen.format}`)),
    ),
    h("p.hint", t(`lead.new.who.${chosen.format}`)),
  );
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

/**
 * Who would be seated now, and which of them by a bot that the server runs.
 * @param {Page.Group} group
 * @param {Page.Game} game
 */
function fieldOf({ field = [] }, { kind }) {
  const hosted = choices().programs ? botOwners(kind) : [];
  return { hosted, seated: [...new Set([...field, ...hosted])] };
}

/**
 * What would be played in a format, with the server's defaults filled in.
 * @param {Page.Group} group
 * @param {string} format
 */
function planFor(group, format) {
  const chosen = choices();
  const race = isRace(format);
  const game = gamesFor(format).find((each) => idOf(each) === chosen.game) ?? gamesFor(format)[0];
  if (!game) return null;
  const setup = chosen.setups.get(idOf(game)) ?? new SetupForm(game);
  chosen.setups.set(idOf(game), setup);
  const clock =
    chosen.clocks.get(idOf(game)) ?? new ClockChoice(game.kind, game.script ? SCRIPT_SECONDS : TURN_SECONDS);
  chosen.clocks.set(idOf(game), clock);
  // A script's title follows the page's language.
  setup.game = game;
  if (race) setup.omitted = ["picker", "spelling", ...(group.word_count ? ["language"] : [])];
  // Before anyone is in, the class list tells how many are coming.
  const seated = fieldOf(group, game).seated.length;
  const players = Math.max(2, seated > 1 ? seated : group.people.length);
  const words = group.word_count
    ? Math.min(countEntries(group, format).usable, MOST_WORDS_RACED)
    : SERVER_WORDS;
  if (!race && !chosen.sized.has(setup)) setup.seats = tableSize(game, players);
  const seats = format === "knockout" ? 2 : setup.seats;
  const isTableGame = Boolean(game.script) && seats > 2;
  const usual = {
    stages: race || (isTableGame && players <= seats) ? 1 : usualStages(format, players, seats),
    rounds: race && !game.script ? words : isTableGame ? 1 : seats,
  };
  return {
    format,
    setup,
    seats,
    clock,
    /** Whether the clock is a part of the game, and so decides how long it takes. */
    isTimed: Boolean(drawingOf(game.kind).clock),
    players,
    usual,
    mostRounds: race && !game.script && group.word_count ? Math.max(words, 1) : MOST_ROUNDS,
  };
}

/** @param {ReturnType<typeof planFor>} plan */
function formatCard(plan) {
  if (!plan) return null;
  const { format, usual, players } = plan;
  const { stages = usual.stages, rounds = usual.rounds } = choices().counts[format] ?? {};
  const count = minutes(
    stages,
    rounds,
    roundMinutes(plan.setup.game, plan.clock.values(plan.seats).clock, plan.isTimed),
  );
  if (isRace(format) && plan.setup.game.script)
    return [h("b.key-line", t("lead.race.script")), h("span", t("lead.format.race.script"))];
  const size = isRace(format)
    ? t(format === QUIZ ? "lead.new.question_count" : "lead.words.count", { count: rounds })
    : t("lead.new.stages_for", { count: stages, players });
  return [
    h("b.key-line", format === QUIZ ? gameName(QUIZ) : t(`contest.${format}`)),
    h("span", t(`lead.format.${format}`)),
    !choices().programs && h("small.minutes.beside.tight", icon("clock"), t("lead.new.minutes", { count })),
    h("small", size),
  ];
}

/**
 * @param {Page.Group} group
 * @param {Page.Game} game
 */
function whoPlays(group, game) {
  const { seated, hosted } = fieldOf(group, game);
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

/** @param {NonNullable<ReturnType<typeof planFor>>} plan */
function more({ setup, seats, clock, isTimed, usual, mostRounds }) {
  const chosen = choices();
  const race = isRace(chosen.format);
  const knockout = chosen.format === "knockout";
  const asks = chosen.format === QUIZ;
  const roundsLabel = asks
    ? t("lead.new.questions")
    : t(race && !setup.game.script ? "lead.new.words" : "lead.new.rounds");
  const typedCounts = (chosen.counts[chosen.format] ??= {});
  /** @type {(label: string, name: string, most: number, placeholder: string | number) => Page.Child} */
  const count = (label, name, most, placeholder) =>
    numberField(label, name, [1, most], {
      value: typedCounts[name],
      placeholder,
      oninput: ({ target }) => (typedCounts[name] = Number(target.value) || undefined),
    });
  const onchange = () => (chosen.programs = !chosen.programs);
  return folded(
    t("lead.new.more"),
    h(
      "div.options.pair",
      { key: `counts ${chosen.format}` },
      !race && !knockout && count(t("lead.new.stages"), "stages", 50, usual.stages),
      count(roundsLabel, "rounds", mostRounds, usual.rounds),
      race &&
        count(t(asks ? "lead.new.question_seconds" : "new.clock"), "turn_seconds", 600, t("new.no_clock")),
    ),
    !race && !isTimed && clock.fields(seats),
    !race && !knockout && setup.seatsField(() => chosen.sized.add(setup)),
    setup.optionFields(),
    !race && !setup.game.script && levelChoice(t("lead.new.level")),
    tick(t("lead.new.programs"), { checked: chosen.programs, onchange }),
  );
}

/**
 * Where pupils write a bot: in the studio, or with the kit on a computer of their own.
 * @param {Page.Group} group
 */
export function workshop({ code }) {
  const kit = `kit?g=${code}`;
  const studio = state.info?.scripts && `studio?group=${code}`;
  const path = studio ?? kit;
  return h(
    "div.workshop.beside.wrapping",
    qrCode(publicLink(path)),
    h(
      "div.stack",
      h("p", t(studio ? "lead.studio.why" : "lead.kit.why")),
      h("code", typed(publicLink(path))),
      buttons(newTab(path, t("lead.kit")), studio && newTab(kit, t("lead.kit.own"))),
    ),
  );
}
