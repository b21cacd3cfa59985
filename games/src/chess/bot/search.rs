//! Finds the best move by alpha-beta search, which goes deeper and deeper until it has seen enough positions.

use std::cmp::Reverse;

use cozy_chess::{Board, Move, Piece, get_pawn_attacks};

use super::evaluation::{VALUES, officers, worth};
use crate::chess::position::{self, Position, has_move, is_check, is_dead, victim};

/// Less one for each move on the way, so that a near mate is better than a far one.
const MATE: i32 = 30_000;
/// Any score beyond this is a forced mate.
pub const SOME_MATE: i32 = MATE - 1000;
const MAX_PLY: usize = 64;
const TABLE_SIZE: u64 = 1 << 15;

#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// It sees what a move takes and whether it mates, but no reply.
    Glance,
    /// A count and not a time, so that a bot plays alike on every machine.
    Positions(u32),
}

/// What an earlier visit has found: the true score lies from `least` to `most`.
#[derive(Clone, Copy, Default)]
struct Known {
    key: u64,
    best: Option<Move>,
    depth: i8,
    least: i16,
    most: i16,
}

struct Search {
    /// How many more positions it may visit.
    budget: u32,
    table: Vec<Known>,
    /// The keys of the positions before this one. Those from `root` on are the search's own.
    path: Vec<u64>,
    root: usize,
    /// The last quiet move at each ply that refuted the move before, and how often each has done so anywhere.
    killers: [Option<Move>; MAX_PLY],
    merits: [[i32; 64]; 64],
}

/// The best of these moves and its score. Each comes with a bonus, which counts unless there is a mate.
pub fn best(position: &Position, mut moves: Vec<(Move, i32)>, effort: Effort) -> Option<(Move, i32)> {
    let board = &position.board;
    let Effort::Positions(budget) = effort else {
        let scored = moves.into_iter().map(|(made, bonus)| (made, bonus + glance(&after(board, made))));
        return scored.max_by_key(|&(_, score)| score);
    };
    let mut search = Search {
        budget,
        table: vec![Known::default(); TABLE_SIZE.min(budget.into()) as usize + 1],
        path: [&position.earlier[..], &[position::key(board)]].concat(),
        root: position.earlier.len(),
        killers: [None; MAX_PLY],
        merits: [[0; 64]; 64],
    };
    moves.sort_by_cached_key(|&(made, _)| Reverse(glance(&after(board, made))));
    let mut found = (moves.first()?.0, worth(board));
    for depth in 1..MAX_PLY as i32 / 2 {
        let mut alpha = -MATE;
        for index in 0..moves.len() {
            let (made, bonus) = moves[index];
            let floor = if alpha.abs() < SOME_MATE { alpha - bonus } else { alpha };
            let Some(score) = search.reply(&after(board, made), depth - 1, 0, (floor, MATE), index > 0)
            else {
                return Some(found);
            };
            if score > floor {
                alpha = if score.abs() < SOME_MATE { score + bonus } else { score };
                found = (made, alpha);
                moves[..=index].rotate_right(1);
            }
        }
        if MATE - alpha.abs() <= depth {
            break;
        }
    }
    Some(found)
}

fn after(board: &Board, made: Move) -> Board {
    let mut board = board.clone();
    board.play_unchecked(made);
    board
}

/// For the side that has just moved.
fn glance(board: &Board) -> i32 {
    if has_move(board) { -worth(board) } else { MATE * i32::from(is_check(board)) }
}

/// Every method gives `None` when the budget has run out.
impl Search {
    /// The score for the side that has just moved. A move that is `doubted` first has to show, in a search that is
    /// narrow and so much less deep, that it beats `alpha`.
    fn reply(
        &mut self,
        board: &Board,
        depth: i32,
        less: i32,
        (alpha, beta): (i32, i32),
        doubted: bool,
    ) -> Option<i32> {
        if doubted && (less > 0 || beta - alpha > 1) {
            let score = -self.score(board, depth - less, -alpha - 1, -alpha)?;
            if score <= alpha {
                return Some(score);
            }
        }
        Some(-self.score(board, depth, -beta, -alpha)?)
    }

    /// A repetition within the search is as good as a draw, since whoever wants it can repeat again.
    fn is_draw(&self, board: &Board, key: u64) -> bool {
        let recent = self.path.iter().enumerate().rev().take(board.halfmove_clock().into());
        let repeats = recent.filter(|&(_, &other)| other == key).map(|(at, _)| 1 + u8::from(at >= self.root));
        repeats.take(2).sum::<u8>() >= 2 || board.halfmove_clock() >= 100 && has_move(board) || is_dead(board)
    }

    fn score(&mut self, board: &Board, depth: i32, mut alpha: i32, beta: i32) -> Option<i32> {
        let (key, ply, is_check) = (position::key(board), self.path.len() - self.root, is_check(board));
        let depth = depth.max(0) + i32::from(is_check);
        if self.is_draw(board, key) {
            self.budget = self.budget.checked_sub(1)?;
            return Some(0);
        } else if depth == 0 || ply >= MAX_PLY {
            return self.settle(board, ply as i32, alpha, beta);
        }
        self.budget = self.budget.checked_sub(1)?;
        let (slot, is_narrow) = ((key % self.table.len() as u64) as usize, beta - alpha == 1);
        let known = Some(self.table[slot]).filter(|known| known.key == key);
        if let Some(known) = known.filter(|known| is_narrow && i32::from(known.depth) >= depth) {
            let [least, most] = [known.least, known.most].map(|it| shift_mate(it.into(), -(ply as i32)));
            if least >= beta || most <= alpha {
                return Some(if least >= beta { least } else { most });
            }
        }
        if is_narrow && beta.abs() < SOME_MATE && self.is_far_ahead(board, depth, beta)? {
            return Some(beta);
        }
        let mut moves = position::moves(board);
        if moves.is_empty() {
            return Some(if is_check { ply as i32 - MATE } else { 0 });
        }
        moves.sort_by_cached_key(|&made| match gain(board, made) {
            _ if known.is_some_and(|known| known.best == Some(made)) => i32::MIN,
            0 if self.killers[ply] == Some(made) => -(1 << 24),
            0 => -self.merits[made.from as usize][made.to as usize],
            gain => -(1 << 25) - 16 * gain + mover_value(board, made) / 10,
        });
        let (mut best, mut top, floor) = (None, -MATE, alpha);
        self.path.push(key);
        for (index, made) in moves.into_iter().enumerate() {
            let (next, is_quiet) = (after(board, made), gain(board, made) == 0);
            let is_late = index >= 3 && depth >= 3 && is_quiet && !is_check && next.checkers().is_empty();
            let less = i32::from(is_late) * (1 + i32::from(index >= 10));
            let score = self.reply(&next, depth - 1, less, (alpha, beta), index > 0)?;
            top = top.max(score);
            if score > alpha {
                (alpha, best) = (score, Some(made));
            }
            if score >= beta {
                if is_quiet {
                    self.killers[ply] = best;
                    self.merits[made.from as usize][made.to as usize] += depth * depth;
                }
                break;
            }
        }
        self.path.pop();
        let stored = shift_mate(top, ply as i32) as i16;
        let (least, most) =
            (if top > floor { stored } else { i16::MIN }, if top < beta { stored } else { i16::MAX });
        self.table[slot] =
            Known { key, best: best.or(known.and_then(|it| it.best)), depth: depth as i8, least, most };
        Some(top)
    }

    /// Whether the mover would reach `beta` even without moving. That says nothing where having to move can hurt.
    fn is_far_ahead(&mut self, board: &Board, depth: i32, beta: i32) -> Option<bool> {
        let has_officers =
            officers(board, board.side_to_move()) > 0 && officers(board, !board.side_to_move()) > 0;
        let Some(mut passed) = board.null_move().filter(|_| has_officers) else { return Some(false) };
        let lead = worth(board) - beta;
        if lead < 0 || depth <= 2 {
            return Some(lead >= 130 * depth);
        }
        // No position before a pass counts as repeated after it.
        passed.set_halfmove_clock(0);
        self.path.push(board.hash());
        let score = -self.score(&passed, depth - 3, -beta, 1 - beta)?;
        self.path.pop();
        Some(score >= beta)
    }

    /// Plays out the captures, so that no position is valued in the middle of an exchange.
    fn settle(&mut self, board: &Board, ply: i32, mut alpha: i32, beta: i32) -> Option<i32> {
        self.budget = self.budget.checked_sub(1)?;
        let is_check = is_check(board) && ply < 2 * MAX_PLY as i32;
        let standing = if is_check { ply - MATE } else { worth(board) };
        if standing >= beta {
            return Some(standing);
        }
        let mut moves = position::moves(board);
        if moves.is_empty() {
            return Some(if is_check { standing } else { 0 });
        }
        let (mover, mut top) = (board.side_to_move(), standing);
        let pawns = board.colored_pieces(!mover, Piece::Pawn);
        moves.retain(|&made| {
            let gain = gain(board, made);
            let loses = || {
                mover_value(board, made) > gain + 50 && !get_pawn_attacks(made.to, mover).is_disjoint(pawns)
            };
            is_check || gain > 0 && standing + gain + 200 > alpha && !loses()
        });
        moves.sort_by_key(|&made| mover_value(board, made) / 10 - 16 * gain(board, made));
        for made in moves {
            alpha = alpha.max(top);
            top = top.max(-self.settle(&after(board, made), ply + 1, -beta, -alpha)?);
            if top >= beta {
                break;
            }
        }
        Some(top)
    }
}

/// The material that a move wins at once.
fn gain(board: &Board, made: Move) -> i32 {
    let queened = made.promotion.filter(|&piece| piece == Piece::Queen);
    [victim(board, made), queened].into_iter().flatten().map(|piece| VALUES[piece as usize]).sum()
}

fn mover_value(board: &Board, made: Move) -> i32 {
    board.piece_on(made.from).map_or(0, |piece| VALUES[piece as usize])
}

/// The table counts the way to a mate from its own position, and the search from its root.
fn shift_mate(score: i32, plies: i32) -> i32 {
    if score.abs() > SOME_MATE { score + score.signum() * plies } else { score }
}
