//! Each way of being absent, and what it costs.

use parlor_protocol::group::ContestStatus::{Break, Finished, Running};
use parlor_protocol::{ErrorCode, Lapse, MemberId, Status};
use serde_json::{Value, json};

use super::evening::Evening;
use crate::room::Ask;

/// On a pile so large that no round ends by itself within a few moves.
fn contest(format: &str, more: Value) -> Value {
    let mut start = json!({"format": format, "game": {"kind": "coins", "min_pile": 30, "max_pile": 30}});
    start.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    start
}

fn race(words: u32) -> Value {
    json!({"format": "race", "game": {"kind": "hangman"}, "rounds": words})
}

/// The member who is to move at member 1's table, and the other one.
fn mover_and_other(evening: &Evening) -> (MemberId, MemberId) {
    let table = evening.table(1);
    let member = |index: usize| table.seats[index].as_ref().unwrap().member.unwrap();
    (member(table.to_move.unwrap().index()), member(1 - table.to_move.unwrap().index()))
}

fn take_one() -> Value {
    json!({"kind": "take", "count": 1})
}

#[test]
fn the_stand_ins_third_move_forfeits_the_round() {
    let mut evening = Evening::new(2, 1);
    evening.start(contest("league", json!({"rounds": 1})));
    let (slow, other) = mover_and_other(&evening);
    for _ in 0..2 {
        evening.pass(30);
        evening.act(other, take_one()).unwrap();
    }
    evening.pass(29);
    assert_eq!(evening.table(slow).status, Status::Playing);
    evening.pass(1);
    assert_eq!([evening.standing(slow), evening.standing(other)], [(0.0, 1, 1), (1.0, 1, 0)]);
    assert_eq!(evening.table(slow).forfeits[0].cause, Lapse::Timeout);
}

#[test]
fn a_seat_whose_stand_in_made_most_of_its_moves_forfeits_even_a_round_that_it_won() {
    let mut evening = Evening::new(2, 1);
    evening.start(
        json!({"format": "league", "game": {"kind": "coins", "min_pile": 10, "max_pile": 10}, "rounds": 1}),
    );
    let (slow, other) = mover_and_other(&evening);
    while !evening.is_over() {
        evening.pass(30);
        evening.play(&[other]);
    }
    assert_eq!((evening.standing(slow), evening.table(slow).places), ((0.0, 1, 1), Some(vec![2, 1])));
}

#[test]
fn a_phone_that_sleeps_through_the_break_is_seated_and_one_that_stays_away_drops_out_until_it_is_back() {
    let mut evening = Evening::new(4, 1);
    evening.start(contest("swiss", json!({"rounds": 1, "stages": 50, "turn_seconds": 600})));
    evening.play(&[1, 2, 3, 4]);
    evening.online(4, false);
    let is_seated =
        |evening: &Evening| evening.contest().tables.iter().any(|table| table.members.contains(&4));
    let mut stages = Vec::new();
    for _ in 0..32 {
        evening.pass(10);
        evening.play(&[1, 2, 3]);
        stages.push(is_seated(&evening));
    }
    assert_eq!((stages[0], stages[25], stages[31]), (true, true, false));
    // The grace time was given once, or there would not have been time for so many stages.
    assert!(evening.standing(4).2 > 5);
    evening.online(4, true);
    for _ in 0..30 {
        evening.pass(1);
        evening.play(&[1, 2, 3]);
    }
    assert!(is_seated(&evening));
}

#[test]
fn an_absent_pair_stalls_nobody() {
    let mut evening = Evening::new(4, 1);
    evening.start(contest("league", json!({"stages": 1})));
    let tables = evening.contest().tables;
    tables[0].members.iter().for_each(|&member| evening.online(member, false));
    evening.play(&tables[1].members);
    evening.pass(80);
    assert!(evening.is_over());
    assert!(tables[0].members.iter().all(|&member| evening.standing(member) == (0.0, 2, 2)));
}

#[test]
fn a_pause_refuses_moves_and_stops_clocks_and_breaks() {
    let mut evening = Evening::new(3, 1);
    evening.start(contest("league", json!({"rounds": 1})));
    evening.pass(10);
    evening.pause(true);
    evening.pass(500);
    assert_eq!(evening.act(1, take_one()), Err(ErrorCode::Paused));
    assert!(evening.contest().tables.iter().all(|table| table.played == 0));
    assert!([1, 2, 3].iter().any(|&member| evening.table(member).clock_ms == Some(20_000)));
    evening.pause(false);
    while evening.contest().status == Running {
        evening.pass(1);
        evening.play(&[1, 2, 3]);
    }
    evening.pause(true);
    evening.pass(500);
    evening.pause(false);
    assert_eq!((evening.contest().status, evening.contest().next_ms), (Break, Some(10_000)));
}

#[test]
fn after_a_restart_nothing_runs_until_all_are_back_or_the_grace_time_has_passed() {
    for all_return in [true, false] {
        let mut evening = Evening::new(2, 1);
        evening.start(contest("league", json!({})));
        let (slow, other) = mover_and_other(&evening);
        evening.restart();
        evening.pass(200);
        evening.online(other, true);
        evening.pass(50);
        assert_eq!(evening.table(other).clock_ms, Some(30_000));
        evening.online(slow, all_return);
        evening.pass(15);
        assert_eq!(evening.table(other).clock_ms, Some(if all_return { 15_000 } else { 25_000 }));
    }
}

#[test]
fn an_outage_of_the_wifi_ends_no_race() {
    let mut evening = Evening::new(3, 1);
    evening.start(race(2));
    evening.play(&[1]);
    [1, 2, 3].into_iter().for_each(|member| evening.online(member, false));
    evening.pass(240);
    evening.online(1, true);
    evening.pass(55);
    evening.online(2, true);
    evening.online(3, true);
    evening.play(&[2, 3]);
    assert_eq!([1, 2, 3].map(|member| evening.standing(member).1), [2; 3]);
    assert!(evening.is_over());
}

#[test]
fn only_the_leader_ends_a_race_of_people_that_someone_has_not_finished() {
    for (programs, status) in [(false, Running), (true, Finished)] {
        let mut evening = Evening::new(3, 1);
        evening
            .start(json!({"format": "race", "game": {"kind": "hangman"}, "rounds": 2, "programs": programs}));
        evening.play(&[1]);
        [2, 3].into_iter().for_each(|member| evening.online(member, false));
        evening.pass(59);
        assert_eq!(evening.contest().status, Running);
        evening.pass(5000);
        assert_eq!((evening.contest().status, evening.standing(2)), (status, (0.0, 0, 0)));
    }
}

#[test]
fn a_race_that_the_leader_ends_waits_for_no_offline_racer() {
    let mut evening = Evening::new(2, 1);
    evening.start(race(2));
    evening.online(2, false);
    evening.command(json!({"type": "end_contest", "now": false}));
    evening.play(&[1]);
    assert_eq!((evening.contest().status, evening.standing(1).1), (Finished, 1));
}

#[test]
fn whoever_leaves_a_race_or_sleeps_through_its_start_loses_no_word() {
    let mut evening = Evening::new(2, 1);
    evening.command(json!({"type": "add_members", "names": ["Ada"]}));
    evening.online(2, false);
    evening.start(json!({"format": "race", "game": {"kind": "hangman"}, "rounds": 3, "turn_seconds": 20}));
    let borrowed = evening.join("Ada");
    evening.leave(borrowed, false);
    evening.play(&[1]);
    evening.pass(500);
    assert_eq!([evening.standing(2), evening.standing(borrowed)], [(0.0, 0, 0); 2]);
    evening.online(2, true);
    let ada = evening.join("Ada");
    evening.play(&[2, ada]);
    assert_eq!([2, ada].map(|member| (evening.standing(member).1, evening.standing(member).2)), [(3, 0); 2]);
    assert!(evening.is_over());
}

#[test]
fn a_race_does_not_wait_for_someone_who_was_removed() {
    let mut evening = Evening::new(2, 1);
    evening.start(race(2));
    evening.command(json!({"type": "remove_member", "member": 2}));
    evening.play(&[1]);
    assert!(evening.is_over());
}

/// A league of six in which members 2 to 6 have dropped, each so many seconds after the last.
fn after_drops(apart: u64) -> Evening {
    let mut evening = Evening::new(6, 1);
    evening.start(contest("league", json!({"turn_seconds": 600})));
    for member in 2..=6 {
        evening.online(member, false);
        evening.pass(apart);
    }
    evening.pass(1000);
    evening
}

fn outage(evening: &Evening) -> Option<Vec<MemberId>> {
    evening.group.snapshot(evening.now).outage
}

#[test]
fn when_most_drop_together_time_stops_until_most_are_back() {
    let mut evening = after_drops(2);
    assert_eq!((outage(&evening), evening.rounds.len()), (Some(vec![2, 3, 4, 5, 6]), 0));
    [2, 3].into_iter().for_each(|member| evening.online(member, true));
    assert_eq!(outage(&evening), Some(vec![4, 5, 6]));
    evening.online(4, true);
    assert!(outage(&evening).is_none() && evening.group.attendance.time.is_running());
}

#[test]
fn the_leader_can_go_on_without_those_who_dropped_together() {
    let mut evening = after_drops(0);
    evening.command(json!({"type": "go_on"}));
    evening.pass(100);
    assert!(outage(&evening).is_none() && !evening.rounds.is_empty());
}

#[test]
fn members_who_drop_one_by_one_stop_nothing() {
    let evening = after_drops(11);
    assert!(outage(&evening).is_none() && !evening.rounds.is_empty());
}

#[test]
fn after_a_restart_the_one_on_the_servers_own_machine_does_not_win_by_being_back_alone() {
    let mut evening = Evening::new(4, 1);
    evening.start(contest("league", json!({})));
    evening.restart();
    evening.online(1, true);
    evening.pass(1000);
    assert_eq!((outage(&evening), evening.rounds.len()), (Some(vec![2, 3, 4]), 0));
}

#[test]
fn ending_a_paused_or_deserted_contest_finishes_it_and_leaves_no_pause() {
    for (now, online) in [(false, true), (true, true), (false, false)] {
        let mut evening = Evening::new(2, 1);
        evening.start(contest("league", json!({})));
        evening.pause(true);
        [1, 2].into_iter().for_each(|member| evening.online(member, online));
        evening.command(json!({"type": "end_contest", "now": now}));
        evening.play(&[1, 2]);
        assert!(evening.is_over() && !evening.group.roster.paused, "{now} {online}");
    }
}

#[test]
fn in_a_race_a_clock_that_runs_out_loses_the_word_and_the_next_waits_to_be_asked_for() {
    let mut evening = Evening::new(1, 1);
    evening.start(json!({"format": "race", "game": {"kind": "hangman"}, "rounds": 2, "turn_seconds": 20}));
    evening.pass(500);
    assert_eq!((evening.standing(1), evening.table(1).status), ((0.0, 1, 0), Status::Finished));
    evening.ask(1, Ask::Rematch).unwrap();
    assert_eq!((evening.table(1).round, evening.table(1).turn), (2, 1));
}

#[test]
fn a_member_who_is_removed_in_mid_round_forfeits_it_and_the_rest_without_waits() {
    let mut evening = Evening::new(2, 1);
    evening.start(contest("swiss", json!({"rounds": 5})));
    evening.act(mover_and_other(&evening).0, take_one()).unwrap();
    evening.command(json!({"type": "remove_member", "member": 2}));
    let contest = evening.contest();
    assert_eq!((contest.status, contest.standings.len(), evening.standing(1)), (Finished, 1, (5.0, 5, 0)));
    assert!(evening.table(1).names.unwrap().contains(&None));
}

#[test]
fn with_three_seats_the_others_play_on_after_a_forfeit() {
    let mut evening = Evening::new(3, 1);
    evening
        .start(json!({"format": "league", "game": {"kind": "tricks"}, "seats": 3, "rounds": 1, "stages": 1}));
    evening.leave(3, false);
    assert_eq!(evening.table(1).status, Status::Playing);
    evening.play(&[1, 2]);
    assert_eq!((evening.standing(1).0 + evening.standing(2).0, evening.standing(3)), (1.5, (0.0, 1, 1)));
}

#[test]
fn a_program_forfeits_at_its_first_timeout_or_illegal_move() {
    let mut evening = Evening::new(2, 1);
    evening.start(contest("league", json!({"programs": true, "turn_seconds": 1})));
    let (first, second) = mover_and_other(&evening);
    assert_eq!(evening.act(second, take_one()), Err(ErrorCode::NotYourTurn));
    assert_eq!(
        evening.act(first, json!({"kind": "take", "count": 9})),
        Err(ErrorCode::Other("take_too_many".parse().unwrap()))
    );
    evening.pass(1);
    assert_eq!([first, second].map(|member| evening.standing(member)), [(0.0, 2, 1); 2]);
}

#[test]
fn a_swiss_break_lasts_until_there_are_two() {
    let mut evening = Evening::new(2, 1);
    evening.start(contest("swiss", json!({"rounds": 1, "stages": 2})));
    evening.play(&[1, 2]);
    evening.leave(2, false);
    evening.pass(500);
    assert_eq!((evening.contest().status, evening.contest().next_ms), (Break, None));
    let late = evening.join("Late");
    assert_eq!((evening.contest().stage, evening.standing(late)), (2, (0.0, 0, 0)));
}

#[test]
fn a_wrong_name_can_be_given_back_without_a_trace() {
    let mut evening = Evening::new(1, 1);
    evening.command(json!({"type": "add_members", "names": ["Ada"]}));
    evening.start(race(2));
    for name in ["ada", "Adaa"] {
        let member = evening.join(name);
        evening.leave(member, true);
    }
    let members = evening.group.snapshot(evening.now).members;
    assert_eq!(
        members.iter().map(|member| (&*member.name, member.claimed)).collect::<Vec<_>>(),
        [("M1", true), ("Ada", false)]
    );
    assert_eq!(evening.standing(2), (0.0, 0, 0));
}
