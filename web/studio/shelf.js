/** @file The group's shelf: the games that are shared and, for the leader, all that members have written. */

import { request } from "../net/connection.js";
import { refreshing, refusedAs } from "../net/refusal.js";
import { state, update } from "../state.js";
import { dateText, gameName, t } from "../text.js";
import { askFirst, button, h, iconButton, link, list, noted, section } from "../ui.js";
import { desk } from "./desk.js";
import { copysTitle, titleOf, writeDraft } from "./drafts.js";
import { href, isLeader, isOwn, pathTo, place } from "./place.js";
import { masthead, openDraft } from "./programs.js";
import { changeShelf, playLink, sourceOf, standingOf } from "./sharing.js";

/** @typedef {Wire.ShelfScript | Wire.Draft} Work */

/** @param {Work} work */
const authorOf = ({ member, name }) => name ?? t(member ? "studio.shelf.former" : "studio.shelf.leader");

/** @param {Work} work */
function described(work) {
  const range = "seats" in work && !work.bot && [...new Set(work.seats)].join("–");
  const sort = work.bot ? gameName(work.bot) : range && t("studio.shelf.seats", { range });
  return noted(titleOf(work), authorOf(work), sort, dateText(work.saved_at, "short"));
}

/** @param {Wire.ShelfScript} version */
function choicesFor(version) {
  const { script, shared, bot } = version;
  const leads = isLeader() && !bot;
  /** @param {boolean} shared */
  const share = (shared) => () => changeShelf("share_script", { script, shared });
  const contest = { href: href(`g/${place.group?.code}?script=${script}`) };
  return [
    leads && !shared && button(".small.primary", t("studio.share.leader.do"), share(true)),
    leads && shared && h("a.button.small.primary", contest, t("studio.shelf.contest")),
    shared && playLink(version),
    leads && shared && button(".small", t("studio.shelf.take_back"), share(false)),
  ];
}

/** @param {Wire.ShelfScript} version */
function versionRow(version) {
  const { script, title } = version;
  const remove = () =>
    askFirst("studio.shelf.delete", () => changeShelf("delete_script", { script }), { title });
  const oversees = isLeader() || isOwn(version);
  return h(
    "li.wrapping",
    { key: script },
    described(version),
    h(
      "div.beside.wrapping",
      oversees && link(".button.small", pathTo("version", script), t("studio.shelf.read")),
      choicesFor(version),
      oversees && iconButton("close", t("studio.delete.named", { title }), remove),
    ),
  );
}

/** @param {Wire.Draft} draft */
const subjectOf = ({ member, draft }) => `${member}.${draft}`;

/** @type {(shelf: Wire.Shelf) => Page.Screen} */
export function shelfScreen({ scripts, drafts }) {
  /** @type {(a: Work, b: Work) => number} A list that pupils are changing keeps its order under the leader's finger. */
  const byName = (a, b) => authorOf(a).localeCompare(authorOf(b)) || a.title.localeCompare(b.title);
  /** @type {(title: string, none: string, fits: (version: Wire.ShelfScript) => unknown) => Page.Child} */
  const versions = (title, none, fits) => {
    const rows = scripts.filter(fits).sort(byName).map(versionRow);
    return section(title, rows.length ? h("ul.rows.stack.versions", rows) : h("p.hint", none));
  };
  const members = drafts.filter((draft) => !isOwn(draft)).sort(byName);
  const written = members.map((draft) =>
    link(".program", pathTo("work", subjectOf(draft)), described(draft)),
  );
  const body = [
    masthead("shelf"),
    versions(
      t(isLeader() ? "studio.shelf.handed_in" : "studio.waiting"),
      t("studio.shelf.handed_in.none"),
      (it) => !it.shared && !it.bot,
    ),
    versions(t("studio.shared"), t("studio.shelf.shared.none"), (it) => it.shared),
    (isLeader() || scripts.some((it) => it.bot)) &&
      versions(t("studio.shelf.bots"), t("studio.shelf.bots.none"), (it) => it.bot),
    isLeader() &&
      section(
        t("studio.shelf.drafts"),
        list("ul.rows.tiled.own", written) || h("p.hint", t("studio.shelf.drafts.none")),
      ),
  ];
  return { name: "shelf.studio", title: t("studio.shelf"), body };
}

/** @type {(id: string, work: Work, source: string, remarks?: Page.Child) => Page.Screen} */
function reading(id, work, source, remarks) {
  const program = { id, title: work.title, source, bot: work.bot ?? null };
  const copy = () => openDraft(writeDraft({ title: copysTitle(work), source, bot: program.bot }));
  const actions = button(".small", t("studio.copy"), copy);
  return desk({ program, typed: null, back: "shelf", name: described(work), actions, remarks });
}

/**
 * The very version that is on the shelf. Null if it is not there, and undefined while it is fetched.
 * @param {string} script
 */
export function versionScreen(script) {
  const version = place.shelf?.scripts.find((it) => it.script === script);
  if (!version || !(isLeader() || isOwn(version))) return null;
  const source = sourceOf(script);
  const waits = isLeader() && !version.shared;
  const standing = h("b", waits ? t("studio.shelf.handed_in") : standingOf(version));
  const remarks =
    !version.bot && h("div.standing.spread.wrapping", standing, h("div.wrapping", choicesFor(version)));
  return source === undefined ? undefined : reading(`version ${script}`, version, source, remarks);
}

/** @type {{ wanted: string, draft: Wire.Draft | null }} The member's draft that the leader is reading. */
const watched = { wanted: "", draft: null };

/**
 * A member's draft, which follows their typing. Null if it is not there, and undefined while it is fetched.
 * @param {string} subject
 */
export function workScreen(subject) {
  const listed = place.shelf?.drafts.find((draft) => subjectOf(draft) === subject);
  if (!listed) return null;
  const { draft, member, revision } = listed;
  if (watched.wanted !== subject + revision && state.connection === "online") {
    watched.wanted = subject + revision;
    const fetching = request("get_draft", { draft, member });
    fetching.catch((error) => refusedAs(error, "offline", "unanswered") && (watched.wanted = ""));
    refreshing(fetching.then((fetched) => (watched.draft = fetched) && update()));
  }
  if (!watched.draft || subjectOf(watched.draft) !== subject) return undefined;
  return reading(`work ${subject}`, listed, watched.draft.source ?? "");
}
