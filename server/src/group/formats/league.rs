//! A league: a fixed field, in which everyone meets as many others as the stages allow.

use rand::Rng;
use rand::seq::SliceRandom;

use super::history::History;
use super::mix::mix;

/// With more than two seats.
pub const DEFAULT_STAGES: u32 = 3;

/// How many stages it takes until each of so many members has met each other at two seats.
pub fn full_stages(members: usize) -> u32 {
    (members.next_multiple_of(2) as u32).max(2) - 1
}

pub fn tables(history: &History, seats: usize, stage: usize, rng: &mut impl Rng) -> Vec<Vec<usize>> {
    if seats == 2 {
        return pairs(history.players(), stage);
    }
    let mut order: Vec<_> = (0..history.players()).collect();
    order.shuffle(rng);
    mix(order, seats, |one, other| history.meetings[one][other].into(), rng)
}

/// The circle method: the last player stays put, and the others move round by one place in each stage.
/// The seats alternate from table to table, so nobody has the same one more than twice in a row.
pub fn pairs(players: usize, stage: usize) -> Vec<Vec<usize>> {
    let moving = players.max(2) - 1;
    let pair = |step| match step {
        0 if stage.is_multiple_of(2) => vec![stage % moving, moving],
        0 => vec![moving, stage % moving],
        _ if step % 2 == 1 => vec![(stage + step) % moving, (stage + moving - step) % moving],
        _ => vec![(stage + moving - step) % moving, (stage + step) % moving],
    };
    (0..players / 2).map(pair).collect()
}
