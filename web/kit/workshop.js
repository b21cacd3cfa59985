/** @file The screen at /kit: the download, a starter with the group's link in it, and what `game` holds. */

import { oneLine, ownName, rename } from "../net/identity.js";
import { codeIn, publicLink, root } from "../route.js";
import { heading } from "../screens/frame.js";
import { state } from "../state.js";
import { browserStorage } from "../storage.js";
import { gameName, language, lookUp, t } from "../text.js";
import { VERBATIM, buttons, choice, copyButton, each, field, h, section } from "../ui.js";
import { fieldsOf, glossary } from "./fields.js";
import { starter, starters } from "./starter.js";

/** The group and the game are kept in the URL, so that a teacher can hand out a link to both. */
const wishes = new URLSearchParams(location.search);

/**
 * @param {string} name
 * @param {string} value
 */
function wish(name, value) {
  wishes.set(name, value);
  history.replaceState(null, "", `?${wishes}`);
}

/** For a pupil who types no name. No classmate has it, and the next starter has it again. */
function madeUpName() {
  const name = browserStorage.get("bot-name") ?? `Python ${Math.floor(1e5 + 9e5 * Math.random())}`;
  browserStorage.set("bot-name", name);
  return name;
}

/** @returns {Page.Screen} */
export function workshop() {
  const kinds = [...starters.keys()];
  const kind = kinds.find((known) => known === wishes.get("game")) ?? kinds[0] ?? "";
  const code = codeIn(wishes.get("g") ?? "");
  const plays = /^[A-Z\d]{6}$/.test(code);
  const link = publicLink(plays ? `g/${code}` : "");
  const password = state.info?.password ?? false;
  const name = oneLine(ownName()).trim() || madeUpName();
  const text = starter(kind, { link, name, plays, password, language });
  const file = `${kind}_bot.py`;
  const studio = { href: new URL(plays ? `studio?group=${code}` : "studio", root).href };
  const body = [
    heading(t("kit.title")),
    h("div.panel", h("p", t("kit.studio")), buttons(h("a.button.primary", studio, t("kit.studio.open")))),
    h("h2", t("kit.studio.else")),
    h("p", t("kit.intro")),
    section(t("kit.get"), [
      buttons(download("parlor.py", new URL("kit/parlor.py", root).href)),
      h("p", t("kit.get.how")),
    ]),
    section(t("kit.start"), [
      questions(kinds, kind),
      h("pre", { id: "starter" }, text),
      !plays && h("p", t("kit.no_group")),
      password && h("p", t("kit.password")),
      buttons(
        download(file, `data:text/x-python;charset=utf-8,${encodeURIComponent(text)}`),
        copyButton(text, "starter", t("kit.copy_yourself")),
      ),
      h("p", t("kit.start.how")),
    ]),
    section(t("kit.run"), [
      h("p", t("kit.run.how")),
      h("pre", `${/Windows/.test(navigator.userAgent) ? "py" : "python3"} ${file}`),
      each("p", t("kit.run.then").split("\n")),
    ]),
    section(t("kit.holds", { game: gameName(kind) }), [
      glossary(fieldsOf(kind)),
      h("p", lookUp(`kit.returns.${kind}`) ?? t("kit.returns")),
    ]),
    section(t("kit.other"), otherLanguages(kind, plays && link)),
  ];
  return { name: "kit", title: t("kit.title"), kind, body };
}

/**
 * @param {string[]} kinds
 * @param {string} kind
 */
function questions(kinds, kind) {
  /** @type {(value: string, take: (text: string) => void) => Page.Props} */
  const typed = (value, take) => ({ ...VERBATIM, value, oninput: ({ target }) => take(target.value) });
  const name = field(t("kit.name"), {
    maxlength: 24,
    placeholder: madeUpName(),
    ...typed(ownName(), rename),
  });
  const group = typed(wishes.get("g") ?? "", (text) => wish("g", codeIn(text)));
  return [
    h("div.pair", name, field(t("kit.group"), group)),
    choice(t("kit.game"), { name: "game", values: kinds, chosen: kind }, (chosen) => wish("game", chosen)),
  ];
}

/**
 * @param {string} file
 * @param {string} href
 */
function download(file, href) {
  return h("a.button.primary", { href, download: file }, t("kit.download", { file }));
}

/**
 * @param {string} kind
 * @param {string | false} link
 */
function otherLanguages(kind, link) {
  const [example, ...meaning] = lookUp(`kit.line.${kind}`)?.split("\n") ?? [];
  const form = example ? " --simple" : "";
  const commands = [`--practise ${kind}`, link && `${link} --name "${madeUpName()}"`].filter(Boolean);
  return [
    h("p", t("kit.other.how")),
    h("pre", commands.map((words) => `parlor bot ${words}${form} -- java Bot.java`).join("\n")),
    example && h("pre", example),
    each("p", [...meaning, t(example ? "kit.other.json" : "kit.other.only_json")]),
  ];
}
