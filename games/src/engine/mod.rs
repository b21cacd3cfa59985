//! What all games share. Nothing here names a game.

pub mod bench;
mod bot;
mod deal;
mod erased;
mod game;
mod material;
pub mod options;
mod outcome;
mod review;
mod rules;
pub mod scene;
mod search;
mod seats;
#[cfg(test)]
pub(crate) mod tests;
mod turn_order;

pub use bot::Bot;
pub use deal::{Deal, Dealer};
pub use erased::{AnyRules, Erased, Facts, find, is_action};
pub use game::Game;
pub use material::Material;
pub use options::{Context, Options};
pub use outcome::{Attempt, Outcome};
pub use review::{Finding, Judgement, review};
pub use rules::{Names, Nothing, Rules, Stopped, Viewer, wrong_action};
pub use seats::Seats;
pub use turn_order::TurnOrder;
