//! One group, as a pure state machine: its members, their contest, and what it tells its tables.

mod attendance;
mod contest;
mod csv;
mod decide;
mod due;
mod entry;
mod formats;
mod machine;
mod outage;
mod record;
mod report;
mod roster;
mod score;
mod snapshot;
mod stage;
mod standings;
mod terms;
#[cfg(test)]
mod tests;

pub use csv::Dialect;
pub use due::Due;
pub use entry::{Asking, Entry};
pub use formats::{Draw, Drawn};
pub use machine::Group;
pub use record::{Change, Part, Record, StoredGroup};
pub use report::report;
pub use roster::{Roster, without_name};
