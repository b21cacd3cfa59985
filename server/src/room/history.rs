//! Looks back over a round: the moves that stand, and the positions that they led to.

use std::time::Duration;

use parlor_games::{Game, Viewer};
use parlor_protocol::{Action, Lapse, Object, RecentMove, Seat};

use super::log::Event;
use super::round::Round;

/// A move that stands.
pub struct Made<'a> {
    pub seat: Seat,
    pub action: &'a Action,
    pub stand_in: Option<Lapse>,
    pub(super) turn: u32,
}

impl Round {
    /// Oldest first.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Made<'_>> {
        self.course.moves.iter().filter_map(|&(index, turn)| match self.log().events.get(index)? {
            &Event::Move { seat, ref action, stand_in, .. } => Some(Made { seat, action, stand_in, turn }),
            _ => None,
        })
    }

    /// The newest move and those `since` a turn, oldest first, in a room that is at `turn`. The moves of a turn that
    /// others have yet to answer are their makers' secret.
    pub fn known_moves(&self, turn: i64, since: i64, most: usize, viewer: Viewer) -> Vec<RecentMove> {
        let turn_of = |made: &Made| turn.saturating_sub((self.course.turns - made.turn).into());
        let known =
            self.moves().rev().filter(|made| made.turn < self.course.turns || Some(made.seat) == viewer.seat);
        let wanted =
            known.take(most).enumerate().take_while(|(age, made)| *age == 0 || turn_of(made) >= since);
        let shown = wanted.map(|(_, made)| {
            let action = self.game().describe(made.action, viewer);
            RecentMove { turn: turn_of(&made), seat: made.seat, stand_in: made.stand_in, action }
        });
        let mut moves: Vec<_> = shown.collect();
        moves.reverse();
        moves
    }

    /// The game before each move that stands, and after the last. Each has had the work that was due.
    pub fn positions(&self) -> Vec<Game> {
        let mut positions = Vec::new();
        let last = self.play_again(|game, event| {
            positions.extend(matches!(event, Event::Move { .. }).then_some(game));
        });
        positions.extend(last);
        positions
    }

    /// For each work that has been done: the game that needed it, and what it gave.
    pub fn works(&self) -> Vec<(Game, &Object)> {
        let mut works = Vec::new();
        self.play_again(|game, event| {
            if let Event::Work { result, .. } = event {
                works.push((game, result));
            }
        });
        works
    }

    /// Shows each work and each move that stands with the game before it, and gives the game after them all.
    pub(super) fn play_again<'a>(&'a self, mut visit: impl FnMut(Game, &'a Event)) -> Option<Game> {
        let mut game = Game::begin(&self.log().deal)?;
        let stands = |index| self.course.moves.binary_search_by_key(&index, |&(own, _)| own).is_ok();
        for (index, event) in self.log().events.iter().enumerate() {
            let after = match event {
                Event::Move { seat, action, at, .. } if stands(index) => {
                    game.after(*seat, action, Duration::from_millis(*at)).ok()?.0
                }
                Event::Work { result, at } => game.after_work(result, Duration::from_millis(*at))?,
                _ => continue,
            };
            visit(std::mem::replace(&mut game, after), event);
        }
        Some(game)
    }
}
