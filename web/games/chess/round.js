/** @file A round of chess: the board between its two players, and the list of moves. */

import { loadStyle } from "../../loading.js";
import { worded } from "../../scene/words.js";
import { plaqueRow } from "../../screens/players.js";
import { notify, state } from "../../state.js";
import { loadTexts, t } from "../../text.js";
import { VERBATIM, button, h, icon, iconButton, lineForm } from "../../ui.js";
import { board } from "./board.js";
import { pieceName, typedMoves, written } from "./notation.js";
import { piece } from "./pieces.js";
import { coloured, squaresWith } from "./squares.js";
import { tableOf } from "./table.js";

/** @typedef {import("./table.js").Position} Position */
/** @typedef {import("./table.js").Table} Table */

export const ready = Promise.all([loadStyle("games/chess/round.css"), loadTexts("chess")]);

/** In pawns. */
const WORTH = { q: 9, r: 5, b: 3, n: 3, p: 1 };

/** @param {Position} position */
export function draw(position) {
  const table = tableOf(position);
  return h(
    "div.chess",
    { is: { past: table.past } },
    player(table, !table.whiteBelow),
    board(table),
    player(table, table.whiteBelow),
    h("p.unseen", worded({ list: position.scene.summary, by: " " }, position)),
  );
}

/** @type {(table: Table, white: boolean) => Page.Child} */
function player(table, white) {
  const { view, names, room, players } = table.position;
  const seat = white ? view.white : 3 - view.white;
  const { name, note, clock, toMove, won, absent } =
    (players ?? (room ? plaqueRow(room, names) : []))[seat - 1] ?? {};
  return h(
    "div.chess-player.beside",
    { key: white, is: { white, absent }, "aria-current": toMove ? "true" : null },
    h("i", { role: "img", "aria-label": t(white ? "board.white" : "board.black") }),
    h(
      "div",
      h("p.beside.tight", h("b", name ?? names[seat - 1]), won && icon("crown"), h("small", note)),
      material(table.shown.board, white),
    ),
    clock,
  );
}

/**
 * What one side has taken beyond what it has lost, and by how much it leads.
 * @type {(now: import("./squares.js").Board, white: boolean) => Page.Child}
 */
function material(now, white) {
  const count = (/** @type {string} */ letter) => squaresWith(now, letter).length;
  const kinds = Object.entries(WORTH).map(([kind, worth]) => {
    const theirs = coloured(kind, !white);
    return { theirs, worth, more: count(coloured(kind, white)) - count(theirs) };
  });
  const lead = kinds.reduce((sum, { worth, more }) => sum + worth * more, 0);
  const taken = kinds.flatMap(({ theirs, more }) => [...theirs.repeat(Math.max(0, more))]);
  const label = t("board.ahead", { pieces: taken.map(pieceName).join(", ") });
  return h(
    "p.material.beside",
    taken.length > 0 &&
      h(
        "span.beside",
        { role: "img", "aria-label": label },
        taken.map((letter, index) => piece(letter, { key: letter + index })),
      ),
    lead > 0 && `+${lead}`,
  );
}

/** @type {NonNullable<Scene.Drawing["moveList"]>} */
export function scoreSheet(position, { last, step, marked, show }) {
  const table = tableOf(position);
  const flip = button(".small", t("board.flip"), () => (table.flipped = !table.flipped));
  return [sheet(last.san, step, show, marked), flip];
}

/** @type {(moves: string[], step: number, show: (step: number) => unknown, marked?: number) => Page.Child} */
function sheet(moves, step, show, marked) {
  /** @param {HTMLElement} mark Only the list scrolls to it, so that the board stays in sight. */
  const mounted = (mark) => mark.closest("ol")?.scrollTo(mark.offsetLeft - 150, mark.offsetTop - 100);
  const items = moves.map((san, ply) => {
    const current = ply + 1 === step;
    const props = {
      is: { golden: current, mistake: ply === marked },
      "aria-current": current ? "step" : null,
      onclick: () => show(ply + 1),
    };
    const text = h("span", { key: current, mounted: current ? mounted : undefined }, written(san));
    return h(
      "li",
      ply % 2 === 0 && h("b", `${ply / 2 + 1}.`),
      h("button", props, text, ply === marked && "?"),
    );
  });
  return h("ol.score-sheet.scrolls", { "aria-label": t("replay.moves") }, items);
}

/** @param {Position} position */
export function side(position) {
  const table = tableOf(position);
  const { san, end } = position.view;
  const step = table.past?.ply ?? san.length;
  return h(
    "section.panel.chess-moves",
    { "aria-label": t("replay.moves"), "data-repeats": true },
    sheet(san, step, (ply) => table.lookAt(ply)),
    h(
      "div.beside.centred.wrapping.tight",
      iconButton("back", t("replay.previous"), () => table.lookAt(step - 1)),
      iconButton("next", t("replay.next"), () => table.lookAt(step + 1)),
      iconButton("last", t("board.present"), () => table.lookAt(Infinity), { is: { primary: table.past } }),
      button(".small", t("board.flip"), () => (table.flipped = !table.flipped)),
    ),
    position.you && !end && moveBox(table),
  );
}

/** @param {Table} table */
function moveBox(table) {
  /** @param {string} text */
  const take = (text) => {
    table.lookAt(Infinity);
    const found = table.onTurn ? typedMoves(table.shown.board, table.moves, text) : [];
    const [way, other] = new Set(found.map((uci) => uci.slice(0, 4)));
    if (!table.onTurn) notify(t(state.room?.paused ? "error.paused" : "error.not_your_turn"));
    else if (!way || other) notify(t(way ? "board.ambiguous" : "board.no_such_move", { text }));
    else table.play(found.length > 1 ? way : (found[0] ?? way));
    // A text that stayed would run into the next one.
    return true;
  };
  const submit = h("button.button.small", t("board.play"));
  return lineForm(t("board.type"), take, submit, { ...VERBATIM, maxlength: 10 });
}

/** @type {Scene.Drawing["press"]} An arrow leads to the board, and a letter to the box for a move. */
export function press(key) {
  const onBoard = document.activeElement?.closest(".chessboard");
  const arrow = /^Arrow(Left|Right)$/.test(key) && !onBoard;
  const wanted = arrow ? ".square[tabindex='0']" : /^[a-z0]$/i.test(key) && ".chess-moves input";
  const element = wanted && document.querySelector(wanted);
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
}
