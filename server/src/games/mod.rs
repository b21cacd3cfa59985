//! The games: rules, views and bots. They are pure, so time and chance come in as arguments.
//!
//! A room keeps its [`Options`], draws a [`Deal`] from them for each round, begins a [`Game`] from that,
//! and applies [`Move`]s to it. Options, deals and moves are what the journal stores.
//!
//! A new game is a module that implements [`rules::Rules`], and a line in `register!` below.

pub mod bench;
mod coins;
mod hangman;
#[cfg(test)]
mod properties;
mod registry;
mod rules;
#[cfg(test)]
mod script;
mod tricks;
mod words;

pub use rules::Outcome;
pub use words::{Words, WordsError};

registry::register! {
    Coins => coins::Coins,
    Hangman => hangman::Hangman,
    Tricks => tricks::Tricks,
}
