/** @file Moves and pieces in the player's language. */

import { t } from "../../text.js";
import { isWhite, meant } from "./squares.js";

const ENGLISH = "KQRBN";

/** @param {string} san */
export const written = (san) =>
  san.replace(/[KQRBN]/g, (kind) => t("board.letters").charAt(ENGLISH.indexOf(kind)));

/** @param {string} letter */
export const pieceName = (letter) =>
  t(`board.${isWhite(letter) ? "white" : "black"}.${letter.toLowerCase()}`);

/**
 * The moves that a typed text can mean. A piece's letter may be English or the language's own, and small wherever
 * that cannot be a pawn's move.
 * @param {import("./squares.js").Board} board
 * @param {string[]} moves
 * @param {string} text
 */
export function typedMoves(board, moves, text) {
  const english = (/** @type {string} */ letter) =>
    ENGLISH[t("board.letters").indexOf(letter.toUpperCase())] ?? letter.toUpperCase();
  const small = text
    .trim()
    .toLowerCase()
    .replace(/[a-z](?=[+#]?$)/, english);
  const readings = [small, small.replace(/^[a-z]/, english)];
  if (/^\s*[A-Z]/.test(text)) readings.reverse();
  return readings.map((reading) => meant(board, moves, reading)).find((found) => found.length) ?? [];
}
