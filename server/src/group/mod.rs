//! One group, as a pure state machine: its members, their contest, and what it tells its tables.

mod accept;
mod attendance;
mod boards;
mod contest;
mod counted;
mod csv;
mod decide;
mod due;
mod entry;
mod formats;
mod lists;
mod machine;
mod memory;
mod outage;
mod practice;
mod progress;
mod ratings;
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
mod tiebreak;
mod together;
mod trf;

pub use accept::Accepted;
pub use contest::Contest;
pub use csv::Dialect;
pub use due::Due;
pub use entry::{Asking, Entry};
pub use formats::{Draw, Drawn};
pub use machine::Group;
pub use memory::{Answer, Answered, Memory};
pub use practice::Practice;
pub use progress::Term;
pub use ratings::Season;
pub use record::{Change, Part, Record, StoredGroup};
pub use report::report;
pub use roster::{Roster, no_such_member, without_name};
pub use standings::{hides_standings, shown_to};
pub use terms::Terms;
