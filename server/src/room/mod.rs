//! One room, as a pure state machine: `decide` gives a record, `apply` the next state, and `next_deadline` what
//! happens by itself. A group's table is a room too, with the additions in `table`.

mod clocks;
mod decide;
mod due;
mod finish;
mod history;
mod log;
mod machine;
mod plan;
mod play;
mod record;
mod replay;
mod review;
mod round;
mod snapshot;
mod state;
mod table;
#[cfg(test)]
mod tests;
mod together;

pub use clocks::Clocks;
pub use decide::Ask;
pub use due::Due;
pub use finish::{Entrant, FinishedRound, Standings};
pub use machine::{Change, Room, World};
pub use plan::{Opened, Plan, checked_clock};
pub use play::Answers;
pub use record::{Record, Summary, SummarySeats, without_name};
pub use replay::{first_scene, last_position, pgn, replay};
pub use review::review;
pub use snapshot::Viewpoint;
pub use state::{Holder, State};
pub use table::{
    Conditions, Hosted, Knockout, PRACTICE, Presence, Question, Race, SeatResult, Sitter, Stop, TableRound,
    TableTerms,
};
