/** @file Says things in the player's language, from the catalogue that the terminal client shares. */

import { loadJson } from "./loading.js";
import { browserStorage } from "./storage.js";

/** @typedef {Record<string, string | { one: string, other: string }>} Catalogue */
/** @typedef {Record<string, string | number>} Values */

/** The server fills in their tags. */
const LANGUAGES = "{languages}".split(" ");

const OWN_NAMES = Object.fromEntries(
  LANGUAGES.map((tag) => [tag, new Intl.DisplayNames([tag], { type: "language" }).of(tag)]),
);

/** @type {Record<string, Catalogue>} */
const catalogues = Object.fromEntries(LANGUAGES.map((tag) => [tag, {}]));
/** @type {Record<string, Record<string, Promise<unknown>>>} By part, and then by language. */
const loads = {};

const wishes = [browserStorage.get("language") ?? "", ...navigator.languages];
export let language =
  wishes.map((tag) => tag.split("-")[0] ?? "").find((tag) => LANGUAGES.includes(tag)) ?? "en";

function nextLanguage() {
  return LANGUAGES[(LANGUAGES.indexOf(language) + 1) % LANGUAGES.length] ?? language;
}

/** The language that is being switched to, or else the present one. */
let wanted = language;

/**
 * Loads a part of the catalogue.
 * @param {string} part
 */
export function loadTexts(part) {
  const byLanguage = (loads[part] ??= {});
  /** @param {string} tag */
  const load = async (tag) =>
    Object.assign(catalogues[tag] ?? {}, await loadJson(`catalogue/${tag}/${part}.json`));
  return Promise.all([language, wanted].map((tag) => (byLanguage[tag] ??= load(tag))));
}

/** The language to which the switch leads, and what that calls itself. */
export function languageSwitch() {
  const tag = nextLanguage();
  return { tag, label: `${tag.toUpperCase()}: ${OWN_NAMES[tag]}` };
}

export async function switchLanguage() {
  const tag = (wanted = nextLanguage());
  await Promise.all(Object.keys(loads).map(loadTexts));
  language = tag;
  browserStorage.set("language", language);
}

/**
 * The text for a key, if there is one and `values` fills all its placeholders.
 * @param {string} key
 * @param {Values} values
 */
export function lookUp(key, values = {}) {
  const entry = catalogues[language]?.[key];
  const form = typeof entry === "object" ? entry[values.count === 1 ? "one" : "other"] : entry;
  let complete = true;
  const text = form?.replace(/\{(\w+)\}/g, (_, name) => {
    complete &&= name in values;
    return String(values[name]);
  });
  return complete ? text : undefined;
}

/**
 * @param {string} key
 * @param {Values} [values]
 */
export function t(key, values) {
  const text = lookUp(key, values);
  if (text === undefined) console.error(`The catalogue cannot say ${key}.`);
  return text ?? key;
}

/**
 * What a value on the wire is called. One that the catalogue lacks is shown as it came.
 * @param {string} prefix Such as `level`.
 * @param {unknown} value
 */
export function named(prefix, value) {
  return lookUp(`${prefix}.${value}`) ?? String(value);
}

/** @param {string} kind */
export function gameName(kind) {
  return named("game", kind);
}

/** @param {unknown[]} facts Those that are false or empty are left out. */
export const dotted = (...facts) => facts.filter(Boolean).join(" · ");

/** @param {string[]} items */
export function listed(items) {
  const last = items[items.length - 1] ?? "";
  return items.length < 2 ? last : t("list.and", { first: items.slice(0, -1).join(", "), last });
}

/**
 * @param {Wire.SeatView["name"] | undefined} name
 * @param {number} seat
 */
export function playerName(name, seat, bot = false) {
  return name ?? t(bot ? "player.bot" : "player.unnamed", { seat });
}

/**
 * What to call whoever sits in a seat now.
 * @param {Wire.Snapshot} room
 * @param {number} seat
 */
export function seatName(room, seat) {
  const player = room.seats[seat - 1];
  return playerName(player?.name, seat, player?.bot && !player.left);
}

/**
 * What to call the players of a stored round, by seat.
 * @param {Wire.Round} round
 */
export function roundNames({ names, bots }) {
  return names.map((name, index) => playerName(name, index + 1, bots.includes(index + 1)));
}

/**
 * Who won and, at a small table, who lost: a sentence each. The second is followed by whose win does not count.
 * @param {string[]} names By seat.
 * @param {{ kind?: string, winners: number[], uncounted?: number[], together?: boolean, resigned?: number | null, agreed?: boolean, out_of_time?: number | null }} round
 * @returns {[string, string]}
 */
export function outcome(names, round) {
  const late = names[(round.out_of_time ?? 0) - 1];
  const flag = late ? t("clock.out", { name: late }) : "";
  if (isDraw(names, round))
    return [
      t(round.kind === "script" && !round.agreed ? "script.over" : "outcome.draw"),
      round.agreed ? t("offer.agreed") : flag,
    ];
  /** @type {(key: string, seats?: number[], among?: boolean) => string} */
  const say = (key, seats = [], among = true) => {
    const some = names.filter((_, index) => seats.includes(index + 1) === among);
    return some.length ? t(key, { names: listed(some), count: some.length }) : "";
  };
  const name = names[(round.resigned ?? 0) - 1];
  const losers = names.length > 4 ? "" : say("outcome.losers", round.winners, false);
  const lost = name ? t("offer.resigned", { name }) : flag || losers;
  const rest = `${lost} ${say("outcome.uncounted", round.uncounted)}`;
  return [say("outcome.winners", round.winners) || t("outcome.nobody"), rest.trim()];
}

/**
 * Nobody has won, and the players were not `together` against the server. A script need not have a winner.
 * @param {string[]} names
 * @param {{ kind?: string, winners: number[], together?: boolean }} round
 */
export function isDraw(names, { kind, winners, together }) {
  return !winners.length && (kind === "script" || (names.length > 1 && !together));
}

/** The page's language with the browser's region, which decides how numbers and dates are written. */
export function locale() {
  return navigator.languages.find((tag) => tag.startsWith(`${language}-`)) ?? language;
}

/**
 * @param {string | number | null | undefined} moment In RFC 3339, or as `Date.now()` counts.
 * @param {"short"} [timeStyle] With it, the time of day is given too.
 */
export function dateText(moment, timeStyle) {
  return moment ? new Date(moment).toLocaleString(locale(), { dateStyle: "medium", timeStyle }) : "";
}
