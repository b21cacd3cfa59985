//! What every game provides, and the few notions that all games share.

use std::ops::RangeInclusive;
use std::time::Duration;

use parlor_protocol::{Action, ErrorCode, Level, Refusal, Seat};
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::Words;

/// One game. `Self` is the state of a round, secrets included; only its `View` is ever sent.
pub(super) trait Rules: Sized {
    const SEATS: RangeInclusive<u8>;
    const DEFAULT_SEATS: u8;

    /// The wire form of the options.
    type Setup;
    /// The wire form of the state.
    type View;
    /// A checked setup. Stored, so its JSON must never change.
    type Options;
    /// What a round begins from, with what chance chose. Stored.
    type Deal;
    /// Stored without the name of its game, so its JSON must differ from every other game's moves.
    type Move;

    fn options(setup: &Self::Setup) -> Result<Self::Options, Refusal>;

    /// With every option filled in.
    fn setup(options: &Self::Options) -> Self::Setup;

    fn deal(options: &Self::Options, circle: Circle, words: &Words, rng: &mut impl Rng) -> Self::Deal;

    /// `None` if `deal` could not have made this. The circle is known to suit the game.
    fn begin(deal: &Self::Deal, circle: Circle) -> Option<Self>;

    /// `None` once the round is finished.
    fn to_move(&self) -> Option<Seat>;

    /// The move that an action means, whether or not it is legal.
    fn parse(&self, action: &Action) -> Result<Self::Move, Refusal>;

    /// Whether `seat`, whose turn it is, may make this move.
    fn allow(&self, seat: Seat, made: &Self::Move) -> Result<(), Refusal>;

    /// Makes a move that `allow` has passed, `at` this long after the round began.
    fn apply(&mut self, seat: Seat, made: &Self::Move, at: Duration);

    /// What a seat may see, or a spectator for `None`.
    fn view(&self, viewer: Option<Seat>) -> Self::View;

    /// Asked only of a finished round.
    fn outcome(&self) -> Outcome;

    /// A bot is given nothing but its seat's view, so it cannot cheat.
    fn bot(level: Level, seat: Seat, view: &Self::View, words: &Words, rng: &mut impl Rng) -> Option<Action>;
}

/// How many play a round, and who opens it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Circle {
    pub seats: u8,
    opener: u8,
}

impl Circle {
    pub fn new(seats: u8, opener: Seat) -> Self {
        Self { seats, opener: opener.0 }
    }

    pub fn suits<G: Rules>(self) -> bool {
        G::SEATS.contains(&self.seats) && (1..=self.seats).contains(&self.opener)
    }

    pub fn opener(self) -> Seat {
        Seat(self.opener)
    }

    pub fn after(self, seat: Seat) -> Seat {
        if seat.0 < self.seats { Seat(seat.0 + 1) } else { Seat(1) }
    }

    pub fn all(self) -> impl Iterator<Item = Seat> {
        (1..=self.seats).map(Seat)
    }
}

/// How a round ended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Outcome {
    /// Ascending.
    pub winners: Vec<Seat>,
    /// What each seat adds to its points on the leaderboard.
    pub points: Vec<u32>,
}

impl Outcome {
    /// Each seat that has `won` gets `points`.
    pub(super) fn new(circle: Circle, points: u32, won: impl Fn(Seat) -> bool) -> Self {
        Self {
            winners: circle.all().filter(|&seat| won(seat)).collect(),
            points: circle.all().map(|seat| if won(seat) { points } else { 0 }).collect(),
        }
    }
}

/// The value of a numeric option, or its default.
pub(super) fn option(
    field: &str,
    given: Option<i32>,
    default: u8,
    range: RangeInclusive<u8>,
) -> Result<u8, Refusal> {
    given.map_or(Ok(default), |given| crate::range::within(field, given, range))
}

/// Refuses an action of another game, or of another phase of this one.
pub(super) fn wrong_action(expected: &str) -> Refusal {
    Refusal::new(ErrorCode::WrongAction, format!("That action does not fit now: {expected}."))
}

/// The seat to move, if there is one.
pub(super) fn mover(game: &impl Rules) -> Result<Seat, Refusal> {
    game.to_move().ok_or_else(|| Refusal::new(ErrorCode::WrongStatus, "The round is finished."))
}
