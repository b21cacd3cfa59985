/** @file Handing in a game or entering a bot, and what has become of the version that was. */

import { request } from "../net/connection.js";
import { oneLine } from "../net/identity.js";
import { Refusal, oneAtATime, refreshing, refusedAs } from "../net/refusal.js";
import { state, update } from "../state.js";
import { browserStorage } from "../storage.js";
import { language, t } from "../text.js";
import { button, closeDialog, field, form, h, numberField, openDialog } from "../ui.js";
import { LONGEST_TITLE, shortened, store, stored, titleOf } from "./drafts.js";
import { MOST_PLAYERS, seatsIn, titleIn } from "./header.js";
import { href, isLeader, isOwn, place } from "./place.js";
import { Run } from "./run.js";
import { sendSource } from "./sending.js";
import { synchronise } from "./sync.js";

/** @typedef {Pick<Wire.ShelfScript, "script" | "title" | "seats" | "shared"> & { draft?: string | null }} Version */

/** @type {Map<string, string | undefined>} By version, which never changes. */
const sources = new Map();

/** @param {string} script Its source is fetched if need be, and the page redrawn. */
export function sourceOf(script) {
  if (!sources.has(script) && state.connection === "online") {
    sources.set(script, undefined);
    const fetching = request("get_script", { script, key: browserStorage.get(`script-key:${script}`) });
    fetching.catch((error) => refusedAs(error, "offline", "unanswered") && sources.delete(script));
    refreshing(fetching.then(({ source }) => sources.set(script, source) && update()));
  }
  return sources.get(script);
}

/** @type {(draft: Studio.Draft) => Version | undefined} The newest of a game, or the bot that plays this one's game. */
export function versionOf({ id, bot }) {
  if (!place.shelf) return stored(`version:${id}`) ?? undefined;
  return place.shelf.scripts.find((it) => isOwn(it) && (bot ? it.bot === bot : !it.bot && it.draft === id));
}

/** @param {Version} version */
export const standingOf = ({ shared }) =>
  t(place.shelf ? (shared ? "studio.shared" : "studio.waiting") : "studio.ready");

/** @param {Version} version */
export function playLink({ script, title, seats }) {
  const query = new URLSearchParams({ script, title, seats: seats.join("-") });
  return h("a.button.small", { href: href(`?${query}`) }, t("studio.play"));
}

/**
 * A request about a version, after which the shelf is fetched anew.
 * @type {(type: string, fields: Wire.Fields) => Promise<boolean>}
 */
export const changeShelf = (type, fields) => oneAtATime(() => request(type, fields).finally(synchronise));

/** @type {(draft: Studio.Draft, fields: { title: string, seats?: number[] }) => Promise<boolean>} */
function save(draft, { title, seats }) {
  const { id, source, bot } = draft;
  return oneAtATime(async () => {
    const last = versionOf(draft);
    const isSame =
      last && sourceOf(last.script) === source && last.title === title && `${last.seats}` === `${seats}`;
    // Handing in what is shared already would only make the leader read it again.
    if (isSame && place.shelf && (last.shared || !isLeader())) return;
    try {
      const { script, key } = await sendSource("save_script", source, {
        title,
        seats,
        bot,
        language,
        draft: id,
      });
      sources.set(script, source);
      if (!place.shelf) {
        store(`version:${id}`, { script, title, seats, shared: true });
        browserStorage.set(`script-key:${script}`, key);
      }
      await synchronise();
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "bad_script")) throw error;
      const { line, explanation = error.message } = error.details;
      new Run(draft).fail({ line: Number(line) || null, explanation: String(explanation) });
    }
  });
}

/** @param {Studio.Draft} draft */
function askToShare(draft) {
  const role = place.shelf ? (isLeader() ? "leader" : "member") : "alone";
  const [least, most] = seatsIn(draft.source);
  /** @param {Record<string, string>} values */
  const submit = async ({ title = "", least, most }) => {
    const seats = [Number(least), Number(most)].sort((a, b) => a - b);
    if (await save(draft, { title: oneLine(title).trim(), seats })) closeDialog();
  };
  const value = shortened(titleIn(draft.source) ?? titleOf(draft));
  openDialog(() => [
    t("studio.share.title"),
    form(
      ".stack",
      submit,
      field(t("studio.share.name"), { name: "title", value, required: true, maxlength: LONGEST_TITLE }),
      h(
        "div.pair",
        numberField(t("studio.share.least"), "least", [1, MOST_PLAYERS], { value: least, required: true }),
        numberField(t("studio.share.most"), "most", [1, MOST_PLAYERS], { value: most, required: true }),
      ),
      h("p", t(`studio.share.${role}`)),
      h("button.button.primary", t(`studio.share.${role}.do`)),
    ),
  ]);
}

/** @param {Studio.Draft} draft */
export function shareButton(draft) {
  if (!draft.bot) return button(".small", t("studio.share"), () => askToShare(draft));
  const enter = () => save(draft, { title: oneLine(titleOf(draft)) });
  return Boolean(place.shelf?.you) && button(".small", t("studio.league.enter"), enter);
}

/** @param {Studio.Draft} draft */
export function standing(draft) {
  if (draft.bot && !place.shelf?.you) return h("p.hint", t("studio.league.alone"));
  const version = versionOf(draft);
  if (!version) return null;
  const differs = (sourceOf(version.script) ?? draft.source) !== draft.source;
  const withdraw = () => changeShelf("delete_script", { script: version.script });
  return h(
    "div.standing.spread",
    draft.bot
      ? [
          h("p", t(differs ? "studio.league.other" : "studio.league.in")),
          button(".small", t("studio.league.withdraw"), withdraw),
        ]
      : [
          h("p", h("b", standingOf(version)), differs && ` · ${t("studio.changed")}`),
          version.shared && playLink(version),
        ],
  );
}
