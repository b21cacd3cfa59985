//! Finds the move that lost a round of two seats, by asking the game's hard bot about each position from the end.

use parlor_protocol::{Action, Seat};

use super::Game;

/// A position that is worth less is lost, and one that lacks less is won.
const LOST: f64 = 0.35;
/// It looks no further back than so many of the loser's moves, which bounds its work.
const MOST_MOVES: usize = 150;

/// What the hard bot thinks of some moves.
pub struct Judgement<A> {
    pub best: A,
    /// Of that move, for the seat that makes it: from 0 for a loss, over a half for a draw, to 1 for a win.
    pub value: f64,
    /// Otherwise it is an estimate.
    pub is_exact: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Finding {
    /// The loser's move with this index lost the round, and `better` would not have.
    Mistake {
        turn: usize,
        better: Action,
        certain: bool,
    },
    LostFromStart,
    /// The round was given up before it was lost, or was lost too long before its end.
    Nothing,
}

/// `positions` are the one before each of the `moves`, and the one after the last. The game has no secrets.
pub fn review(positions: &[Game], moves: &[(Seat, &Action)], loser: Seat) -> Finding {
    let mut certain = true;
    if let Some((last, seat)) = positions.last().and_then(|last| Some((last, last.waiting_for().first()?))) {
        match last.state.judge(seat, None) {
            Some(it) if LOST > if seat == loser { it.value } else { 1.0 - it.value } => certain = it.is_exact,
            _ => return Finding::Nothing,
        }
    }
    let turns = positions.iter().zip(moves).enumerate().filter(|(_, (_, (seat, _)))| *seat == loser);
    let mut turns = turns.rev();
    for (turn, (before, (_, played))) in turns.by_ref().take(MOST_MOVES) {
        // What was played is known to lose, by all that came after it.
        let Some(other) = before.state.judge(loser, Some(played)) else { continue };
        certain &= other.is_exact;
        if other.value >= LOST {
            return Finding::Mistake { turn, better: other.best, certain };
        }
    }
    if turns.next().is_none() { Finding::LostFromStart } else { Finding::Nothing }
}

#[cfg(test)]
mod tests;
