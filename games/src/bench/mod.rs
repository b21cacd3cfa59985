//! `parlor-server bench-bots`: plays the bots against each other and prints how they did.
//! This is the one module here that prints and looks at a clock.
//!
//! A game joins with a file of its own and a line in `GAMES`.

mod coins;
mod four_in_a_row;
mod hangman;
mod rounds;
mod tricks;

use parlor_protocol::Kind;

pub use self::hangman::is_held_out;
use self::rounds::Bench;
pub use self::rounds::{Args, Error, ReadWords};

type Measure = fn(&mut Bench) -> Result<(), Error>;

const GAMES: &[(Kind, Measure)] = &[
    (Kind::Coins, coins::measure),
    (Kind::Hangman, hangman::measure),
    (Kind::Tricks, tricks::measure),
    (Kind::FourInARow, four_in_a_row::measure),
];

pub fn run(args: &Args, read_words: ReadWords) -> Result<(), Error> {
    let mut chosen =
        GAMES.iter().filter(|(kind, _)| args.game.as_ref().is_none_or(|game| game == kind.as_str()));
    chosen.try_for_each(|(_, measure)| measure(&mut Bench::new(args, read_words)))
}

#[test]
fn every_game_is_measured() {
    assert_eq!(GAMES.iter().map(|&(kind, _)| kind).collect::<Vec<_>>(), crate::KINDS);
}
