//! Shows any game from its scene, and turns keys, clicks and typed text into its moves.

mod cards;
mod draw;
mod game;
mod grid;
mod letters;

pub use draw::FULL_HEIGHT;
pub use game::{Controls, Game, Press, Round};
