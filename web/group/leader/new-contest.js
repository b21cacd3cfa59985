/** @file The form for a contest: a format and a game, with all else under "More". */

import { request } from "../../net/connection.js";
import { oneLine } from "../../net/identity.js";
import { oneAtATime, refusedAs } from "../../net/refusal.js";
import { go, publicLink, route, typed } from "../../route.js";
import { qrCode } from "../../screens/invitation.js";
import { SetupForm, levelChoice } from "../../screens/setup.js";
import { notify, state, update } from "../../state.js";
import { t } from "../../text.js";
import { choice, field, labelled, form, link, numberField, tick } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/pictures.js";
import { groupPath, isRace, memberOf, nameOf, people } from "../state.js";
import { minutes, usualStages } from "./duration.js";
import { newTab } from "./links.js";
import { perGroup } from "./per-group.js";

/** @import { Fields } from "../../wire.js" */
/** @import { Group } from "../wire.js" */

const FORMATS = ["race", "swiss", "league"];

const SERVER_WORDS = 10;
const MOST_ROUNDS = 100;

/** What the leader has chosen. It is still there for the group's next contest. */
const choices = perGroup(() => ({
  format: "race",
  kind: "",
  programs: false,
  title: "",
  /** @type {Record<string, Record<string, number | undefined>>} By format: the numbers that were typed. */
  counts: {},
  /** @type {Map<string, SetupForm>} By game. */
  setups: new Map(),
}));

/** @param {Partial<ReturnType<typeof choices>>} changes */
export function choose(changes) {
  Object.assign(choices(), changes);
  update();
}

/** @param {Group} group */
export function newContest(group) {
  const chosen = choices();
  const plan = planFor(group, chosen.format);
  if (!plan) return null;
  const race = isRace(chosen);
  const games = labelled(
    "game",
    gamesFor(chosen.format).map(({ kind }) => kind),
  );
  /** @param {Record<string, string>} values */
  const submit = ({ level }) =>
    startContest({
      format: chosen.format,
      game: plan.setup.setup,
      seats: race ? undefined : plan.setup.seats,
      level,
      programs: chosen.programs,
      title: oneLine(chosen.title).trim() || undefined,
      ...chosen.counts[chosen.format],
    });
  return form(
    ".panel.new-contest",
    submit,
    h("h2", t("lead.new.title")),
    h(
      "fieldset.formats",
      { "aria-label": t("lead.new.format") },
      FORMATS.map((format) => formatCard(group, format)),
    ),
    race && raceChoices(group),
    games.length > 1 &&
      choice(t("lead.new.game"), "game", games, plan.setup.game.kind, (kind) => choose({ kind })),
    field(t("lead.new.name"), {
      maxlength: 60,
      value: chosen.title,
      placeholder: t("name.optional"),
      oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) => (chosen.title = target.value),
      // Enter, or a phone's Go, would start the contest.
      onkeydown: (/** @type {KeyboardEvent} */ press) =>
        void (press.key === "Enter" && press.preventDefault()),
    }),
    more(plan),
    chosen.programs && workshop(group),
    whoPlays(group),
    h("button.button.primary.large", icon("play"), t(`lead.new.start.${chosen.format}`)),
    h("p.hint", t(`lead.new.who.${chosen.format}`)),
  );
}

/** @param {Fields} fields */
export function startContest(fields) {
  return oneAtATime(async () => {
    try {
      await request("start_contest", fields);
    } catch (error) {
      if (refusedAs(error, "too_few_players")) return notify(t("lead.new.too_few"));
      throw error;
    }
    choose({ title: "" });
    if (route.page === "new") go(groupPath(), true);
  });
}

/** @param {string} format A game that can be played alone is for races, and for races only. */
function gamesFor(format) {
  return state.info?.games.filter(({ min_seats: seats }) => (seats === 1) === isRace({ format })) ?? [];
}

/**
 * What would be played in a format, with the server's defaults filled in.
 * @param {Group} group
 * @param {string} format
 */
function planFor(group, format) {
  const chosen = choices();
  const race = isRace({ format });
  const game = gamesFor(format).find(({ kind }) => kind === chosen.kind) ?? gamesFor(format)[0];
  if (!game) return null;
  const setup = chosen.setups.get(game.kind) ?? new SetupForm(game);
  chosen.setups.set(game.kind, setup);
  if (race) setup.omitted = ["picker", "spelling", ...(group.word_count ? ["language"] : [])];
  // Before anyone is in, the class list tells how many are coming.
  const seated = group.field?.length ?? 0;
  const players = Math.max(2, seated > 1 ? seated : people(group).length);
  const usual = {
    stages: usualStages(format, players, setup.seats),
    rounds: race ? group.word_count || SERVER_WORDS : setup.seats,
  };
  return { setup, players, usual, mostRounds: race && group.word_count ? usual.rounds : MOST_ROUNDS };
}

/**
 * @param {Group} group
 * @param {string} format
 */
function formatCard(group, format) {
  const plan = planFor(group, format);
  if (!plan) return null;
  const chosen = choices();
  const { stages = plan.usual.stages, rounds = plan.usual.rounds } = chosen.counts[format] ?? {};
  const count = minutes(stages, rounds, plan.setup.game.minutes);
  const size = isRace({ format })
    ? t("lead.words.count", { count: rounds })
    : t("lead.new.stages_for", { count: stages, players: plan.players });
  const onchange = () => choose({ format });
  return h(
    "label",
    h("input", { type: "radio", name: "format", checked: format === chosen.format, onchange }),
    h(
      "span",
      h("b", t(`contest.${format}`)),
      h("span", t(`lead.format.${format}`)),
      !chosen.programs && h("small.minutes", icon("clock"), t("lead.new.minutes", { count })),
      h("small", size),
    ),
  );
}

/** @param {Group} group */
function raceChoices(group) {
  const count = group.word_count;
  return h(
    "div.titled.word-source",
    h("p", count ? t("lead.new.own_words", { count }) : t("lead.new.server_words")),
    link(".button.small", groupPath("words"), t(count ? "lead.new.change_words" : "lead.new.add_words")),
  );
}

/** @param {Group} group */
function whoPlays({ field: seated = [] }) {
  if (!seated.length) return null;
  const offline = seated.filter((id) => !memberOf(id)?.online);
  const names = seated.map((id) =>
    h("li", { key: id }, h("span", { is: { away: offline.includes(id) } }, nameOf(id))),
  );
  return h(
    "details",
    h(
      "summary",
      t("lead.new.field", { count: seated.length }),
      offline.length > 0 && ` · ${t("lead.new.field.offline", { count: offline.length })}`,
    ),
    h(
      "div.stack",
      h("ul.chips", names),
      offline.length > 0 && link("", groupPath("members"), t("lead.new.field.change")),
    ),
  );
}

/** @param {NonNullable<ReturnType<typeof planFor>>} plan */
function more({ setup, usual, mostRounds }) {
  const chosen = choices();
  const race = isRace(chosen);
  const typedCounts = (chosen.counts[chosen.format] ??= {});
  /** @type {(label: string, name: string, most: number, placeholder: string | number) => import("../../ui/dom.js").Child} */
  const count = (label, name, most, placeholder) =>
    numberField(label, name, [1, most], {
      value: typedCounts[name],
      placeholder,
      oninput(/** @type {{ target: HTMLInputElement }} */ { target }) {
        typedCounts[name] = Number(target.value) || undefined;
        update();
      },
    });
  /** @param {HTMLDetailsElement} details A browser cannot point at a wrong number that is out of sight. */
  const mounted = (details) => details.addEventListener("invalid", () => (details.open = true), true);
  return h(
    "details",
    { mounted },
    h("summary", t("lead.new.more")),
    h(
      "div.stack",
      { key: `${chosen.format} ${setup.game.kind}` },
      h(
        "div.options",
        !race && count(t("lead.new.stages"), "stages", 50, usual.stages),
        count(t(race ? "lead.new.words" : "lead.new.rounds"), "rounds", mostRounds, usual.rounds),
        count(t("new.clock"), "turn_seconds", 600, race ? t("new.no_clock") : 30),
      ),
      !race && setup.seatsField(),
      setup.optionFields(),
      !race && levelChoice(t("lead.new.level")),
      tick(t("lead.new.programs"), {
        checked: chosen.programs,
        onchange: () => choose({ programs: !chosen.programs }),
      }),
    ),
  );
}

/**
 * Where pupils get the file with which they write a bot.
 * @param {Group} group
 */
export function workshop({ code }) {
  const path = `kit?g=${code}`;
  return h(
    "div.workshop",
    qrCode(publicLink(path)),
    h(
      "div.stack",
      h("p", t("lead.kit.why")),
      h("code", typed(publicLink(path))),
      h("div.buttons", newTab(path, t("lead.kit"))),
    ),
  );
}
