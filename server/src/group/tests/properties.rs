//! What holds in every format and for any number of members, while people come and go.

use std::collections::{BTreeMap, BTreeSet};

use parlor_protocol::MemberId;
use parlor_protocol::group::Contest;
use rand::prelude::*;
use serde_json::{Value, json};

use super::evening::Evening;

/// Plays a contest to its end, with a surprise now and then, and gives each stage's tables.
fn play_out(evening: &mut Evening, start: Value) -> BTreeMap<u32, Vec<Vec<MemberId>>> {
    evening.start(start);
    let mut stages = BTreeMap::new();
    for step in 0..5000 {
        let Contest { stage, tables, .. } = evening.contest();
        stages.insert(stage, tables.into_iter().map(|table| table.members).collect());
        if evening.is_over() {
            return stages;
        }
        // The first two stay, or nothing would have to go on.
        let claimed = evening.group.roster.members.iter().filter(|member| member.token.is_some());
        let someone = claimed.map(|member| member.id).filter(|&id| id > 2).choose(&mut evening.rng);
        match (evening.rng.random_range(0..12), someone) {
            (0..3, Some(member)) => evening.online(member, !evening.group.attendance.is_online(member)),
            (3, Some(member)) => evening.leave(member, false),
            (4, Some(member)) => evening.command(json!({"type": "remove_member", "member": member})),
            (5, _) if step < 20 => _ = evening.join("Late"),
            (6, _) => {
                let before = evening.contest().standings;
                evening.restart();
                assert_eq!(evening.contest().standings, before);
                let claimed = evening.group.roster.members.iter().filter(|member| member.token.is_some());
                claimed
                    .map(|member| member.id)
                    .collect::<Vec<_>>()
                    .into_iter()
                    .for_each(|id| evening.online(id, true));
            }
            _ => {}
        }
        if evening.group.attendance.outage.is_on() {
            evening.command(json!({"type": "go_on"}));
        }
        // Only the leader ends a race from which someone is missing.
        if step == 30 && evening.group.under_way().is_some_and(|contest| contest.is_race()) {
            evening.command(json!({"type": "end_contest", "now": false}));
        }
        let members = evening.group.roster.members.iter().map(|member| member.id);
        let online: Vec<_> = members.filter(|&id| evening.group.attendance.is_online(id)).collect();
        evening.play(&online);
        evening.pass(9);
    }
    panic!("the contest never ended");
}

fn check(members: u32, start: Value) {
    let mut evening = Evening::new(members, members.into());
    let stages = play_out(&mut evening, start.clone());
    let contest = evening.contest();
    assert_eq!(stages.len() as u32, contest.stages, "{members} in {start}");
    let first: BTreeSet<_> = stages[&1].iter().flatten().copied().collect();
    assert!((1..=members).all(|member| first.contains(&member)));
    for tables in stages.values() {
        let seated: BTreeSet<_> = tables.iter().flatten().copied().collect();
        assert_eq!(seated.len(), tables.len() * usize::from(contest.seats), "{members} in {start}");
        assert!(
            seated.iter().filter(|&&member| evening.group.roster.is_bot(member)).count()
                < contest.seats.into()
        );
        assert!(seated.contains(&1) && seated.contains(&2));
        assert!(start["format"] != "league" || seated == first);
    }
    let rounds: BTreeSet<_> = evening.rounds.iter().map(|(_, round)| (round.room, round.round)).collect();
    assert_eq!(rounds.len(), evening.rounds.len());
    if start["format"] != "race" {
        assert_eq!(rounds.len(), stages.values().map(Vec::len).sum::<usize>() * contest.rounds as usize);
    }
    let struck = stages
        .values()
        .flatten()
        .filter(|table| table.contains(&1) && table.iter().any(|it| contest.struck.contains(it)));
    assert_eq!(evening.standing(1).1, (contest.stages - struck.count() as u32) * contest.rounds);
}

#[test]
fn in_a_league_the_same_field_is_seated_once_in_each_stage() {
    for members in 2..=40 {
        let coins = json!({"kind": "coins", "min_pile": 10, "max_pile": 10});
        check(members, json!({"format": "league", "game": coins, "rounds": 1, "stages": 4}));
    }
}

#[test]
fn in_a_swiss_contest_whoever_is_there_is_seated_once_in_each_stage() {
    for members in 2..=40 {
        check(
            members,
            json!({"format": "swiss", "game": {"kind": "coins", "min_pile": 10, "max_pile": 10}, "rounds": 1}),
        );
    }
}

#[test]
fn at_larger_tables_too_everyone_is_seated_once_in_each_stage() {
    for members in 2..=40 {
        let (format, seats) = (["league", "swiss"][members as usize % 2], 3 + members / 2 % 2);
        check(
            members,
            json!({"format": format, "game": {"kind": "tricks"}, "seats": seats, "rounds": 1, "stages": 2}),
        );
    }
}

#[test]
fn in_a_race_everyone_has_one_table() {
    for members in 2..=40 {
        check(members, json!({"format": "race", "game": {"kind": "hangman", "max_misses": 4}, "rounds": 1}));
    }
}
