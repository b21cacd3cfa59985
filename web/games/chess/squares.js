/**
 * @file Where the pieces stand, and where a move takes them.
 *
 * The server decides what is legal. The page needs only enough to show a move before it is confirmed, to take a
 * premove, and to rebuild earlier positions from the list of moves.
 */

/** @typedef {Record<string, string>} Board A FEN's letter for each square that has a piece, such as `{ e1: "K" }`. */

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
const FILES = "abcdefgh";

/** In reading order, as White sees them. */
export const SQUARES = [..."87654321"].flatMap((rank) => [...FILES].map((file) => file + rank));

/** @param {string} square From 0. */
export const fileOf = (square) => FILES.indexOf(square.charAt(0));
/** @param {string} square From 0. */
export const rankOf = (square) => Number(square[1]) - 1;
/** @param {string} letter */
export const isWhite = (letter) => letter < "a";
/** @type {(kind: string, white: boolean) => string} */
export const coloured = (kind, white) => (white ? kind.toUpperCase() : kind.toLowerCase());
/** @type {(uci: string) => [from: string, to: string]} */
export const endsOf = (uci) => [uci.slice(0, 2), uci.slice(2, 4)];
/** @type {(board: Board, letter: string) => string[]} */
export const squaresWith = (board, letter) => SQUARES.filter((square) => board[square] === letter);

/**
 * @param {string} fen
 * @returns {Board}
 */
export function boardOf(fen = START) {
  const letters = fen.replace(/ .*|\//g, "").replace(/\d/g, (count) => " ".repeat(Number(count)));
  return Object.fromEntries(
    SQUARES.map((square, at) => [square, letters[at]?.trim()]).filter(([, is]) => is),
  );
}

/**
 * @param {Board} board
 * @param {string} uci
 */
export function after(board, uci) {
  const [from, to] = endsOf(uci);
  const { [from]: letter = "", ...next } = board;
  const across = fileOf(to) - fileOf(from);
  next[to] = uci[4] ? coloured(uci[4], isWhite(letter)) : letter;
  if (/p/i.test(letter) && across && !board[to]) delete next[to.charAt(0) + from[1]];
  if (/k/i.test(letter) && Math.abs(across) === 2) {
    delete next[(across > 0 ? "h" : "a") + from[1]];
    next[(across > 0 ? "f" : "d") + from[1]] = coloured("r", isWhite(letter));
  }
  return next;
}

/** @type {(letter: string, from: string, to: string) => boolean} Whether it could capture there on an empty board. */
function aims(letter, from, to) {
  const up = rankOf(to) - rankOf(from);
  const [x, y] = [Math.abs(fileOf(to) - fileOf(from)), Math.abs(up)];
  const ways = {
    p: x === 1 && up === (isWhite(letter) ? 1 : -1),
    n: x * y === 2,
    b: x === y,
    r: x * y === 0,
    q: x === y || x * y === 0,
    k: Math.max(x, y) === 1,
  };
  return from !== to && Boolean(Reflect.get(ways, letter.toLowerCase()));
}

/** @type {(board: Board, from: string, to: string) => boolean} */
function attacks(board, from, to) {
  if (!aims(board[from] ?? "", from, to)) return false;
  const [x, y] = [fileOf(to) - fileOf(from), rankOf(to) - rankOf(from)];
  const steps = Math.abs(x * y) === 2 ? 1 : Math.max(Math.abs(x), Math.abs(y));
  for (let step = 1; step < steps; step++)
    if (board[FILES.charAt(fileOf(from) + step * Math.sign(x)) + (rankOf(from) + 1 + step * Math.sign(y))])
      return false;
  return true;
}

/** @type {(board: Board, white: boolean) => string | undefined} The king's square, if it is in check. */
export function checked(board, white) {
  const enemies = Object.keys(board).filter((square) => isWhite(board[square] ?? "") !== white);
  return squaresWith(board, coloured("k", white)).find((king) =>
    enemies.some((at) => attacks(board, at, king)),
  );
}

/**
 * Every move of one side that the other's next move might make legal.
 * @param {Board} board
 * @param {boolean} white
 * @param {string} rights To castle, as in a FEN.
 */
export function premoves(board, white, rights) {
  const [home, forward] = white ? [1, 1] : [8, -1];
  const castlings = [
    rights.includes(coloured("k", white)) ? `e${home}g${home}` : [],
    rights.includes(coloured("q", white)) ? `e${home}c${home}` : [],
  ];
  const own = Object.entries(board).filter(([, letter]) => isWhite(letter) === white);
  const others = own.flatMap(([from, letter]) => {
    const pawn = /p/i.test(letter);
    const strides = Number(from[1]) === home + forward ? [1, 2] : [1];
    const pushes = (/** @type {string} */ to) =>
      pawn && to[0] === from[0] && strides.includes((rankOf(to) - rankOf(from)) * forward);
    return SQUARES.filter((to) => aims(letter, from, to) || pushes(to)).flatMap((to) =>
      pawn && /[18]/.test(to) ? [..."qnrb"].map((kind) => from + to + kind) : from + to,
    );
  });
  return [...castlings.flat(), ...others];
}

/**
 * The moves that a text in English algebraic notation can mean.
 * @param {Board} board
 * @param {string[]} moves
 * @param {string} text
 */
export function meant(board, moves, text) {
  const bare = text.replace(/[-x:=+#!?\s]/g, "");
  const kindOf = (/** @type {string} */ uci) => board[uci.slice(0, 2)]?.toUpperCase();
  if (/^[o0]{2,3}$/i.test(bare))
    return moves.filter((uci) => kindOf(uci) === "K" && uci[0] === "e" && uci[2] === (bare[2] ? "c" : "g"));
  const [, kind, file, rank, to, becomes] =
    /^([KQRBN])?([a-h])?([1-8])?([a-h][1-8])([QRBNqrbn])?$/.exec(bare) ?? [];
  return moves.filter(
    (uci) =>
      uci.slice(2, 4) === to &&
      (kind
        ? kindOf(uci) === kind
        : (file && rank) || (kindOf(uci) === "P" && uci[0] === (file ?? uci[2]))) &&
      (!file || uci[0] === file) &&
      (!rank || uci[1] === rank) &&
      (!becomes || uci[4] === becomes.toLowerCase()),
  );
}

/**
 * The board after these moves, and the last of them.
 * @param {string[]} moves In standard algebraic notation.
 */
export function playedOut(moves) {
  let [board, last] = [boardOf(), ""];
  moves.forEach((san, ply) => {
    const white = ply % 2 === 0;
    const possible = meant(board, premoves(board, white, "KQkq"), san).filter((uci) => {
      const [from, to] = endsOf(uci);
      return /^[a-hO]/.test(san) || (attacks(board, from, to) && !checked(after(board, uci), white));
    });
    // Of two pawns on a file, the one in front has moved.
    const stride = (/** @type {string} */ uci) => Math.abs(Number(uci[3]) - Number(uci[1]));
    last = possible.sort((one, other) => stride(one) - stride(other))[0] ?? "";
    board = after(board, last);
  });
  return { board, last };
}
