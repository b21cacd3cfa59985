//! Rooms: their logic as a pure state machine, and what drives it.
//!
//! `table`, `round`, `record`, `clocks`, `state`, `due` and `snapshot` do no I/O. `driver` runs one room behind its `door`,
//! `lobby` finds or loads it, and `audience` hands what it shows to each connection's `outbox`.

mod audience;
mod clocks;
mod code;
mod crowd;
mod door;
mod driver;
mod due;
mod failure;
mod lobby;
mod membership;
mod outbox;
mod record;
mod round;
mod snapshot;
mod state;
mod sweeper;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod token;

pub use code::RoomCode;
pub use due::Timing;
pub use failure::{Failure, no_such_room, not_in_room};
pub use lobby::{Lobby, Settings};
pub use membership::{Membership, Seating};
pub use outbox::{End, Frame, frame};
pub use record::without_name;
pub use round::views_of;
pub use state::Ask;
pub use sweeper::sweep;
pub use table::Plan;
pub use text::{ChatLine, Name};
