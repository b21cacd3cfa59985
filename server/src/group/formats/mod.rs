//! Who sits with whom in the next stage. Each format is a file that answers that from the field's history.

mod history;
pub mod knockout;
pub mod league;
mod look_ahead;
mod mix;
pub mod swiss;
#[cfg(test)]
mod tests;

use parlor_protocol::MemberId;
use parlor_protocol::group::Format;
use rand::Rng;

pub use history::History;

/// All that the next stage's tables depend on. It owns that, since a large one is run on another thread.
pub struct Draw {
    pub format: Format,
    pub seats: usize,
    /// How many stages have been played.
    pub stage: usize,
    /// How many are to come after this one.
    pub later: usize,
    /// Its length is a multiple of `seats`. In a knock-out it has the two of each match next to each other.
    pub field: Vec<MemberId>,
    pub history: History,
}

/// A stage that has yet to begin.
#[derive(Clone)]
pub struct Drawn {
    pub field: Vec<MemberId>,
    /// In seat order.
    pub tables: Vec<Vec<MemberId>>,
}

impl Draw {
    pub fn run(self, rng: &mut impl Rng) -> Drawn {
        let Self { format, seats, stage, later, field, history } = self;
        let tables = match format {
            Format::League => league::tables(&history, seats, stage, rng),
            Format::Swiss => swiss::tables(&history, seats, later, rng),
            Format::Knockout => {
                (0..field.len() / 2).map(|it| swiss::seated(&history, [2 * it, 2 * it + 1]).into()).collect()
            }
            // In a race, everyone plays alone.
            _ => (0..field.len()).map(|player| vec![player]).collect(),
        };
        let in_seat_order = |mut table: Vec<usize>| {
            if seats > 2 {
                table.sort_by_key(|&player| history.openings[player]);
            }
            table.into_iter().map(|player| field[player]).collect()
        };
        Drawn { tables: tables.into_iter().map(in_seat_order).collect(), field }
    }
}
