/** @file The editor: one CodeMirror, which shows whichever program is open. */

import { notify } from "../state.js";
import { t } from "../text.js";
import { VERBATIM, button, h } from "../ui.js";
import { MOST_BYTES } from "./files.js";
import { completions } from "./reference.js";
import * as cm from "./vendor/codemirror.js";

/** @typedef {{ program: Studio.Program, typed: ((source: string) => void) | null }} Shown Without `typed` it is only read. */

/** @type {Shown | null} */
let shown = null;
/** @type {any} */
let view = null;
/** @type {Map<string, any>} By program, so that its caret and its undoing outlast a look at another screen. */
const earlier = new Map();

const marking = cm.StateEffect.define();

/** The line of a mistake. It moves with the text, and goes when that line is changed. */
const mistakeMark = cm.StateField.define({
  create: () => cm.Decoration.none,
  /** @type {(marks: any, change: any) => any} */
  update(marks, { effects, changes, startState, newDoc }) {
    const { value: number } = effects.find((/** @type {any} */ effect) => effect.is(marking)) ?? {};
    if (number === undefined) {
      const line = marks.size && startState.doc.lineAt(marks.iter().from);
      return line && changes.touchesRange(line.from, line.to) ? cm.Decoration.none : marks.map(changes);
    }
    if (!number) return cm.Decoration.none;
    const { from } = newDoc.line(Math.min(number, newDoc.lines));
    return cm.Decoration.set(cm.Decoration.line({ class: "cm-mistake" }).range(from));
  },
  provide: (/** @type {unknown} */ field) => cm.EditorView.decorations.from(field),
});

/** @param {string} text */
function write(text) {
  view.dispatch(view.state.replaceSelection(text), { scrollIntoView: true, userEvent: "input.type" });
  return true;
}

/** @type {(view: unknown, from: number, to: number, text: string) => boolean} A tablet may curl them all the same. */
function straightenQuotes(_, from, to, text) {
  if (!/^[“”„«»‘’‚]$/.test(text)) return false;
  const insert = /[‘’‚]/.test(text) ? "'" : '"';
  view.dispatch({ changes: { from, to, insert }, selection: { anchor: from + 1 }, userEvent: "input.type" });
  return true;
}

/** @param {any} change */
function fits({ docChanged, newDoc, startState }) {
  if (!docChanged || new Blob([newDoc.toString()]).size <= MOST_BYTES) return true;
  notify(t("studio.too_long"));
  return newDoc.length < startState.doc.length;
}

/** @param {any} update */
function report({ docChanged, transactions, state }) {
  if (docChanged && !transactions[0].annotation(cm.Transaction.remote)) shown?.typed?.(state.doc.toString());
}

/** @param {Shown} opened */
function stateFor({ program, typed }) {
  /** @param {unknown} context */
  const parlors = (context) => cm.completeFromList(completions(program.bot))(context);
  const accept = () =>
    cm.acceptCompletion(view) || (cm.moveCompletionSelection(true)(view) && cm.acceptCompletion(view));
  const keys = [
    // The page takes this one.
    { key: "Mod-Enter", run: () => true },
    ...(typed ? [{ key: "Tab", run: () => accept() || cm.indentMore(view), shift: cm.indentLess }] : []),
  ];
  const extensions = [
    cm.EditorView.cspNonce.of(
      /** @type {HTMLElement} */ (document.querySelector("[name=style-nonce]")).nonce,
    ),
    cm.EditorView.contentAttributes.of(() => ({
      ...VERBATIM,
      "aria-label": t("studio.editor"),
      tabindex: 0,
    })),
    cm.EditorState.phrases.of({ Completions: t("studio.editor.completions") }),
    cm.EditorState.readOnly.of(!typed),
    cm.EditorState.changeFilter.of(fits),
    cm.EditorView.updateListener.of(report),
    cm.EditorView.inputHandler.of(straightenQuotes),
    cm.pythonLanguage,
    cm.syntaxHighlighting(cm.classHighlighter),
    cm.indentUnit.of("    "),
    cm.indentOnInput(),
    cm.bracketMatching(),
    cm.history(),
    cm.lineNumbers(),
    cm.highlightActiveLineGutter(),
    cm.highlightSpecialChars({ addSpecialChars: /\u00a0/ }),
    // Nothing is chosen at first, so that Enter after `player` makes a new line and not `players`.
    cm.autocompletion({
      override: [cm.ifNotIn(["String", "FormatString", "Comment"], parlors), cm.localCompletionSource],
      selectOnOpen: false,
      icons: false,
    }),
    cm.keymap.of([...keys, ...cm.defaultKeymap, ...cm.historyKeymap]),
    mistakeMark,
  ];
  return cm.EditorState.create({ doc: program.source, extensions });
}

/** @param {string} source It was changed elsewhere. Only what differs is replaced, so that the caret stays. */
function follow(source) {
  const old = view.state.doc.toString();
  if (old === source) return;
  const shorter = Math.min(old.length, source.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === source[start]) start++;
  while (start + end < shorter && old[old.length - 1 - end] === source[source.length - 1 - end]) end++;
  view.dispatch({
    changes: { from: start, to: old.length - end, insert: source.slice(start, source.length - end) },
    annotations: [cm.Transaction.remote.of(true), cm.Transaction.addToHistory.of(false)],
  });
}

/** @param {Shown} opened */
export function editor(opened) {
  const before = shown?.program.id;
  const { id, source } = opened.program;
  shown = opened;
  view ??= new cm.EditorView({ state: stateFor(opened) });
  if (id !== before) {
    const { doc, selection } = view.state;
    if (before) earlier.set(before, view.state);
    view.setState(earlier.get(id) ?? stateFor(opened));
    // It goes on as a copy after a conflict, in the midst of typing.
    if (doc.toString() === source && view.state.doc.eq(doc)) view.dispatch({ selection });
  }
  follow(source.replace(/\r\n?/g, "\n"));
  /** @param {HTMLElement} frame */
  const mounted = (frame) => {
    // A redraw removes the children that it has not made, so it is shown none.
    Object.defineProperty(frame, "childNodes", { value: [] });
    frame.append(view.dom);
  };
  return h("div.editor.scrolls", { key: "editor", mounted });
}

/** @param {number | null | undefined} line Without one, the mark is taken away. */
export function markLine(line) {
  const effects = [marking.of(line ?? 0)];
  if (line) effects.push(cm.EditorView.scrollIntoView(lineAt(line).from, { yMargin: 40 }));
  view?.dispatch({ effects });
}

/** @param {number} number */
const lineAt = (number) => view.state.doc.line(Math.min(number, view.state.doc.lines));

/** @param {number} line */
export function goToLine(line) {
  const marks = view.state.field(mistakeMark);
  const { to } = marks.size ? view.state.doc.lineAt(marks.iter().from) : lineAt(line);
  view.dispatch({ selection: { anchor: to }, scrollIntoView: true });
  view.focus();
}

/** What a tablet's keyboard lacks, or hides on its second page. */
export function keyRow() {
  /** @type {(sign: string, act: (view: unknown) => unknown, label?: string) => Page.Child} */
  const key = (sign, act, label) => {
    const press = () => {
      view.focus();
      act(view);
    };
    // The editor keeps the focus, and the keyboard stays open.
    const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
    return button(".small", sign, press, { "aria-label": label, title: label, onmousedown, tabindex: -1 });
  };
  return h(
    "div.python-keys",
    { role: "group", "aria-label": t("studio.keys"), "data-repeats": true },
    key("⇥", cm.indentMore, t("studio.keys.indent")),
    key("⇤", cm.indentLess, t("studio.keys.outdent")),
    [...':()[]"=#'].map((sign) => key(sign, () => write(sign))),
    key("↶", cm.undo, t("studio.keys.undo")),
    key("↷", cm.redo, t("studio.keys.redo")),
  );
}
