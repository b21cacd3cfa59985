/** @file What the setter has: the form for a word and its clue, and a look at the word while others guess. */

import { oneLine } from "../../net/identity.js";
import { move } from "../../net/room.js";
import { state, update } from "../../state.js";
import { parse, tabStorage } from "../../storage.js";
import { t } from "../../text.js";
import { VERBATIM, button, field, form, h, icon, iconButton, offerFocus } from "../../ui.js";
import { asPlayed, couldFit, lettersOf } from "./spelling.js";

/** @typedef {Scene.Position<import("./spelling.js").View>} Position */

const LONGEST_CLUE = 120;
const LOOK_MS = 4000;

/** Browsers offer to save whatever is typed into a password field, so that is the second choice. */
const MASKS_TEXT = CSS.supports("-webkit-text-security", "disc");

/** What the setter has typed in this round, and whether they have asked to see it. */
let draft = { round: "", word: "", shown: false };
let hiding = 0;

/** @param {Position} position */
function draftOf({ round }) {
  if (draft.round !== round) draft = { round, word: "", shown: false };
  return draft;
}

/** @param {boolean} shown */
function show(shown) {
  clearTimeout(hiding);
  draft.shown = shown;
  update();
}

/** @param {Position} position */
export function wordForm(position) {
  const { view, round } = position;
  const { word, shown } = draftOf(position);
  const played = asPlayed(word, view.spelling);
  const length = t("count.letters", { count: lettersOf(played).length });

  /** @param {Record<string, string>} values */
  const submit = ({ word = "", clue = "" }) => {
    // No view has the word before the round ends, so the tab keeps it, through a reload too.
    tabStorage.set("word", JSON.stringify({ round, word }));
    show(false);
    move({ kind: "set_word", word, clue: oneLine(clue).trim() || undefined }, position);
  };
  return form(
    ".secret.stack.tight",
    submit,
    h(
      "div.row",
      field(t("hangman.secret"), {
        ...VERBATIM,
        name: "word",
        required: true,
        type: !shown && !MASKS_TEXT ? "password" : "text",
        is: { masked: !shown },
        "data-1p-ignore": true,
        "data-lpignore": "true",
        oninput: ({ target }) => (draft.word = target.value),
        mounted: offerFocus,
      }),
      iconButton("eye", t("hangman.peek"), () => show(!shown), { "aria-pressed": shown }),
    ),
    h("p.hint", played && t(shown ? "hangman.played_as" : "hangman.check", { played, length })),
    h(
      "div.row",
      field(t("hangman.clue"), { name: "clue", maxlength: LONGEST_CLUE, placeholder: t("name.optional") }),
      h("button.button.primary", t("hangman.set")),
    ),
  );
}

/** @param {Position} position */
export function afterSetting(position) {
  const { view, round, you } = position;
  if (you && state.lapses[you]) return h("p.aside", t("hangman.set_by_bot"));
  const kept = parse(tabStorage.get("word"));
  const known = kept?.round === round && couldFit(kept.word, view);
  const { shown } = draftOf(position);
  const look = () => {
    show(!shown);
    hiding = setTimeout(() => show(false), LOOK_MS);
  };
  return h(
    "div.own-word.centred-stack.gapless",
    h("p.aside", { "aria-live": "polite" }, known && shown ? h("b", kept.word) : t("hangman.lean_back")),
    known && button("", [icon("eye"), t("hangman.peek")], look, { "aria-pressed": shown }),
  );
}
