//! One group in memory. It may wait for its tables, but they never wait for it.

mod audience;
mod due;
mod entering;
mod lead;
mod requests;
mod state;
mod tables;

pub use state::LiveGroup;
