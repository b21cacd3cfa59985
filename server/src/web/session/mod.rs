//! Answers one connection's requests, one at a time.

mod answer;
mod groups;
mod mail;
mod proof;
mod records;
mod review;
mod rooms;
mod scripts;
mod state;

pub use answer::unauthorized;
pub use mail::Ready;
pub use state::Session;
