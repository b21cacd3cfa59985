/** @file What the leader has chosen for the next contest, and what would be played if she started it now. */

import { drawingOf } from "../../scene/drawing.js";
import { ClockChoice, SetupForm } from "../../screens/setup.js";
import { perGroup } from "../kept.js";
import { QUIZ, botOwners, gamesFor, idOf, isRace, tableSize } from "./contest-games.js";
import { usualStages } from "./duration.js";
import { JOBS, jobOf } from "./job.js";
import { countEntries } from "./list-choice.js";

/** @typedef {NonNullable<ReturnType<typeof planFor>>} Plan */

const SERVER_WORDS = 10;
const TURN_SECONDS = 30;
/** A script may ask for something to be thought up and typed. */
const SCRIPT_SECONDS = 90;
const MOST_ROUNDS = 100;
const MOST_WORDS_RACED = 2000;

/** What the leader has chosen. It is still there for the group's next contest. */
export const choices = perGroup(() => ({
  /** @type {boolean | undefined} Until she chooses, it is as in the latest contest. */
  boards: undefined,
  /** Empty for the job's usual one. */
  format: "",
  /** Whether she has asked to see every format, and not only the job's. */
  unfolded: false,
  /** A game's kind, or a script's id. */
  game: "",
  pace: "own",
  /** @type {boolean | undefined} Until she chooses, it goes by the job. */
  programs: undefined,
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
export const chosenFormat = (group) => choices().format || (JOBS[jobOf(group)].formats[0] ?? QUIZ);

/**
 * Who would be seated now, and which of them by a bot that the server runs.
 * @param {Page.Group} group
 * @param {Page.Game} game
 * @param {boolean} programs
 */
function fieldOf({ field = [] }, { kind }, programs) {
  const hosted = programs ? botOwners(kind) : [];
  return { hosted, seated: [...new Set([...field, ...hosted])] };
}

/**
 * What would be played in a format, with the server's defaults filled in.
 * @param {Page.Group} group
 * @param {string} format
 */
export function planFor(group, format) {
  const chosen = choices();
  const race = isRace(format);
  const games = gamesFor(format);
  // A club's game is the one that is played with a clock.
  const usualGame = jobOf(group) === "club" ? games.find(({ kind }) => drawingOf(kind).clock) : null;
  const game = games.find((each) => idOf(each) === chosen.game) ?? usualGame ?? games[0];
  if (!game) return null;
  const setup = chosen.setups.get(idOf(game)) ?? new SetupForm(game);
  chosen.setups.set(idOf(game), setup);
  const clock =
    chosen.clocks.get(idOf(game)) ?? new ClockChoice(game.kind, game.script ? SCRIPT_SECONDS : TURN_SECONDS);
  chosen.clocks.set(idOf(game), clock);
  // A script's title follows the page's language.
  setup.game = game;
  if (race) setup.omitted = ["picker", "spelling", ...(group.word_count ? ["language"] : [])];
  const programs = chosen.programs ?? (jobOf(group) === "programming" && !race && !game.script);
  const field = fieldOf(group, game, programs);
  // Before anyone is in, the class list tells how many are coming.
  const seated = field.seated.length;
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
    programs,
    field,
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
