//! The formats on their own, against brute force where that is possible.

use std::collections::HashSet;

use rand::prelude::*;

use super::{History, league, swiss};

fn record(history: &mut History, tables: &[Vec<usize>]) {
    for table in tables {
        history.add(&table.iter().copied().map(Some).collect::<Vec<_>>(), 1);
    }
}

fn repeats(history: &History) -> u16 {
    history.meetings.iter().flatten().map(|meetings| meetings.saturating_sub(1)).sum::<u16>() / 2
}

/// Repeats, and then squared differences.
fn cost(history: &History, one: usize, other: usize) -> (u64, u64) {
    (
        history.meetings[one][other].into(),
        u64::from(history.scores[one].abs_diff(history.scores[other])).pow(2),
    )
}

fn cheapest(history: &History, free: &[usize]) -> (u64, u64) {
    let Some((&one, others)) = free.split_first() else { return (0, 0) };
    let with = |&other: &usize| {
        let rest: Vec<_> = others.iter().copied().filter(|&player| player != other).collect();
        let (pair, rest) = (cost(history, one, other), cheapest(history, &rest));
        (pair.0 + rest.0, pair.1 + rest.1)
    };
    others.iter().map(with).min().unwrap()
}

#[test]
fn a_swiss_pairing_is_as_good_as_the_best_that_brute_force_finds() {
    let mut rng = StdRng::seed_from_u64(1);
    for players in [2, 4, 6, 8, 10].repeat(6) {
        let mut history = History::new(players);
        // More stages than there are opponents, so that repeats cannot be avoided.
        for _ in 0..players + 2 {
            let tables = swiss::tables(&history, 2, 0, &mut rng);
            let costs = tables.iter().map(|pair| cost(&history, pair[0], pair[1]));
            let found = costs.fold((0, 0), |sum, pair| (sum.0 + pair.0, sum.1 + pair.1));
            assert_eq!(
                (tables.len(), found),
                (players / 2, cheapest(&history, &(0..players).collect::<Vec<_>>()))
            );
            record(&mut history, &tables);
            history.scores.iter_mut().for_each(|score| *score += 60 * rng.random_range(0..5));
        }
    }
}

#[test]
fn scores_that_are_far_apart_are_still_paired_without_repeats() {
    let (mut history, mut rng) = (History::new(40), StdRng::seed_from_u64(2));
    for _ in 0..10 {
        history.scores = (0..40).map(|player| player * 15_000 + 60 * rng.random_range(0..9)).collect();
        let tables = swiss::tables(&history, 2, 0, &mut rng);
        record(&mut history, &tables);
    }
    assert_eq!(repeats(&history), 0);
}

#[test]
fn in_a_full_league_each_meets_each_other_once() {
    for members in 2..=40_usize {
        let players = members.next_multiple_of(2);
        let pairs: Vec<_> = (0..league::full_stages(members))
            .flat_map(|stage| league::pairs(players, stage as usize))
            .collect();
        let different: HashSet<_> =
            pairs.iter().map(|pair| (pair[0].min(pair[1]), pair[0].max(pair[1]))).collect();
        assert_eq!([pairs.len(), different.len()], [players * (players - 1) / 2; 2]);
    }
}

#[test]
fn larger_tables_repeat_no_meeting_where_that_is_possible() {
    let mut rng = StdRng::seed_from_u64(3);
    for (players, seats) in [(9, 3), (12, 3), (30, 3), (20, 4), (40, 4)] {
        let mut history = History::new(players);
        for stage in 0..3 {
            let tables = league::tables(&history, seats, stage, &mut rng);
            record(&mut history, &tables);
        }
        assert_eq!(repeats(&history), 0, "{players} at tables of {seats}");
    }
}

#[test]
fn larger_swiss_tables_go_by_score() {
    let mut history = History::new(6);
    history.scores = vec![0, 240, 60, 240, 0, 180];
    let mut tables = swiss::tables(&history, 3, 0, &mut StdRng::seed_from_u64(4));
    tables.iter_mut().for_each(|table| table.sort_unstable());
    assert_eq!(tables, [[1, 3, 5], [0, 2, 4]]);
}

#[test]
fn a_swiss_contest_has_one_stage_more_than_a_knockout_and_fewer_than_members() {
    assert_eq!([2, 3, 4, 5, 8, 11, 16, 17, 300].map(swiss::default_stages), [1, 2, 3, 4, 4, 5, 5, 6, 10]);
}
