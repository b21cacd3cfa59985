/** @file The screen with the editor: the program on one side, and its run or the reference on the other. */

import { state } from "../state.js";
import { named, t } from "../text.js";
import { VERBATIM, button, folded, h, icon, link } from "../ui.js";
import { LONGEST_TITLE, titleOf } from "./drafts.js";
import { editor, goToLine, keyRow } from "./editor.js";
import { download } from "./files.js";
import { MOST_PLAYERS, seatsIn } from "./header.js";
import { joinLink, pathTo, place } from "./place.js";
import { Practice } from "./practice.js";
import { reference } from "./reference.js";
import { runOf } from "./run.js";
import { Trial } from "./trial.js";

/**
 * @typedef {object} Desk
 * @property {Studio.Program} program
 * @property {((source: string) => void) | null} typed Null if it may only be read.
 * @property {"programs" | "shelf"} back
 * @property {Page.Child} name What the top row calls it.
 * @property {Page.Child} actions
 * @property {Page.Child} remarks Between the top row and the editor.
 */

/** @type {Map<string, number>} By program, where the pupil has chosen how many play. */
const chosenSeats = new Map();
const wishes = { level: "easy", rounds: 10 };
let showsReference = false;
let seenMistake = 0;

/** @param {Studio.Program} program */
const seatsFor = ({ id, source }) => chosenSeats.get(id) ?? seatsIn(source)[0];

/** @param {Studio.Program} program */
function run(program) {
  if (!state.info?.scripts) return;
  showsReference = false;
  if (program.bot) new Practice(program).play(wishes);
  else new Trial(program).play(seatsFor(program));
  // On a tablet, its keyboard would hide the run.
  if (matchMedia("(pointer: coarse)").matches)
    /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  if (matchMedia("(max-width: 40rem)").matches) document.querySelector(".output")?.scrollIntoView();
}

/** @type {(label: string, values: (string | number)[], chosen: unknown, choose: (value: string) => unknown) => Page.Child} */
function menu(label, values, chosen, choose) {
  const options = values.map((value) =>
    // A menu that was once used ignores `selected` on an option that it has already.
    h(
      "option",
      { key: `${value} ${value === chosen}`, value, selected: value === chosen },
      named("level", value),
    ),
  );
  return h(
    "label.menu.beside.tight",
    label,
    h("select", { onchange: ({ target }) => choose(target.value) }, options),
  );
}

/** @param {Studio.Program} program */
function runBar(program) {
  const running = runOf(program)?.isOver === false;
  const seats = Array.from({ length: MOST_PLAYERS }, (_, index) => index + 1);
  const stop = () => runOf(program)?.end("studio.run.stopped");
  return h(
    "div.beside.wrapping",
    { "data-repeats": true },
    button(
      ".primary",
      [icon("play"), t(program.bot ? "studio.practise" : "studio.run")],
      () => run(program),
      {
        "aria-keyshortcuts": "Control+Enter",
        "aria-disabled": !state.info?.scripts,
      },
    ),
    button("", t("studio.stop"), stop, { "aria-disabled": !running }),
    program.bot
      ? [
          menu(
            t("studio.practice.level"),
            ["easy", "medium", "hard"],
            wishes.level,
            (it) => (wishes.level = it),
          ),
          menu(t("studio.practice.rounds"), [10, 20], wishes.rounds, (it) => (wishes.rounds = Number(it))),
        ]
      : menu(t("studio.players"), seats, seatsFor(program), (it) => chosenSeats.set(program.id, Number(it))),
  );
}

/** @param {Studio.Mistake} mistake */
function explained({ line, explanation, traceback }) {
  return h(
    "div.mistake.stack.tight",
    { role: "alert", mounted: (box) => box.scrollIntoView({ block: "nearest" }) },
    h(
      "div.spread.wrapping",
      h("h2", line ? t("studio.mistake.line", { line }) : t("studio.mistake")),
      line && button(".small", t("studio.mistake.show"), () => goToLine(line)),
    ),
    h("p", explanation),
    traceback && folded(t("studio.mistake.python"), h("pre", traceback)),
  );
}

/** @param {Studio.Program} program */
function outcome(program) {
  const latest = runOf(program);
  if (!latest) return h("p.aside", t(program.bot ? "studio.practice.none" : "studio.screens.none"));
  const played = latest instanceof Trial || latest instanceof Practice ? latest : null;
  return [
    latest.mistake && explained(latest.mistake),
    h(
      "div.spread.wrapping.run-row",
      h("b.run-status", { role: "status" }, played?.status),
      latest instanceof Trial && latest.shortcut(),
    ),
    latest.program.source !== program.source && h("p.hint", t("studio.run.stale")),
    played?.draw(),
  ];
}

/** What keeps the studio from running or saving, if anything does. */
export function trouble() {
  if (!state.info?.scripts) return h("p.standing", t("studio.off"));
  const join = h("a.button.small", { href: joinLink() }, t("studio.join"));
  return place.shutOut && h("div.standing.spread", h("p", t("studio.shut_out")), join);
}

/** @type {(title: string, rename: (title: string) => unknown) => Page.Child} */
export function nameBox(title, rename) {
  const box = document.querySelector("input.name");
  // Once it has been typed in, a box ignores its attribute.
  if (box instanceof HTMLInputElement && box.value.trim() !== title.trim()) box.value = title;
  return h("input.name", {
    ...VERBATIM,
    value: title,
    maxlength: LONGEST_TITLE,
    placeholder: t("studio.untitled"),
    "aria-label": t("studio.name"),
    oninput: ({ target }) => rename(target.value),
  });
}

/** @type {(desk: Desk) => Page.Screen} */
export function desk({ program, typed, back, name, actions, remarks }) {
  const latest = runOf(program);
  if (latest?.mistake && latest.number !== seenMistake)
    [showsReference, seenMistake] = [false, latest.number];
  /** @type {(label: string, isReference: boolean) => Page.Child} */
  const tab = (label, isReference) =>
    button(".small", label, () => (showsReference = isReference), {
      "aria-pressed": showsReference === isReference,
    });
  const body = [
    h("h1.unseen", { tabindex: -1 }, titleOf(program)),
    h(
      "div.top.beside.wrapping",
      link(".button.small", pathTo(back === "shelf" ? back : ""), [icon("back"), t(`studio.${back}`)]),
      name,
      h(
        "div.beside.wrapping",
        button(".small", t("studio.download"), () => download(program)),
        actions,
      ),
    ),
    h(
      "div.writing",
      trouble(),
      remarks,
      runBar(program),
      typed && keyRow(),
      editor({ program, typed }),
      h("p.hint", t(typed ? "studio.editor.hint" : "studio.read_only")),
    ),
    h(
      "div.output",
      h(
        "div.tabs.beside",
        { "data-repeats": true },
        tab(t(program.bot ? "studio.practice" : "studio.screens"), false),
        tab(t("studio.reference"), true),
      ),
      h(
        "div.pane",
        { tabindex: 0, role: "region", "aria-label": t("studio.reference"), hidden: !showsReference },
        reference(program.bot),
      ),
      h("div.pane.stack", { hidden: showsReference }, outcome(program)),
    ),
  ];
  const press = (/** @type {string} */ key) => key === "Run" && run(program);
  return { name: "desk.studio", title: titleOf(program), body, press, kind: program.bot ?? undefined };
}
