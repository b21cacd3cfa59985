//! Where a bot drops its stone.

use std::cmp::Reverse;

use parlor_protocol::Level;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::board::{self, Board, Cells};
use super::book;
use super::solver::{Goal, Solver};
use crate::Judgement;

/// How often the medium bot plays like the easy one.
const SLIPS: f64 = 0.15;
/// The hard bot takes the quickest win, and puts off a loss, as far as this many of the winner's moves.
const HORIZON: u32 = 4;
/// How many positions the hard bot may visit in an opening that its book does not have.
const OPENING_BUDGET: u64 = 3_000_000;
/// And after the opening, where it is only there to bound the work.
const LATER_BUDGET: u64 = 100_000_000;
/// What each question of a review adds to its budget.
const REVIEW_SHARE: u64 = 1_500_000;

/// The column, from 0.
pub(super) fn column(level: Level, board: Board, rng: &mut impl Rng) -> Option<u8> {
    let cell = match level {
        _ if board.winning_moves() != 0 => any(board.winning_moves(), rng),
        Level::Easy => any(board.moves(), rng),
        Level::Medium if rng.random_bool(SLIPS) => any(board.moves(), rng),
        Level::Medium => medium(board, rng),
        _ => hard(board, rng),
    };
    // If the other player wins whatever happens, it still blocks one of the lines.
    let cell = cell.or_else(|| any(board.moves() & board.threats(), rng)).or_else(|| any(board.moves(), rng));
    cell.map(board::column_of)
}

fn any(cells: Cells, rng: &mut impl Rng) -> Option<Cells> {
    board::each(cells).choose(rng)
}

/// Whether a safe move forces a win with at most so many further moves of the same player.
fn wins_within(board: Board, cell: Cells, further: u32) -> bool {
    let board = board.after(cell);
    let loses = |reply| further > 1 && can_win_within(board.after(reply), further - 1);
    board.free() != 0 && board::each(board.safe_moves()).all(loses)
}

fn can_win_within(board: Board, further: u32) -> bool {
    board::each(board.safe_moves()).any(|cell| wins_within(board, cell, further))
}

/// Sets a trap that wins on its next move, steps around such a trap, and otherwise likes the middle.
fn medium(board: Board, rng: &mut impl Rng) -> Option<Cells> {
    let safe: Vec<Cells> = board::each(board.safe_moves()).collect();
    let traps = safe.iter().copied().filter(|&cell| wins_within(board, cell, 1));
    let sound: Vec<Cells> =
        safe.iter().copied().filter(|&cell| !can_win_within(board.after(cell), 1)).collect();
    let choices = if sound.is_empty() { &safe } else { &sound };
    let weight = |&cell: &Cells| 4 - u32::from(board::column_of(cell).abs_diff(3));
    traps.choose(rng).or_else(|| choices.choose_weighted(rng, weight).ok().copied())
}

fn hard(board: Board, rng: &mut impl Rng) -> Option<Cells> {
    let safe = board.safe_moves();
    let quickest_win = || {
        let wins = |further| board::each(safe).find(|&cell| wins_within(board, cell, further));
        (1..HORIZON).find_map(wins)
    };
    if safe.count_ones() <= 1 {
        return any(safe, rng);
    } else if let Some(cell) = any(book::moves(board), rng).or_else(quickest_win) {
        return Some(cell);
    }
    // Chance decides between the left and the right of two moves that look alike, so that rounds differ.
    let mut cells: Vec<Cells> = board::each(safe).collect();
    cells.shuffle(rng);
    cells.sort_by_cached_key(|&cell| {
        let after = board.after(cell);
        let lasts = (1..HORIZON).take_while(|&further| !can_win_within(after, further)).count();
        (Reverse(lasts), Reverse(after.threats().count_ones()), board::column_of(cell).abs_diff(3))
    });
    solve(board, &cells).or(cells.first().copied())
}

/// The first of the moves that wins, or else the first that draws. Where the budget leaves that open, it is
/// the first that may still do so.
fn solve(board: Board, cells: &[Cells]) -> Option<Cells> {
    let mut solver = Solver::new()?;
    // In an opening no one move may use up the whole budget, so each search adds its share.
    let share = OPENING_BUDGET / (2 * cells.len() as u64);
    solver.budget = if board.stones() < book::STONES { 0 } else { LATER_BUDGET };
    let mut reaches = |cell, goal| {
        solver.budget += share;
        solver.move_reaches(board, cell, goal)
    };
    let mut may_win = Vec::new();
    for &cell in cells {
        match reaches(cell, Goal::Win) {
            Some(true) => return Some(cell),
            Some(false) => {}
            None => may_win.push(cell),
        }
    }
    let mut may_draw = None;
    for &cell in may_win.iter().chain(cells.iter().filter(|cell| !may_win.contains(cell))) {
        match reaches(cell, Goal::Draw) {
            Some(true) => return Some(cell),
            Some(false) => {}
            None => may_draw = may_draw.or(Some(cell)),
        }
    }
    may_draw
}

/// The best of these moves. One that the budget leaves open is estimated as a draw.
pub(super) fn judge(board: Board, cells: Cells) -> Option<Judgement<Cells>> {
    if let Some(best) = board::each(cells & board.winning_moves()).next() {
        return Some(Judgement { best, value: 1.0, is_exact: true });
    }
    let (mut solver, mut judged) = (Solver::new()?, Vec::new());
    for best in board::each(cells) {
        let mut reaches = |goal| {
            solver.budget += REVIEW_SHARE;
            reaches_by_book(&mut solver, board, best, goal)
        };
        let draws = if best & board.safe_moves() == 0 { Some(false) } else { reaches(Goal::Draw) };
        if draws == Some(true) && reaches(Goal::Win) == Some(true) {
            return Some(Judgement { best, value: 1.0, is_exact: true });
        }
        judged.push(Judgement {
            best,
            value: if draws == Some(false) { 0.0 } else { 0.5 },
            is_exact: draws.is_some(),
        });
    }
    judged.into_iter().min_by_key(|it| (it.value == 0.0, !it.is_exact))
}

/// The book's moves are perfect, so following it keeps the value and spares the search of an opening.
fn reaches_by_book(solver: &mut Solver, board: Board, cell: Cells, goal: Goal) -> Option<bool> {
    let next = board.after(cell);
    let safe = next.safe_moves();
    match board::each(if safe.count_ones() == 1 { safe } else { safe & book::moves(next) }).next() {
        Some(reply) => Some(!reaches_by_book(solver, next, reply, goal.opposite())?),
        None => solver.move_reaches(board, cell, goal),
    }
}
