//! Pairs a small Swiss field by trying every pairing, so that the stages to come can be paired fairly too.

use super::history::{History, Sides};
use super::swiss::{Pair, seated, total};

/// They can be paired in 10,395 ways.
pub const MOST_PLAYERS: usize = 12;
/// How many pairs are tried for one pairing's future, and for all of them. That is a fraction of a second.
const STEPS_FOR_ONE: u32 = 50_000;
const STEPS: u32 = 5_000_000;

/// The cheapest pairing after which the `later` stages need no repeat and, if possible, no unfair seat.
pub fn pairs(history: &History, later: usize) -> Vec<Pair> {
    let mut all: Vec<_> =
        pairings(&history.order).into_iter().map(|pairs| (total(history, &pairs), pairs)).collect();
    all.sort_by_key(|&(cost, _)| cost);
    let least = all.first().map(|&(cost, _)| cost).unwrap_or_default();
    all.retain(|(cost, _)| cost[0] == least[0]);
    let now = Future::of(history);
    let new_opponents = |met: &u16| history.players().saturating_sub(met.count_ones() as usize + 1);
    let most = now.met.iter().take(history.players()).map(new_opponents).min().unwrap_or(0).min(later);
    let ways = (1..=most).rev().flat_map(|stages| [(stages, true), (stages, false)]);
    for (stages, minds_sides) in ways.filter(|&(_, minds_sides)| history.sides_matter || !minds_sides) {
        let mut left = STEPS;
        for (_, pairs) in all.iter().filter(|(cost, _)| !minds_sides || cost[1] == 0) {
            let next =
                pairs.iter().fold(Future { minds_sides, ..now }, |it, &pair| it.after(seated(history, pair)));
            let mut steps = left.min(STEPS_FOR_ONE);
            let given = steps;
            if next.can_be_paired(next.everyone(), stages, &mut steps) {
                return pairs.clone();
            }
            left -= given - steps;
        }
    }
    all.into_iter().next().map(|(_, pairs)| pairs).unwrap_or_default()
}

fn pairings(players: &[usize]) -> Vec<Vec<Pair>> {
    let Some((&one, others)) = players.split_first() else { return vec![Vec::new()] };
    let with = |&other: &usize| {
        let rest: Vec<_> = others.iter().copied().filter(|&player| player != other).collect();
        pairings(&rest).into_iter().map(move |pairs| [&[[one, other]], &pairs[..]].concat())
    };
    others.iter().flat_map(with).collect()
}

/// A field after some further pairs. A set of players has a bit for each position.
#[derive(Clone, Copy)]
struct Future<'a> {
    history: &'a History,
    /// By position. Each has met themselves.
    met: [u16; MOST_PLAYERS],
    sides: [Sides; MOST_PLAYERS],
    minds_sides: bool,
}

impl<'a> Future<'a> {
    fn of(history: &'a History) -> Self {
        let met = |one: usize| {
            let row = history.meetings.get(one).into_iter().flatten().enumerate();
            row.filter(|&(_, &meetings)| meetings > 0).fold(1 << one, |set, (other, _)| set | 1 << other)
        };
        let sides = std::array::from_fn(|one| history.sides.get(one).copied().unwrap_or_default());
        Self { history, met: std::array::from_fn(met), sides, minds_sides: false }
    }

    fn everyone(&self) -> u16 {
        (1 << self.history.players()) - 1
    }

    fn after(mut self, [first, second]: Pair) -> Self {
        self.met[first] |= 1 << second;
        self.met[second] |= 1 << first;
        let is_bye = self.history.is_bye && [first, second].map(Some).contains(&self.history.filler);
        for (player, is_first) in [(first, true), (second, false)] {
            if !is_bye && self.history.filler != Some(player) {
                self.sides[player] = self.sides[player].after(is_first);
            }
        }
        self
    }

    /// Whether those who are `free` can be paired, and then everyone in all but one of so many stages.
    fn can_be_paired(&self, free: u16, stages: usize, steps: &mut u32) -> bool {
        if free == 0 {
            return stages == 1 || self.can_be_paired(self.everyone(), stages - 1, steps);
        }
        let players = |set: u16| (0..MOST_PLAYERS).filter(move |player| set & 1 << player != 0);
        // Whoever has the fewest opponents left shows a dead end soonest.
        let one = players(free).min_by_key(|&one| (free & !self.met[one]).count_ones()).unwrap_or(0);
        players(free & !self.met[one]).any(|other| {
            let [own, others] = [self.sides[one], self.sides[other]];
            if *steps == 0 || self.minds_sides && own.clashes(others) {
                return false;
            }
            *steps -= 1;
            let next = self.after(if own.opens(others) { [one, other] } else { [other, one] });
            next.can_be_paired(free & !(1 << one | 1 << other), stages, steps)
        })
    }
}
