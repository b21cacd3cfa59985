//! The line front end, for pipes and screen readers.

mod console;
pub mod listings;
mod narrate;
pub mod piped;
mod play;
pub mod questions;

pub use console::Console;
pub use play::play;
