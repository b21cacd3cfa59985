//! The rules of coins: take one to three from the pile, and whoever takes the last one wins.

mod bot;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::time::Duration;

use parlor_protocol::coins::{Setup, Take, View};
use parlor_protocol::{Action, ErrorCode, Level, Refusal, Seat};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::Words;
use super::rules::{self, Circle, Outcome, Rules};

const MIN_PILE: u8 = 10;
const MAX_PILE: u8 = 30;
const MAX_TAKE: u8 = 3;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Options {
    min_pile: u8,
    max_pile: u8,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Deal {
    pile: u8,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Move {
    Take(u8),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Coins {
    circle: Circle,
    pile: u8,
    last: Option<Take>,
}

impl Coins {
    fn max_take(&self) -> u8 {
        self.pile.min(MAX_TAKE)
    }
}

impl Rules for Coins {
    const SEATS: RangeInclusive<u8> = 2..=2;
    const DEFAULT_SEATS: u8 = 2;

    type Setup = Setup;
    type View = View;
    type Options = Options;
    type Deal = Deal;
    type Move = Move;

    fn options(setup: &Setup) -> Result<Options, Refusal> {
        let min_pile = rules::option("min_pile", setup.min_pile, MIN_PILE, MIN_PILE..=MAX_PILE)?;
        let max_pile = rules::option("max_pile", setup.max_pile, MAX_PILE, min_pile..=MAX_PILE)?;
        Ok(Options { min_pile, max_pile })
    }

    fn setup(options: &Options) -> Setup {
        let mut setup = Setup::default();
        setup.min_pile = Some(options.min_pile.into());
        setup.max_pile = Some(options.max_pile.into());
        setup
    }

    fn deal(options: &Options, _: Circle, _: &Words, rng: &mut impl Rng) -> Deal {
        Deal { pile: rng.random_range(options.min_pile..=options.max_pile) }
    }

    fn begin(&Deal { pile }: &Deal, circle: Circle) -> Option<Self> {
        (MIN_PILE..=MAX_PILE).contains(&pile).then_some(Self { circle, pile, last: None })
    }

    fn to_move(&self) -> Option<Seat> {
        (self.pile > 0).then(|| self.last.map_or(self.circle.opener(), |last| self.circle.after(last.seat)))
    }

    fn parse(&self, action: &Action) -> Result<Move, Refusal> {
        match *action {
            Action::Take { count } => Ok(Move::Take(u8::try_from(count.max(0)).unwrap_or(u8::MAX))),
            _ => Err(rules::wrong_action("take coins")),
        }
    }

    fn allow(&self, _: Seat, &Move::Take(count): &Move) -> Result<(), Refusal> {
        let max = self.max_take();
        if count == 0 {
            Err(Refusal::new(ErrorCode::TakeTooFew, "You must take at least 1 coin.")
                .with(|details| details.min = Some(1)))
        } else if count > max {
            let coins = if max == 1 { "coin" } else { "coins" };
            Err(Refusal::new(ErrorCode::TakeTooMany, format!("You may take at most {max} {coins}."))
                .with(|details| details.max = Some(max.into())))
        } else {
            Ok(())
        }
    }

    fn apply(&mut self, seat: Seat, &Move::Take(count): &Move, _: Duration) {
        self.pile -= count;
        self.last = Some(Take { seat, count });
    }

    fn view(&self, _: Option<Seat>) -> View {
        let mut view = View::default();
        view.pile = self.pile;
        view.max_take = self.max_take();
        view.last = self.last;
        view
    }

    fn outcome(&self) -> Outcome {
        Outcome::new(self.circle, 0, |seat| self.last.is_some_and(|last| last.seat == seat))
    }

    fn bot(level: Level, _: Seat, view: &View, _: &Words, rng: &mut impl Rng) -> Option<Action> {
        (view.pile > 0).then(|| Action::Take { count: bot::take(level, view.pile, rng).into() })
    }
}
