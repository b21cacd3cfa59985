/** @file A word list before it is used: as it was read, with every entry open to change. */

import { oneLine } from "../../net/identity.js";
import { Refusal, attempt } from "../../net/refusal.js";
import { go } from "../../route.js";
import { notify, update } from "../../state.js";
import { lookUp, t } from "../../text.js";
import { VERBATIM, button, buttons, field, form, h, iconButton, ignoreEnter, noted } from "../../ui.js";
import { perGroup } from "../kept.js";
import { groupPath } from "../state.js";
import { choices } from "./new-contest.js";
import { MOST_WORDS, readList, rememberList, sendWords } from "./word-lists.js";
import { readingChoices } from "./word-reading.js";

/** @typedef {{ key: number, word: string, clue: string, fault?: string }} Line */

/**
 * @typedef {object} Draft
 * @property {string} name
 * @property {Line[]} lines
 * @property {Wire.ReadList["skipped"]} skipped
 * @property {number} surplus How many words did not fit.
 * @property {() => Page.Child} [choices] The other ways to read its file.
 * @property {() => unknown} [readSwapped]
 * @property {(word: string) => Promise<string | undefined>} [clueOf] For a word that was skipped.
 * @property {boolean} [edited]
 */

/** More would bury the list. */
const MOST_SKIPPED_SHOWN = 30;

const own = perGroup(() => ({ draft: /** @type {Draft | null} */ (null) }));
let lastKey = 0;

/** @type {(entry: Wire.Entry) => Line} */
const lineOf = ({ word, clue }) => ({ key: ++lastKey, word, clue: clue ?? "" });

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
 */
export function editList(name, entries) {
  show({ name, lines: entries.map(lineOf), skipped: [], surplus: 0 });
  scrollTo(0, 0);
}

/**
 * @param {string} name
 * @param {Blob} source A file, or pasted text.
 * @param {Record<string, string>} choices
 */
export function openList(name, source, choices = {}) {
  const place = own();
  return attempt(async () => {
    const list = await readList(source, choices);
    const { entries, skipped, reading } = list;
    /** @param {Record<string, string>} others */
    const reread = (others) => openList(place.draft?.name ?? name, source, others);
    const swapped = { ...choices, words: String(reading.clues), clues: String(reading.words) };
    show(
      {
        name,
        lines: entries.slice(0, MOST_WORDS).map(lineOf),
        skipped,
        surplus: Math.max(0, entries.length - MOST_WORDS),
        choices: () => readingChoices(list, choices, reread),
        readSwapped: reading.clues ? () => reread(swapped) : undefined,
        // A skipped word comes without its clue, but the list read the other way round has both.
        async clueOf(word) {
          const other = reading.clues ? await readList(source, swapped).catch(() => null) : null;
          return other?.entries.find(({ clue }) => clue === word)?.word;
        },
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
  // Reading the file anew also finds the lines whose first column could not be played.
  const swap = () =>
    open.readSwapped && !open.edited
      ? open.readSwapped()
      : edit(open.lines.map(({ word, clue }) => lineOf(clue ? { word: clue, clue: word } : { word })));
  const entries = open.lines.map((line, index) =>
    entry(open, line, index + 1, () => edit(open.lines.filter((other) => other !== line))),
  );
  return form(
    ".panel.preview",
    () => use(group, open),
    h("h2", t("lead.preview")),
    open.choices?.(),
    skippedLines(open),
    open.surplus > 0 && h("p.fault", t("lead.preview.surplus", { most: MOST_WORDS, count: open.surplus })),
    open.lines.some(({ clue }) => clue) && buttons(button(".small", t("lead.preview.swap"), swap)),
    h("div.entry.stack.tight", h("b", t("lead.preview.word")), h("b", t("lead.preview.clue"))),
    h("ol.stack.tight", entries),
    buttons(
      open.lines.length < MOST_WORDS &&
        button(".small", t("lead.preview.add"), () => edit([...open.lines, lineOf({ word: "" })])),
    ),
    field(t("lead.preview.name"), {
      value: open.name,
      placeholder: t("name.optional"),
      oninput: ({ target }) => (open.name = target.value),
    }),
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
      "aria-label": `${t(`lead.preview.${part}`)} ${number}`,
      "aria-invalid": Boolean(line.fault),
      mounted: (added) => part === "word" && !line.word && added.focus(),
      onkeydown: ignoreEnter,
      oninput({ target }) {
        Object.assign(line, { [part]: target.value, fault: undefined });
        open.edited = true;
      },
    });
  /** @param {HTMLElement} fault */
  const mounted = (fault) => fault.parentElement?.querySelector("input")?.focus();
  return h(
    "li.entry.stack.tight",
    { key: line.key },
    input("word"),
    input("clue"),
    iconButton("close", t("lead.preview.remove", { number }), remove),
    line.fault && h("p.fault", { role: "alert", mounted }, line.fault),
  );
}

/** @param {Draft} open */
function skippedLines(open) {
  const items = open.skipped.slice(0, MOST_SKIPPED_SHOWN).map((skip) => {
    const { line, text, cause } = skip;
    const why = lookUp(`lead.skipped.${cause}`) ?? cause;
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
async function takeIn(open, skip, fault) {
  const [word = "", ownClue] = skip.text.split("; ");
  const clue = ownClue ?? (await open.clueOf?.(word));
  const { draft } = own();
  if (!draft?.skipped.includes(skip)) return;
  const lines = [{ ...lineOf({ word, clue }), fault }, ...draft.lines];
  show({ ...draft, edited: true, lines, skipped: draft.skipped.filter((other) => other !== skip) });
}

/** @param {Draft} open */
function entriesOf({ lines }) {
  return lines.filter(({ word }) => word.trim());
}

/**
 * @param {Page.Group} group
 * @param {Draft} open
 */
function use(group, open) {
  const lines = entriesOf(open);
  const entries = lines.map(({ word, clue }) => ({
    word: oneLine(word).trim(),
    clue: oneLine(clue).trim() || null,
  }));
  if (!entries.length) return notify(t("lead.unreadable.empty"));
  return attempt(async () => {
    try {
      await sendWords(entries);
    } catch (error) {
      const line = error instanceof Refusal && lines[Number(error.details.index)];
      if (!line) throw error;
      line.fault = lookUp(`lead.skipped.${error.details.cause}`) ?? error.sentence;
      // Drawn anew, it takes the focus.
      line.key = ++lastKey;
      return update();
    }
    const firstWords = entries.slice(0, 3).map(({ word }) => word);
    rememberList(open.name.trim() || `${firstWords.join(", ")} …`, entries);
    show(null);
    choices().format = "race";
    go(groupPath(group.contest ? "new" : "contest"));
  });
}
