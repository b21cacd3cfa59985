/** @file A word list before it is saved: as it was read, with every entry open to change. */

import { request } from "../../net/connection.js";
import { oneLine } from "../../net/identity.js";
import { Refusal, attempt, oneAtATime } from "../../net/refusal.js";
import { go } from "../../route.js";
import { notify, update } from "../../state.js";
import { lookUp, t } from "../../text.js";
import {
  VERBATIM,
  askFirst,
  button,
  buttons,
  field,
  form,
  h,
  iconButton,
  ignoreEnter,
  noted,
} from "../../ui.js";
import { perGroup } from "../kept.js";
import { groupPath } from "../state.js";
import { chooseNewestList } from "./list-choice.js";
import { hasCompany } from "./members.js";
import { MOST_WORDS, fetchList, listName, readList, sendList } from "./word-lists.js";
import { readingChoices } from "./word-reading.js";

/** @typedef {Wire.Entry & { key: number, clue: string, fault?: string }} Line */

/**
 * @typedef {object} Draft
 * @property {string} name
 * @property {string} [replaces] The title of the group's list that is being changed.
 * @property {Line[]} lines
 * @property {Wire.ReadList["skipped"]} skipped
 * @property {number} surplus How many words did not fit.
 * @property {() => Page.Child} [choices] The other ways to read its file.
 * @property {() => unknown} [readSwapped]
 * @property {() => unknown} [saved]
 * @property {boolean} [unfolded]
 * @property {boolean} [edited]
 */

/** More would bury the list. */
const MOST_SKIPPED_SHOWN = 30;
/** Thousands of boxes would make typing in one of them slow. */
const SHOWN_AT_FIRST = 100;
const LONGEST_TITLE = 60;

const own = perGroup(() => ({ draft: /** @type {Draft | null} */ (null) }));
let lastKey = 0;

/** @type {(entry: Wire.Entry) => Line} */
const lineOf = (entry) => ({ ...entry, key: ++lastKey, clue: entry.clue ?? "" });

/** @type {(line: Line) => Line} */
const swapped = ({ word, clue, also, clue_also }) =>
  lineOf(clue ? { word: clue, clue: word, also: clue_also, clue_also: also } : { word, also });

/**
 * @param {Draft | null} next
 * @param {ReturnType<typeof own>} place After a wait, the page may be in another group.
 */
function show(next, place = own()) {
  place.draft = next;
  update();
}

/**
 * @param {string} name
 * @param {Wire.Entry[]} entries
 * @param {string} [replaces]
 */
export function editList(name, entries, replaces) {
  show({ name, replaces, lines: entries.map(lineOf), skipped: [], surplus: 0 });
  scrollTo(0, 0);
}

/**
 * @param {string} name
 * @param {Blob} source A file, or pasted text.
 * @param {() => unknown} [saved] Called once the group has the list.
 * @param {Record<string, string>} choices
 */
export function openList(name, source, saved, choices = {}) {
  const place = own();
  return attempt(async () => {
    const list = await readList(source, choices);
    const { entries, skipped, reading } = list;
    /** @param {Record<string, string>} others */
    const reread = (others) => openList(place.draft?.name ?? name, source, saved, others);
    const reversed = { ...choices, words: String(reading.clues), clues: String(reading.words) };
    show(
      {
        name,
        lines: entries.slice(0, MOST_WORDS).map(lineOf),
        skipped,
        surplus: Math.max(0, entries.length - MOST_WORDS),
        choices: () => readingChoices(list, choices, reread),
        readSwapped: reading.clues ? () => reread(reversed) : undefined,
        saved,
      },
      place,
    );
  });
}

/**
 * Null if no list is open.
 * @param {Page.Group} group
 */
export function preview(group) {
  const open = own().draft;
  if (!open) return null;
  const count = entriesOf(open).length;
  /** @param {Line[]} lines */
  const edit = (lines) => show({ ...open, lines, edited: true });
  // Reading the file anew also finds the lines whose first column is empty.
  const swap = () => (open.readSwapped && !open.edited ? open.readSwapped() : edit(open.lines.map(swapped)));
  const shown = open.unfolded ? open.lines : open.lines.slice(0, SHOWN_AT_FIRST);
  const add = () =>
    show({ ...open, lines: [...open.lines, lineOf({ word: "" })], edited: true, unfolded: true });
  const entries = shown.map((line, index) =>
    entry(open, line, index + 1, () => edit(open.lines.filter((other) => other !== line))),
  );
  return form(
    ".panel.preview",
    () => submit(group, open),
    h("h2", t("lead.preview")),
    field(t("lead.preview.name"), {
      value: open.name,
      maxlength: LONGEST_TITLE,
      placeholder: t("lead.preview.name.example"),
      oninput: ({ target }) => (open.name = target.value),
      onkeydown: ignoreEnter,
    }),
    open.choices?.(),
    skippedLines(open),
    open.surplus > 0 && h("p.fault", t("lead.preview.surplus", { most: MOST_WORDS, count: open.surplus })),
    open.lines.some(({ clue }) => clue) && buttons(button(".small", t("lead.preview.swap"), swap)),
    h("div.entry.stack.tight", h("b", t("lead.preview.word")), h("b", t("lead.preview.clue"))),
    h("ol.stack.tight", entries),
    buttons(
      shown.length < open.lines.length &&
        button(".small", t("lead.show_all", { count: open.lines.length }), () => (open.unfolded = true)),
      open.lines.length < MOST_WORDS && button(".small", t("lead.preview.add"), add),
    ),
    h(
      "div.wrapping.decision",
      h("button.button.primary", { "aria-disabled": !count }, t("lead.preview.use", { count })),
      button("", t("lead.preview.discard"), () => show(null)),
    ),
  );
}

/**
 * @param {Draft} open
 * @param {Line} line
 * @param {number} number
 * @param {() => void} remove
 */
function entry(open, line, number, remove) {
  /** @param {"word" | "clue"} part */
  const input = (part) =>
    h("input", {
      ...VERBATIM,
      value: line[part],
      dir: "auto",
      "aria-label": `${t(`lead.preview.${part}`)} ${number}`,
      "aria-invalid": Boolean(line.fault),
      mounted: (added) => part === "word" && !line.word && added.focus(),
      onkeydown: ignoreEnter,
      oninput({ target }) {
        // What was accepted for one word need not be right for another.
        const accepted = part === "word" ? "also" : "clue_also";
        Object.assign(line, { [part]: target.value, [accepted]: undefined, fault: undefined });
        open.edited = true;
      },
    });
  /** @param {HTMLElement} fault */
  const mounted = (fault) => fault.parentElement?.querySelector("input")?.focus();
  const answers = [...(line.also ?? []), ...(line.clue_also ?? [])].join("; ");
  return h(
    "li.entry.stack.tight",
    { key: line.key },
    input("word"),
    input("clue"),
    iconButton("close", t("lead.preview.remove", { number }), remove),
    answers && h("small", t("lead.preview.also", { answers })),
    line.fault && h("p.fault", { role: "alert", mounted }, line.fault),
  );
}

/** @param {Draft} open */
function skippedLines(open) {
  const items = open.skipped.slice(0, MOST_SKIPPED_SHOWN).map((skip) => {
    const { line, text, cause } = skip;
    const why = lookUp(`lead.skipped.${cause}`) ?? t("lead.skipped.other");
    const fix = () => takeIn(open, skip, cause === "heading" ? undefined : why);
    const fixable = !["duplicate", "bad_clue"].includes(cause);
    return h(
      "li",
      noted(text, t("lead.skipped.line", { line, why })),
      fixable && button(".small", t(cause === "heading" ? "lead.skipped.keep" : "lead.skipped.fix"), fix),
    );
  });
  const count = open.skipped.length;
  return (
    count > 0 &&
    h("div.skipped.inset.stack.tight", h("h3", t("lead.skipped", { count })), h("ul.lines.rows", items))
  );
}

/**
 * Puts a skipped line at the top of the list.
 * @param {Draft} open
 * @param {Wire.ReadList["skipped"][number]} skip
 * @param {string} [fault] What is still wrong with it.
 */
function takeIn(open, skip, fault) {
  const [word = "", clue] = skip.text.split("; ");
  const lines = [{ ...lineOf({ word, clue }), fault }, ...open.lines];
  show({ ...open, edited: true, lines, skipped: open.skipped.filter((other) => other !== skip) });
}

/** @param {Draft} open */
function entriesOf({ lines }) {
  return lines.filter(({ word }) => word.trim());
}

/**
 * @param {Page.Group} group
 * @param {Draft} open
 */
function submit(group, open) {
  const firstWords = entriesOf(open)
    .slice(0, 3)
    .map(({ word }) => word);
  if (!firstWords.length) return notify(t("lead.unreadable.empty"));
  const wanted = open.name.trim() || (open.replaces ?? `${firstWords.join(", ")} …`);
  const title = [...oneLine(wanted).normalize().replace(/\s+/g, " ")].slice(0, LONGEST_TITLE).join("").trim();
  const act = () => oneAtATime(() => save(group, open, title));
  const isTaken = title !== open.replaces && group.lists?.some((list) => list.title === title);
  return isTaken ? askFirst("lead.lists.replace", act, { name: listName(title) }) : act();
}

/**
 * @param {Page.Group} group
 * @param {Draft} open
 * @param {string} title
 */
async function save(group, open, title) {
  const lines = entriesOf(open);
  const entries = lines.map(({ word, clue, also, clue_also }) => ({
    word: oneLine(word).trim(),
    clue: oneLine(clue).trim() || null,
    also,
    clue_also,
  }));
  // Each part that the group takes redraws the page.
  open.unfolded = false;
  try {
    await sendList(title, entries);
  } catch (error) {
    const line = error instanceof Refusal && lines[Number(error.details.index)];
    if (!line) throw error;
    line.fault = lookUp(`lead.skipped.${error.details.cause}`) ?? t("lead.skipped.other");
    // Drawn anew, it takes the focus.
    line.key = ++lastKey;
    open.unfolded = open.lines.indexOf(line) >= SHOWN_AT_FIRST;
    return update();
  }
  const renamed = group.lists?.find((list) => list.title === open.replaces && list.title !== title);
  if (renamed) {
    await sendList(renamed.title, []);
    // The server drops invisible characters from a title, so the two may have been one list.
    if (!(await fetchList(title)).length) await sendList(title, entries);
    if (renamed.open) await request("open_list", { list: title, open: true });
  }
  open.saved?.();
  chooseNewestList();
  show(null);
  if (open.replaces === undefined) go(groupPath(hasCompany(group) ? "new" : "new=invite"));
}
