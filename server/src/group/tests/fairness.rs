//! What a player could rightly complain of, in contests that are played on devices.

use std::collections::BTreeMap;

use parlor_protocol::{Lapse, MemberId};
use rand::prelude::*;
use serde_json::{Value, json};

use super::evening::Evening;
use crate::room::Ask;

fn coins(format: &str, mut more: Value) -> Value {
    (more["format"], more["game"]) = (format.into(), json!({"kind": "coins"}));
    more
}

/// Plays one round at every table that has one. `loser` is given its members and the round's number, and names who
/// resigns, if anyone does.
fn play_round(evening: &mut Evening, mut loser: impl FnMut(&[MemberId], u32) -> Option<MemberId>) {
    for table in evening.contest().tables.into_iter().filter(|table| !table.finished) {
        let people: Vec<_> =
            table.members.iter().copied().filter(|&it| !evening.group.roster.is_bot(it)).collect();
        for member in people.repeat(2) {
            let _ = evening.act(member, json!({"kind": "take", "count": 1}));
        }
        let _ = match loser(&table.members, table.played + 1) {
            Some(loser) => evening.ask(if people.contains(&loser) { loser } else { people[0] }, Ask::Resign),
            None => evening
                .ask(people[0], Ask::Offer(Default::default()))
                .and_then(|()| evening.ask(people[1], Ask::Answer(true))),
        };
    }
    evening.pass(5);
}

fn play_stage(evening: &mut Evening, mut loser: impl FnMut(&[MemberId], u32) -> Option<MemberId>) {
    let stage = evening.contest().stage;
    while !evening.is_over() && evening.contest().stage == stage {
        play_round(evening, &mut loser);
    }
}

fn scores(evening: &Evening) -> Vec<(MemberId, f64)> {
    evening.contest().standings.iter().map(|row| (row.member, row.score)).collect()
}

/// Plays with random results, and checks every stage's pairing against the stages before it.
fn check_pairings(members: u32, seed: u64, start: Value) {
    let (mut evening, mut rng) = (Evening::new(members, seed), StdRng::seed_from_u64(seed));
    let (mut met, mut seats) = (Vec::new(), BTreeMap::<MemberId, Vec<usize>>::new());
    let (minds_seats, case) = (start["stages"].is_null(), format!("{members} with seed {seed} in {start}"));
    evening.start(start);
    while !evening.is_over() {
        for table in evening.contest().tables {
            let pair = [table.members[0].min(table.members[1]), table.members[0].max(table.members[1])];
            assert!(!met.contains(&pair), "{pair:?} meet again: {case}");
            met.push(pair);
            for (seat, &member) in
                table.members.iter().enumerate().filter(|(_, member)| **member <= members && minds_seats)
            {
                let own = seats.entry(member).or_default();
                own.push(seat);
                let balance = own.len().abs_diff(2 * own.iter().sum::<usize>());
                assert!(!own.ends_with(&[seat; 3]) && balance <= 2, "{member} has {own:?}: {case}");
            }
        }
        play_stage(&mut evening, |members, _| members.choose(&mut rng).copied());
    }
}

#[test]
fn in_a_swiss_nobody_meets_twice_or_has_one_seat_three_times_running() {
    let fields = (2..=40)
        .map(|members| (members, 0))
        .chain((1..15).flat_map(|seed| [(5, seed), (6, seed), (7, seed)]));
    fields.for_each(|(members, seed)| check_pairings(members, seed, coins("swiss", json!({"rounds": 1}))));
}

#[test]
fn a_small_swiss_looks_ahead_so_that_everyone_can_meet_everyone() {
    for (members, seed) in (0..15).map(|seed| (8, seed)).chain([(9, 0), (10, 0), (12, 0)]) {
        check_pairings(
            members,
            seed,
            coins("swiss", json!({"rounds": 1, "stages": u32::next_multiple_of(members, 2) - 1})),
        );
    }
}

#[test]
fn in_a_league_nobody_has_one_seat_three_times_running() {
    (2..=16)
        .chain([39])
        .for_each(|members| check_pairings(members, 0, coins("league", json!({"rounds": 1}))));
}

#[test]
fn the_house_bot_goes_to_the_lowest_who_has_not_had_it() {
    for members in (13..40).step_by(2) {
        let (mut evening, mut had) = (Evening::new(members, members.into()), Vec::new());
        evening.start(coins("swiss", json!({"stages": 4})));
        let (mut rng, mut before) = (StdRng::seed_from_u64(1), Vec::new());
        while !evening.is_over() {
            let table =
                evening.contest().tables.into_iter().find(|it| it.members.contains(&(members + 1))).unwrap();
            let opponent = table.members.into_iter().min().unwrap();
            let rank = |member| before.iter().find(|(other, _)| *other == member).map(|&(_, rank)| rank);
            assert_eq!(rank(opponent), (1..=members).filter(|it| !had.contains(it)).map(rank).max().unwrap());
            had.push(opponent);
            while evening.contest().tables.iter().any(|table| !table.finished) {
                play_round(&mut evening, |members, _| members.choose(&mut rng).copied());
            }
            before = evening.contest().standings.iter().map(|row| (row.member, row.rank)).collect();
            evening.pass(5);
        }
    }
}

#[test]
fn whoever_leaves_a_league_before_half_of_it_is_struck() {
    let mut evening = Evening::new(4, 1);
    evening.start(coins("league", json!({})));
    let tables = evening.contest().tables;
    let [a, b, c, d] = tables.iter().flat_map(|it| it.members.clone()).collect::<Vec<_>>()[..] else {
        panic!()
    };
    let loser = |members: &[MemberId], round| {
        let has = |one, other| members.contains(&one) && members.contains(&other);
        Some(if has(a, b) || has(b, c) && round == 1 {
            b
        } else if has(b, d) {
            d
        } else {
            c
        })
    };
    while evening.contest().tables.iter().any(|table| !table.finished) {
        play_round(&mut evening, loser);
    }
    evening.leave(a, false);
    while !evening.is_over() {
        play_stage(&mut evening, loser);
    }
    assert_eq!((scores(&evening), evening.contest().struck), (vec![(b, 3.0), (d, 2.0), (c, 1.0)], vec![a]));
    // What happens after its end changes nothing.
    evening.join(&format!("M{a}"));
    assert_eq!(evening.contest().struck, [a]);
}

#[test]
fn the_meetings_add_up_to_the_standings_whoever_is_removed() {
    for (format, stages) in [("league", 1), ("league", 4), ("swiss", 2)] {
        let mut evening = Evening::new(6, 2);
        evening.start(coins(format, json!({})));
        (0..stages).for_each(|_| play_stage(&mut evening, |members, _| members.iter().max().copied()));
        evening.command(json!({"type": "remove_member", "member": 6}));
        evening.leave(5, false);
        let (contest, meetings) =
            (evening.contest(), evening.group.meetings(evening.group.contest.as_ref().unwrap()).meetings);
        for row in &contest.standings {
            let seats = meetings.iter().flat_map(|meeting| meeting.members.iter().zip(&meeting.scores));
            assert_eq!(
                seats.filter(|(member, _)| **member == row.member).map(|(_, score)| score).sum::<f64>(),
                row.score
            );
            assert_eq!(row.left, row.member == 5);
        }
    }
}

#[test]
fn two_programs_that_never_move_get_nothing() {
    let mut evening = Evening::new(2, 1);
    evening.start(coins("league", json!({"programs": true})));
    evening.pass(61);
    assert_eq!((evening.is_over(), scores(&evening)), (true, vec![(1, 0.0), (2, 0.0)]));
}

#[test]
fn both_rounds_of_a_pair_have_the_same_pile() {
    let mut evening = Evening::new(2, 3);
    evening.start(coins("league", json!({"rounds": 10})));
    let mut piles = Vec::new();
    while !evening.is_over() {
        piles.push(evening.table(1).game.unwrap().to_value()["pile"].clone());
        play_round(&mut evening, |_, _| Some(1));
    }
    assert!(
        piles.chunks(2).all(|pair| pair[0] == pair[1]) && piles.iter().any(|pile| *pile != piles[0]),
        "{piles:?}"
    );
}

#[test]
fn a_pair_that_the_end_of_the_contest_cuts_short_does_not_count() {
    for (played, counted) in [(1, 0.0), (3, 2.0)] {
        let mut evening = Evening::new(2, 1);
        evening.start(coins("league", json!({"rounds": 4})));
        (1..played).for_each(|_| play_round(&mut evening, |_, _| Some(2)));
        evening.command(json!({"type": "end_contest"}));
        play_round(&mut evening, |_, _| Some(2));
        evening.restart();
        assert_eq!((evening.is_over(), evening.standing(1).0), (true, counted));
    }
}

#[test]
fn a_program_that_has_just_stopped_is_left_out_and_a_phone_that_sleeps_is_not() {
    for (programs, seated) in [(true, 2), (false, 4)] {
        let mut evening = Evening::new(3, 1);
        evening.online(3, false);
        evening.start(coins("league", json!({"programs": programs})));
        assert_eq!(evening.contest().standings.len(), seated);
    }
}

#[test]
fn after_a_table_without_a_move_nobody_waits_for_a_member_until_they_are_back() {
    let mut evening = Evening::new(4, 1);
    evening.start(coins("league", json!({"programs": true})));
    for _ in 0..2 {
        assert_eq!(evening.contest().idle, [0; 0]);
        evening.play(&[1, 2, 3]);
        evening.pass(30);
    }
    assert_eq!(evening.contest().idle, [4]);
    for _ in 0..4 {
        evening.play(&[1, 2, 3]);
        evening.pass(1);
    }
    assert_eq!((evening.is_over(), evening.standing(4)), (true, (0.0, 6, 6)));
}

#[test]
fn a_program_that_nobody_waits_for_plays_on_if_it_moves_at_once() {
    let mut evening = Evening::new(4, 1);
    evening.start(coins("league", json!({"programs": true})));
    for _ in 0..2 {
        evening.play(&[1, 2, 3]);
        evening.pass(30);
    }
    assert_eq!(evening.contest().idle, [4]);
    evening.play(&[1, 2, 3, 4]);
    assert_eq!((evening.is_over(), evening.standing(4).2), (true, 2));
}

#[test]
fn tables_have_the_size_that_needs_the_fewest_bots() {
    for (members, seats) in [(3, 3), (4, 4), (5, 3), (6, 3), (7, 4)] {
        let mut evening = Evening::new(members, 1);
        evening.start(json!({"format": "league", "game": {"kind": "tricks"}}));
        assert_eq!(evening.contest().seats, seats);
    }
}

#[test]
fn the_rounds_scores_decide_between_the_winners_of_one_contest_each() {
    let mut evening = Evening::new(2, 1);
    evening.start(coins("league", json!({})));
    play_stage(&mut evening, |_, round| (round == 1).then_some(2));
    evening.start(coins("league", json!({})));
    play_stage(&mut evening, |_, _| Some(1));
    let overall = evening.group.snapshot(evening.now).overall;
    assert_eq!(json!(overall[0]), json!({"member": 2, "rank": 1, "score": 1.0, "tiebreak": 2.5}));
    assert_eq!(overall[1].rank, 2);
}

#[test]
fn a_knockout_has_byes_for_the_top_seeds_a_further_round_after_a_tie_and_a_third_place() {
    for members in 2..=40_u32 {
        let mut evening = Evening::new(members, members.into());
        evening.start(coins("knockout", json!({})));
        let seeds = evening.group.contest.as_ref().unwrap().terms.field.clone();
        let seed = |member: &MemberId| seeds.iter().position(|other| other == member).unwrap();
        let seated: Vec<_> =
            evening.contest().tables.iter().flat_map(|table| &table.members).map(seed).collect();
        assert_eq!(seated.into_iter().min(), Some((members.next_power_of_two() - members) as usize));
        while !evening.is_over() {
            play_stage(&mut evening, |members, round| {
                members.iter().copied().max_by_key(seed).filter(|_| round == 3)
            });
        }
        let contest = evening.contest();
        let rank = |index: u32| if index < 4 { index + 1 } else { (1 << index.ilog2()) + 1 };
        let mut ranks: Vec<_> =
            contest.standings.iter().map(|row| (seed(&row.member), row.rank.unwrap())).collect();
        ranks.sort_unstable();
        assert_eq!(ranks, (0..members).map(|index| (index as usize, rank(index))).collect::<Vec<_>>());
        assert!(contest.tables.iter().all(|table| table.played == 3) && contest.stage == contest.stages);
    }
}

#[test]
fn a_clock_runs_for_the_whole_round_and_a_pause_or_a_restart_costs_nothing() {
    let mut evening = Evening::new(2, 1);
    evening.start(coins("league", json!({"rounds": 1, "clock": {"seconds": 60, "increment": 2}})));
    let [first, second] = evening.contest().tables[0].members[..] else { panic!() };
    let clocks = |evening: &Evening| evening.table(first).clocks_ms.unwrap();
    evening.pass(10);
    evening.act(first, json!({"kind": "take", "count": 1})).unwrap();
    evening.pass(7);
    evening.pause(true);
    evening.pass(500);
    assert_eq!(clocks(&evening), [52_000, 53_000]);
    evening.pause(false);
    evening.restart();
    evening.pass(500);
    [first, second].into_iter().for_each(|member| evening.online(member, true));
    assert_eq!(clocks(&evening), [52_000, 60_000]);
    evening.act(second, json!({"kind": "take", "count": 1})).unwrap();
    evening.pass(52);
    let end = evening.table(first);
    assert_eq!(json!([end.clocks_ms, end.out_of_time, end.winners]), json!([[0, 62_000], 1, [2]]));
    assert_eq!(evening.rounds[0].1.seats[0].forfeit, None::<Lapse>);
}

#[test]
fn a_later_evening_in_the_same_group_has_a_winner_of_its_own() {
    let mut evening = Evening::new(2, 1);
    let mut leaders_after = |days: u64, loser| {
        evening.pass(days * 86_400);
        evening.start(coins("league", json!({})));
        play_stage(&mut evening, |_, _| Some(loser));
        let shown = evening.group.snapshot(evening.now);
        [shown.overall, shown.of_the_day].map(|rows| rows.first().map(|row| row.member))
    };
    assert_eq!([0, 0, 0].map(|days| leaders_after(days, 2)), [[Some(1), None]; 3]);
    assert_eq!([7, 0].map(|days| leaders_after(days, 1)), [[Some(1), None], [Some(1), Some(2)]]);
}
