//! The three levels of bots, which differ in how many positions they look at and in how much chance sways them.

mod evaluation;
mod search;

use cozy_chess::{Board, Move};
use parlor_protocol::Level;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use self::search::Effort;
use super::position::{self, Position};
use crate::Judgement;

/// So many moves are an opening, in which the hard bot lets chance choose among moves that are about as good.
const OPENING: u16 = 8;

pub fn choose(level: Level, position: &Position, rng: &mut dyn Rng) -> Option<Move> {
    let board = &position.board;
    // With the most that chance adds to the worth of a move, in hundredths of a pawn.
    let (effort, whim) = match level {
        Level::Easy | Level::Medium if is_mopping_up(board) => (Effort::Positions(8_000), 0),
        Level::Easy => (Effort::Glance, 150),
        Level::Medium => (Effort::Positions(1_500), 70),
        _ => (Effort::Positions(100_000), if board.fullmove_number() <= OPENING { 20 } else { 0 }),
    };
    let mut moves: Vec<_> =
        position::moves(board).into_iter().map(|it| (it, rng.random_range(0..=whim))).collect();
    moves.shuffle(rng);
    match moves[..] {
        [(only, _)] => Some(only),
        _ => search::best(position, moves, effort).map(|(made, _)| made),
    }
}

/// Only a forced mate is exact. Being about two pawns behind comes out as lost.
pub fn judge(position: &Position, moves: impl Iterator<Item = Move>) -> Option<Judgement<Move>> {
    let moves: Vec<_> = moves.map(|made| (made, 0)).collect();
    // A long round is mostly long because it went on when it was hopeless, and a short look shows that.
    let hopeless =
        search::best(position, moves.clone(), Effort::Positions(5_000)).filter(|found| found.1 < -800);
    let (best, score) = hopeless.or_else(|| search::best(position, moves, Effort::Positions(80_000)))?;
    let value = 1.0 / (1.0 + (f64::from(-score) / 300.0).exp());
    Some(Judgement { best, value, is_exact: score.abs() > search::SOME_MATE })
}

/// Even a weak bot should not keep a beaten child waiting for fifty moves.
fn is_mopping_up(board: &Board) -> bool {
    evaluation::officers(board, !board.side_to_move()) == 0 && evaluation::worth(board) > 400
}
