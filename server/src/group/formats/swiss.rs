//! The Swiss system: whoever is there meets someone new with a similar score.

use std::cmp::Reverse;

use rand::Rng;

use super::history::History;
use super::look_ahead;
use super::mix::mix;

/// The matching adds and doubles its weights in 32 bits.
const HEAVIEST: i64 = 1 << 28;
/// So many are tried with the filler, from the lowest up, before any who does not spoil the pairing will do.
const MOST_TRIED: usize = 24;

pub type Pair = [usize; 2];

/// What is wrong with a pair, the worst first: earlier meetings, seats that neither may have, how high in the
/// standings the filler's opponent is, the squared difference in score, and whether both are due the same seat.
pub type Cost = [i64; 5];

pub fn default_stages(members: usize) -> u32 {
    (members.next_power_of_two().ilog2() + 1).min(members.max(2) as u32 - 1)
}

/// The best come first, and the filler's table last. So many stages are to come `later`.
pub fn tables(history: &History, seats: usize, later: usize, rng: &mut impl Rng) -> Vec<Vec<usize>> {
    let mut tables = if seats > 2 {
        let (scores, repeat) = scaled(history, 1);
        let cost = |one: usize, other: usize| {
            repeat * i64::from(history.meetings[one][other]) + (scores[one] - scores[other]).pow(2)
        };
        mix(history.order.clone(), seats, cost, rng)
    } else if history.meetings.iter().flatten().all(|&meetings| meetings == 0) {
        return first_pairs(history);
    } else {
        let pairs = if history.players() <= look_ahead::MOST_PLAYERS {
            look_ahead::pairs(history, later)
        } else {
            pairs(history)
        };
        pairs.into_iter().map(|pair| seated(history, pair).into()).collect()
    };
    let place = |player: &usize| history.order.iter().position(|other| other == player);
    tables.sort_by_cached_key(|table: &Vec<usize>| {
        let scores = || table.iter().map(|&player| history.scores[player]);
        let has_filler = history.filler.is_some_and(|filler| table.contains(&filler));
        (has_filler, Reverse((scores().max(), scores().sum::<u32>())), table.iter().map(place).min())
    });
    tables
}

/// With whoever is to open first.
pub fn seated(history: &History, [one, other]: Pair) -> Pair {
    if history.sides[one].opens(history.sides[other]) { [one, other] } else { [other, one] }
}

pub fn cost(history: &History, [one, other]: Pair) -> Cost {
    let (sides, repeats) = ([history.sides[one], history.sides[other]], history.meetings[one][other].into());
    if let Some(filler) = history.filler.filter(|filler| [one, other].contains(filler)) {
        let from_below = history.order.iter().rev().position(|&player| player == one + other - filler);
        return [repeats, 0, from_below.unwrap_or(0) as i64, 0, 0];
    }
    let [clashes, is_alike] = [sides[0].clashes(sides[1]), sides[0].is_like(sides[1])]
        .map(|it| (it && history.sides_matter).into());
    [repeats, clashes, 0, i64::from(history.scores[one].abs_diff(history.scores[other])).pow(2), is_alike]
}

pub fn total(history: &History, pairs: &[Pair]) -> Cost {
    let add = |sum: Cost, cost: Cost| std::array::from_fn(|tier| sum[tier].saturating_add(cost[tier]));
    pairs.iter().map(|&pair| cost(history, pair)).fold(Cost::default(), add)
}

/// The upper half of the seeds meets the lower half, and the seats alternate from table to table.
fn first_pairs(history: &History) -> Vec<Vec<usize>> {
    let mut seeds: Vec<_> =
        history.order.iter().copied().filter(|&player| history.filler != Some(player)).collect();
    let odd = history.filler.and_then(|filler| Some(vec![seeds.pop()?, filler]));
    let (upper, lower) = seeds.split_at(seeds.len() / 2);
    let pair = |(index, (&high, &low))| if index % 2 == 0 { vec![high, low] } else { vec![low, high] };
    (0_usize..).zip(upper.iter().zip(lower)).map(pair).chain(odd).collect()
}

/// The matching's weights have no room for the filler's tier, so its opponents are tried in turn.
fn pairs(history: &History) -> Vec<Pair> {
    let Some(filler) = history.filler else { return cheapest_pairs(history, &history.order) };
    let flaws = |pairs: &[Pair]| total(history, pairs)[..2].to_vec();
    let any = std::cell::LazyCell::new(|| cheapest_pairs(history, &history.order));
    let mut opponents: Vec<_> =
        history.order.iter().rev().copied().filter(|&player| player != filler).collect();
    opponents.sort_by_key(|&player| history.meetings[player][filler]);
    let with = |&opponent: &usize| {
        let others: Vec<_> =
            history.order.iter().copied().filter(|other| ![filler, opponent].contains(other)).collect();
        [cheapest_pairs(history, &others), vec![[opponent, filler]]].concat()
    };
    let found = opponents
        .iter()
        .take(MOST_TRIED)
        .map(with)
        .find(|pairs| flaws(pairs) == [0, 0] || flaws(pairs) <= flaws(&any));
    found.unwrap_or_else(|| any.clone())
}

/// The scores in the largest unit that tells them apart, and a number that is more than all their squared
/// differences. Scores that are thousands apart are rounded until that fits `times` over.
fn scaled(history: &History, times: i64) -> (Vec<i64>, i64) {
    let most_meetings = i64::from(history.meetings.iter().flatten().copied().max().unwrap_or(0));
    let mut unit = history.scores.iter().copied().fold(0, common_divisor).max(1);
    loop {
        let scores: Vec<i64> = history.scores.iter().map(|score| (score / unit).into()).collect();
        let mean = scores.iter().sum::<i64>() / scores.len().max(1) as i64;
        // (a - b)² is at most 2(a - m)² + 2(b - m)², for any m.
        let bound = scores.iter().fold(1_i64, |sum, score| sum.saturating_add(2 * (score - mean).pow(2)));
        if bound.saturating_mul(times * (most_meetings + 1)) <= HEAVIEST || unit == u32::MAX {
            return (scores, bound);
        }
        unit = unit.saturating_mul(2);
    }
}

fn common_divisor(one: u32, other: u32) -> u32 {
    if other == 0 { one } else { common_divisor(other, one % other) }
}

/// A perfect matching of the least cost, by the blossom algorithm. Each tier outweighs the sum of all below it.
fn cheapest_pairs(history: &History, players: &[usize]) -> Vec<Pair> {
    let over_pairs = if history.sides_matter { players.len() as i64 / 2 + 1 } else { 1 };
    let (scores, squares) = scaled(history, over_pairs);
    // The last tier is only a preference, and gives way if it would cost the scores any precision.
    let alike = if scaled(history, over_pairs * over_pairs).0 == scores { over_pairs } else { 1 };
    let weight = |pair @ [one, other]: Pair| {
        let [repeats, clashes, _, differ, is_alike] = cost(history, pair);
        let square = if differ == 0 { 0 } else { (scores[one] - scores[other]).pow(2) };
        ((repeats * over_pairs + clashes) * squares + square) * alike + is_alike.min(alike - 1)
    };
    let all_pairs =
        (0..players.len()).flat_map(|one| (one + 1..players.len()).map(move |other| (one, other)));
    // The crate looks for the greatest weight.
    let edges = all_pairs
        .map(|(one, other)| (one, other, (HEAVIEST + 1 - weight([players[one], players[other]])) as i32));
    let partners = mwmatching::Matching::new(edges.collect()).max_cardinality().solve();
    let pairs = partners.into_iter().enumerate().filter(|&(one, other)| one < other);
    pairs.filter_map(|(one, other)| Some([*players.get(one)?, *players.get(other)?])).collect()
}
