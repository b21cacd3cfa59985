//! The line front end, for pipes and screen readers.

mod console;
pub mod listings;
mod narrate;
pub mod piped;
mod play;
pub mod questions;
mod script;
mod transcript;

pub use console::Console;
pub use play::play;
