//! Standings and reports, from rounds whose ends are known.

use parlor_protocol::report::Report;
use parlor_protocol::{ErrorCode, Lapse, MemberId};
use serde_json::{Value, json};

use super::evening::Evening;
use crate::group::{Dialect, report};
use crate::room::{Answers, Ask};

/// Plays a contest in which the member whom `loser` names gives up each round.
fn play(evening: &mut Evening, format: &str, stages: u32, loser: impl Fn(MemberId, MemberId) -> MemberId) {
    evening.start(json!({"format": format, "game": {"kind": "coins", "min_pile": 10, "max_pile": 10}, "rounds": 1, "stages": stages}));
    while !evening.is_over() {
        for table in evening.contest().tables {
            let loser = loser(table.members[0], table.members[1]);
            let winner = table.members[0] + table.members[1] - loser;
            for member in [winner, loser, winner] {
                let _ = evening.act(member, json!({"kind": "take", "count": 1}));
            }
            let answers = Answers { turn: evening.table(loser).turn, room: None };
            evening.ask(loser, Ask::Forfeit(answers, Lapse::Crash)).unwrap();
        }
        evening.pass(10);
    }
}

fn table(evening: &Evening) -> Vec<(MemberId, Option<u32>, f64, f64)> {
    evening.contest().standings.iter().map(|row| (row.member, row.rank, row.score, row.tiebreak)).collect()
}

fn sheets(evening: &Evening, wanted: Value) -> Report {
    let dialect = Dialect::check(&serde_json::from_value(wanted).unwrap()).unwrap();
    report(evening.group.code, evening.stored(), Vec::new(), true, dialect).unwrap()
}

/// The lower number wins, but 4 beats 1.
fn upset(one: MemberId, other: MemberId) -> MemberId {
    if one * other == 4 { 1 } else { one.max(other) }
}

#[test]
fn a_league_breaks_ties_by_whom_one_has_beaten() {
    let mut evening = Evening::new(4, 1);
    play(&mut evening, "league", 3, upset);
    let expected =
        [(1, Some(1), 2.0, 3.0), (2, Some(2), 2.0, 2.0), (4, Some(3), 1.0, 2.0), (3, Some(4), 1.0, 1.0)];
    assert_eq!(table(&evening), expected);
}

#[test]
fn a_swiss_contest_breaks_ties_by_whom_one_has_met_and_equals_share_a_rank() {
    let mut evening = Evening::new(4, 1);
    play(&mut evening, "swiss", 3, upset);
    let expected =
        [(1, Some(1), 2.0, 4.0), (2, Some(1), 2.0, 4.0), (3, Some(3), 1.0, 5.0), (4, Some(3), 1.0, 5.0)];
    assert_eq!(table(&evening), expected);
}

#[test]
fn the_overall_standings_sum_each_finished_contest_and_outlast_a_restart() {
    let mut evening = Evening::new(4, 1);
    play(&mut evening, "league", 3, upset);
    play(&mut evening, "swiss", 3, upset);
    evening.restart();
    let overall = evening.group.snapshot(evening.now).overall;
    let sixths: Vec<_> =
        overall.iter().map(|row| (row.member, row.rank, (row.score * 6.0).round())).collect();
    assert_eq!(sixths, [(1, 1, 11.0), (2, 2, 9.0), (4, 3, 3.0), (3, 4, 1.0)]);
}

#[test]
fn whoever_has_opened_less_often_opens() {
    let mut evening = Evening::new(2, 1);
    play(&mut evening, "swiss", 6, MemberId::max);
    assert_eq!(evening.rounds.iter().filter(|(_, round)| round.seats[0].member == 1).count(), 3);
}

#[test]
fn a_house_bot_is_reused_and_has_no_rank() {
    let mut evening = Evening::new(3, 1);
    for _ in 0..2 {
        evening.start(json!({"format": "swiss", "game": {"kind": "coins"}}));
        assert_eq!((evening.contest().stages, table(&evening)[3]), (2, (4, None, 0.0, 0.0)));
        evening.command(json!({"type": "end_contest", "now": true}));
    }
    assert_eq!(evening.group.roster.members.len(), 4);
    assert_eq!((evening.table(1).result, evening.rounds.len()), (None, 0));
}

#[test]
fn a_contest_that_cannot_be_played_is_refused() {
    let mut evening = Evening::new(1, 1);
    for (start, code) in [
        (json!({"format": "league", "game": {"kind": "coins"}}), ErrorCode::TooFewPlayers),
        (json!({"format": "league", "game": {"kind": "hangman"}}), ErrorCode::BadOptions),
        (json!({"format": "race", "game": {"kind": "coins"}}), ErrorCode::BadOptions),
        (json!({"format": "race", "game": {"kind": "hangman"}, "rounds": 101}), ErrorCode::BadOptions),
        (json!({"format": "swiss", "game": {"kind": "coins"}, "stages": 51}), ErrorCode::BadOptions),
    ] {
        assert_eq!(evening.try_start(start.clone()), Err(code), "{start}");
    }
}

#[test]
fn a_sheet_has_a_byte_order_mark_decimal_commas_and_no_formula() {
    let mut evening = Evening::new(0, 1);
    let members = ["=1+1", "Bo; \"B\"", "@Cy"].map(|name| evening.join(name));
    evening
        .start(json!({"format": "league", "game": {"kind": "tricks"}, "seats": 3, "rounds": 1, "stages": 1}));
    evening.leave(members[2], false);
    evening.play(&members);
    let report = sheets(&evening, json!({"separator": ";", "language": "de"}));
    let lines: Vec<_> = report.standings_csv.split_terminator("\r\n").collect();
    assert_eq!(
        lines[0],
        "\u{feff}Platz;Name;Wertung;Feinwertung;Gespielt;Kampflos;Summe;Datum;Wettbewerb;Bemerkung"
    );
    assert!(lines[2].contains(";0,5;") || lines[2].contains(";0,75;"), "{lines:?}");
    assert!(lines[3].starts_with("3;'@Cy;0;0;1;1;"));
    assert!(report.rounds_csv.contains("1;1;'=1+1;") && report.rounds_csv.contains(";\"Bo; \"\"B\"\"\";"));
    assert!(
        !report.rounds_csv.contains(";=") && !report.rounds_csv.contains("\"=") && report.rows.len() == 3
    );
}

#[test]
fn only_the_newest_meetings_are_listed_when_there_are_too_many() {
    let mut evening = Evening::new(2, 1);
    play(&mut evening, "league", 1, upset);
    let stages = &mut evening.group.contest.as_mut().unwrap().stages;
    stages.resize(2500, stages[0].clone());
    let listed: Vec<_> = evening
        .group
        .meetings(evening.group.contest.as_ref().unwrap())
        .meetings
        .iter()
        .map(|meeting| meeting.stage)
        .collect();
    assert_eq!(listed, (501..=2500).collect::<Vec<_>>());
}

#[test]
fn the_decimal_sign_is_chosen_apart_from_the_separator() {
    let mut evening = Evening::new(3, 1);
    evening
        .start(json!({"format": "league", "game": {"kind": "tricks"}, "seats": 3, "rounds": 1, "stages": 1}));
    evening.leave(3, false);
    evening.play(&[1, 2]);
    for (separator, decimal, half) in [(";", ".", ";0."), (";", ",", ";0,"), (",", ",", ",\"0,")] {
        let sheet = sheets(&evening, json!({"separator": separator, "decimal": decimal})).standings_csv;
        assert!(sheet.contains(half), "{sheet}");
    }
}

#[test]
fn a_sheet_has_its_date_and_title_and_the_absent_but_not_the_removed_or_later_members() {
    let mut evening = Evening::new(2, 1);
    evening.command(json!({"type": "add_members", "names": ["Ada"]}));
    evening.pass(23 * 3600);
    evening.start(json!({"format": "race", "game": {"kind": "hangman"}, "rounds": 1, "title": "Unit 3"}));
    evening.play(&[1, 2]);
    evening.command(json!({"type": "remove_member", "member": 2}));
    evening.join("Next week");
    let report = sheets(&evening, json!({"utc_offset": 60}));
    assert_eq!((report.rows.len(), &report.absent), (1, &vec![3]));
    assert_eq!(report.started_at.as_deref(), Some("1970-01-01T23:00:00Z"));
    assert!(
        report
            .standings_csv
            .ends_with(",1970-01-02,\"Unit 3\",\r\n,Ada,,,,,,1970-01-02,\"Unit 3\",absent\r\n")
    );
    assert!(report.rounds_csv.ends_with("\r\nAda,,,,,,,,,1970-01-02,\"Unit 3\",absent\r\n"));
    assert!(!(report.standings_csv + &report.rounds_csv).contains("M2"));
}

#[test]
fn a_contest_that_ends_before_any_round_ranks_nobody() {
    let mut evening = Evening::new(2, 1);
    evening.start(json!({"format": "league", "game": {"kind": "coins"}}));
    evening.command(json!({"type": "end_contest", "now": true}));
    assert_eq!(table(&evening), [(1, None, 0.0, 0.0), (2, None, 0.0, 0.0)]);
    assert_eq!(evening.group.snapshot(evening.now).overall, []);
}

#[test]
fn a_group_keeps_a_thousand_contests_and_refuses_the_next_until_one_is_deleted() {
    let mut evening = Evening::new(2, 1);
    (0..1000).for_each(|_| play(&mut evening, "league", 1, MemberId::max));
    let next = json!({"format": "league", "game": {"kind": "coins"}});
    assert_eq!(evening.try_start(next.clone()), Err(ErrorCode::GroupFull));
    assert_eq!(evening.group.snapshot(evening.now).overall[0].score, 1000.0);
    evening.command(json!({"type": "delete_contest", "contest": 7}));
    assert_eq!(evening.group.snapshot(evening.now).overall[0].score, 999.0);
    evening.start(next);
}

#[test]
fn a_race_has_every_word_of_a_long_list() {
    let mut evening = Evening::new(1, 1);
    let words: Vec<_> = (0..300).map(|number| json!({"word": format!("no {number}")})).collect();
    evening.command(json!({"type": "set_words", "words": words}));
    evening.start(json!({"format": "race", "game": {"kind": "hangman"}}));
    evening.play(&[1]);
    let raced =
        evening.rounds.iter().map(|(_, round)| round.attempt.as_ref().unwrap().entry["word"].to_string());
    assert_eq!(raced.collect::<std::collections::HashSet<_>>().len(), 300);
}
