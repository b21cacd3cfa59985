//! Parlor's games: their rules, views, scenes and bots. They are pure, so time and chance come in as arguments.
//!
//! A room keeps its [`Options`], draws a [`Deal`] from them for each round, and begins a [`Game`] from that. None of
//! these knows any game. A new game is a folder that implements [`Rules`], and a line below.

pub mod answer;
mod engine;
pub mod script;
pub mod words;

pub use engine::*;

/// Those of [`GAMES`], and the one that plays whichever script its setup names.
pub fn all_games() -> impl Iterator<Item = &'static dyn AnyRules> + Clone {
    GAMES.iter().copied().chain([&Erased::<script::Script>::NEW as _])
}

macro_rules! games {
    ($($folder:ident::$rules:ident,)+) => {
        $(pub mod $folder;)+

        /// In the order in which clients offer them.
        pub static GAMES: &[&dyn AnyRules] = &[$(&Erased::<$folder::$rules>::NEW),+];
    };
}

games! {
    coins::Coins,
    hangman::Hangman,
    tricks::Tricks,
    four_in_a_row::FourInARow,
    reversi::Reversi,
    chess::Chess,
    quiz::Quiz,
}
