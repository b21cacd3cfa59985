/** @file The studio's first screen: one's own programs, and the ways to begin another. */

import { recentGroups } from "../group/saved.js";
import { attempt, oneAtATime } from "../net/refusal.js";
import { go } from "../route.js";
import { heading } from "../screens/frame.js";
import { dateText, dotted, gameName, t } from "../text.js";
import { askFirst, button, folded, h, iconButton, link, list, noted, pawn, section } from "../ui.js";
import { trouble } from "./desk.js";
import { allDrafts, forgetDraft, shortened, titleOf, writeDraft } from "./drafts.js";
import { uploadButton } from "./files.js";
import { ALONE, href, isLeader, joinLink, pathTo, place } from "./place.js";
import { lessonLink } from "./reference.js";
import { standingOf, versionOf } from "./sharing.js";
import { botStarters, gameStarters, shippedStarters } from "./starters.js";
import { deleteDraft } from "./sync.js";

/** @param {Studio.Draft} draft */
export const openDraft = ({ id }) => go(pathTo("draft", id));

/** @param {"programs" | "shelf"} current */
export function masthead(current) {
  const { group, shelf } = place;
  const waiting = isLeader() ? shelf?.scripts.filter(({ shared, bot }) => !shared && !bot).length : 0;
  /** @type {(page: string, label: Page.Child) => Page.Child} */
  const tab = (page, label) =>
    link(".button.small", pathTo(page), label, {
      "aria-current": (page || "programs") === current ? "page" : null,
    });
  /** @param {Page.SavedGroup} saved */
  const called = ({ title, code, name }) => dotted(title || code, name);
  const others = recentGroups().filter(({ code }) => code !== group?.code);
  return [
    h(
      "div.spread.wrapping",
      heading(t("studio.title")),
      h(
        "div.wrapping",
        group && h("a", { href: href(`g/${group.code}`) }, h("b", called(group))),
        group && others.map((other) => h("a", { href: href(`studio?group=${other.code}`) }, called(other))),
      ),
    ),
    h(
      "nav.wrapping",
      tab("", t("studio.programs")),
      shelf && tab("shelf", [t("studio.shelf"), waiting ? ` (${waiting})` : ""]),
      lessonLink(),
    ),
    trouble(),
  ];
}

/** @param {Studio.Draft} draft */
function row(draft) {
  const [title, version] = [titleOf(draft), versionOf(draft)];
  const entered = version?.draft === draft.id && t("studio.league.entered");
  const notes = draft.bot
    ? [t("studio.bot_for", { game: gameName(draft.bot) }), entered]
    : [version && standingOf(version)];
  const remove = () => askFirst("studio.delete", () => attempt(() => deleteDraft(draft.id)), { title });
  return [
    link(
      ".program",
      pathTo("draft", draft.id),
      noted(title, ...notes.filter((note) => note !== title), dateText(draft.at, "short")),
    ),
    iconButton("close", t("studio.delete.named", { title }), remove),
  ];
}

/** @param {import("./starters.js").Starter} starter */
function tile({ title, about, icon, bot, source }) {
  const begin = async () => {
    const taken = allDrafts().map((draft) => draft.title);
    let free = title;
    for (let number = 2; taken.includes(shortened(free)); number++)
      free = `${shortened(title, 50)} ${number}`;
    openDraft(writeDraft({ title: free, source: await source(), bot: bot ?? null }));
  };
  const picture = h("span.picture", { "aria-hidden": true }, bot ? pawn(1, "bot") : icon);
  return button(".starter", [picture, h("span.noted", title, about && h("small", about))], () =>
    oneAtATime(begin),
  );
}

/** What was written here before joining. It may be anyone's, so it becomes a member's only at their word. */
function strays() {
  /** @param {Studio.Draft} draft */
  const take = (draft) => {
    writeDraft(draft);
    forgetDraft(draft.id, ALONE);
  };
  const rows = (place.shelf ? allDrafts(ALONE) : []).map((draft) => [
    noted(titleOf(draft), dateText(draft.at, "short")),
    button(".small", t("studio.strays.take"), () => take(draft)),
  ]);
  return rows.length > 0 && folded(t("studio.strays"), list("ul.rows.stack", rows));
}

/** @returns {Page.Screen} */
export function programs() {
  /** @type {(title: string, starters: import("./starters.js").Starter[]) => Page.Child} */
  const tiles = (title, starters) =>
    starters.length > 0 && section(title, h("div.tiled", starters.map(tile)));
  const join = h("a.button.small", { href: joinLink() }, t("studio.join"));
  const body = [
    masthead("programs"),
    h("p", t("studio.intro")),
    !place.shelf && !trouble() && h("div.standing.spread.wrapping", h("p", t("studio.alone")), join),
    section(
      t("studio.programs"),
      list("ul.rows.tiled.own", allDrafts().map(row)) || h("p.hint", t("studio.programs.none")),
      strays(),
      h("div", uploadButton(openDraft)),
    ),
    tiles(t("studio.new.game"), gameStarters()),
    tiles(t("studio.new.table"), shippedStarters()),
    tiles(t("studio.new.bot"), botStarters()),
  ];
  return { name: "programs.studio", title: t("studio.title"), body };
}
