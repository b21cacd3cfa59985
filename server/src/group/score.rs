//! What a round is worth. Scores are whole numbers, so that equal ones compare as equal.

use crate::room::TableRound;

/// The score for beating everyone. It can be split into halves among up to eleven opponents.
pub const WIN: u32 = 55_440;

/// A seat's score: its opponents behind it and half of those level with it, as a share of all of them.
pub fn of_seat(round: &TableRound, index: usize) -> u32 {
    match (round.seats.get(index), &round.attempt) {
        (Some(seat), _) if seat.forfeit.is_some() || round.is_void => 0,
        (Some(_), Some(attempt)) => {
            attempt.verdict.map_or(WIN * u32::from(attempt.solved), |verdict| WIN / 2 * verdict as u32)
        }
        (Some(seat), None) => {
            let places = round.seats.iter().map(|seat| seat.place.into());
            (WIN * halves_ahead(seat.place.into(), places))
                .checked_div(2 * (round.seats.len() as u32 - 1))
                .unwrap_or(0)
        }
        (None, _) => 0,
    }
}

/// Two for each of `all` places that is behind `own`, and one for each other that is level with it.
fn halves_ahead(own: u32, all: impl Iterator<Item = u32>) -> u32 {
    all.map(|other| u32::from(other >= own) + u32::from(other > own)).sum::<u32>().saturating_sub(1)
}

pub fn shown(score: u32) -> f64 {
    f64::from(score) / f64::from(WIN)
}
