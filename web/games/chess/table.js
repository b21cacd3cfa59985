/** @file What one viewer's board holds besides the server's position: a chosen piece, a move on its way, a premove. */

import { move } from "../../net/room.js";
import { state, update } from "../../state.js";
import { after, boardOf, endsOf, fileOf, isWhite, playedOut, premoves } from "./squares.js";

/** @typedef {{ fen: string, san: string[], white: number, last?: string, end?: string }} View */
/** @typedef {Scene.Position<View>} Position */

/** A page may show several boards, and this many are remembered. */
const KEPT = 8;

/** @type {Map<string, Table>} */
const tables = new Map();

/** @type {Map<string, number>} The viewer's seat in the rounds that have ended on this page, for their replays. */
const seats = new Map();

/**
 * The table for a position, brought up to date with it.
 * @param {Position} position
 */
export function tableOf(position) {
  const key = `${position.round} ${position.you}`;
  const table = tables.get(key) ?? new Table(position);
  tables.set(key, table);
  for (const old of [...tables.keys()].slice(0, -KEPT)) tables.delete(old);
  if (state.room?.result && state.room.you) seats.set(state.room.result, state.room.you);
  table.follow(position);
  return table;
}

export class Table {
  flipped = false;
  /** The square of the piece that is about to move. */
  chosen = "";
  /** The square that the Tab key leads to. */
  cursor = "";
  /** A pawn's move to the last rank, until the player has said what it becomes. */
  promoting = "";
  /** A move that is shown, though the server has yet to confirm it. */
  pending = "";
  premove = "";
  /** @type {{ from: string, over: string } | null} */
  drag = null;
  /** @type {import("./squares.js").Board} As it was last drawn, which is where pieces slide from. */
  drawn = {};
  /** @type {({ ply: number } & ReturnType<typeof playedOut>) | null} The earlier position on show. */
  past = null;

  /** @param {Position} position */
  constructor(position) {
    this.position = position;
  }

  /** @param {Position} position */
  follow(position) {
    const before = this.position.view;
    const { view, yourTurn, room } = (this.position = position);
    if (view.fen !== before.fen || view.end !== before.end) {
      [this.pending, this.past] = ["", null];
      // A premove was not meant for the position after a move has been taken back.
      if (view.end || view.san.length < before.san.length) this.letGo();
    }
    if (room?.paused) this.letGo();
    if (!this.owns(this.chosen)) [this.chosen, this.drag] = ["", null];
    if (this.promoting && !this.moves.some((uci) => uci.startsWith(this.promoting))) this.promoting = "";
    if (this.premove && yourTurn && !this.pending) {
      const wanted = this.premove;
      this.premove = "";
      if (this.moves.includes(wanted)) this.play(wanted);
    }
  }

  /** Whether the viewer has, or had, the white pieces. So has a spectator. */
  get white() {
    const { you, round, view } = this.position;
    return (you ?? seats.get(round) ?? view.white) === view.white;
  }

  get whiteBelow() {
    return this.white !== this.flipped;
  }

  /** The board on show, and the move that led to it. */
  get shown() {
    const board = boardOf(this.position.view.fen);
    if (this.pending && !this.past) return { board: after(board, this.pending), last: this.pending };
    return this.past ?? { board, last: this.position.view.last ?? "" };
  }

  get onTurn() {
    return Boolean(this.position.yourTurn && !this.pending);
  }

  get mayAct() {
    const { you, live, view, room } = this.position;
    return Boolean(
      you && live && !view.end && room?.status === "playing" && !room.paused && !state.hosted && !this.past,
    );
  }

  /** @returns {string[]} The legal moves or, on the other's turn, the premoves. */
  get moves() {
    const { scene, view } = this.position;
    if (!this.mayAct) return [];
    if (!this.onTurn) return premoves(this.shown.board, this.white, view.fen.split(" ")[2] ?? "");
    const cells = scene.parts.flatMap((part) => (part.part === "grid" ? part.rows.flat() : []));
    const choices = cells.flatMap((cell) => cell.choices ?? []);
    return choices.filter(({ allowed }) => allowed).map(({ action }) => String(action.uci));
  }

  /** @returns {Map<string, string>} The chosen piece's moves, by the square that asks for each. */
  get targets() {
    const { chosen } = this;
    const targets = new Map();
    if (!chosen) return targets;
    const king = /k/i.test(this.shown.board[chosen] ?? "");
    for (const [from, to] of this.moves.map(endsOf).filter(([from]) => from === chosen)) {
      targets.set(to, from + to);
      const across = fileOf(to) - fileOf(from);
      if (king && Math.abs(across) === 2) targets.set((across > 0 ? "h" : "a") + to[1], from + to);
    }
    return targets;
  }

  /** @param {string} square */
  owns(square) {
    const letter = this.shown.board[square];
    return this.mayAct && letter !== undefined && isWhite(letter) === this.white;
  }

  letGo() {
    [this.chosen, this.promoting, this.premove, this.drag] = ["", "", "", null];
  }

  /**
   * A tap or a key on a square: it moves the chosen piece there, or chooses the piece on it, or lets go.
   * @param {string} square
   */
  touch(square) {
    // A tap on one's own piece chooses it, though a premove might go there to take back.
    const rechoose = !this.onTurn && this.owns(square) && this.targets.get(square)?.endsWith(square);
    const wanted = !rechoose && this.targets.get(square);
    this.letGo();
    this.past = null;
    if (wanted) this.play(wanted);
    else if (this.owns(square)) this.chosen = square;
  }

  /** @param {string} uci Without a piece's letter, a promotion is asked about first. */
  async play(uci) {
    this.letGo();
    if (!this.moves.includes(uci)) this.promoting = uci;
    else if (!this.onTurn) this.premove = uci;
    else {
      this.pending = uci;
      if (await move({ kind: "move", uci }, this.position)) return;
      this.pending = "";
      this.letGo();
      update();
    }
  }

  /** @param {number} ply How many moves had been made. */
  lookAt(ply) {
    const { san } = this.position.view;
    this.letGo();
    this.past =
      ply < san.length ? { ply: Math.max(0, ply), ...playedOut(san.slice(0, Math.max(0, ply))) } : null;
  }
}
