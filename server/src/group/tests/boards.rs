//! Contests on real boards, whose results the leader enters.

use parlor_protocol::{ErrorCode, MemberId};
use serde_json::{Value, json};

use super::evening::Evening;
use crate::group::{Dialect, report};

fn begin(members: u32, format: &str, stages: Option<u32>) -> Evening {
    let mut evening = Evening::new(0, 1);
    evening.command(
        json!({"type": "add_members", "names": (1..=members).map(|id| format!("M{id}")).collect::<Vec<_>>()}),
    );
    evening.start(json!({"format": format, "boards": true, "stages": stages}));
    evening
}

fn enter(evening: &mut Evening, result: impl Fn(&[MemberId]) -> &'static str) {
    let contest = evening.contest();
    for (table, number) in contest.tables.iter().zip(1..).filter(|(table, _)| table.result.is_none()) {
        evening.command(json!({"type": "set_result", "stage": contest.stage, "table": number, "result": result(&table.members)}));
    }
}

fn lower_wins(members: &[MemberId]) -> &'static str {
    if members[0] < members[1] { "1-0" } else { "0-1" }
}

/// Makes the stage have just these boards, by hand, and enters their results.
fn play(evening: &mut Evening, boards: &[([MemberId; 2], &'static str)]) {
    for (index, (members, _)) in boards.iter().enumerate() {
        for (seat, member) in members.iter().enumerate() {
            let there = evening.contest().tables[index].members[seat];
            evening.command(json!({"type": "swap_members", "a": there, "b": member}));
        }
    }
    enter(evening, |members| boards.iter().find(|(own, _)| own == members).unwrap().1);
}

fn refusal(evening: &Evening, command: Value) -> Option<ErrorCode> {
    evening.group.decide(&serde_json::from_value(command).unwrap()).err().map(|refusal| refusal.code)
}

/// 5 comes late, 2 and 4 both forfeit in the second stage, and 1 leaves after it.
fn unplayed_stages() -> Evening {
    let mut evening = begin(4, "swiss", Some(3));
    play(&mut evening, &[([1, 2], "1-0"), ([3, 4], "1/2")]);
    evening.command(json!({"type": "add_members", "names": ["M5"]}));
    evening.next_stage(None).unwrap();
    play(&mut evening, &[([3, 1], "0-1"), ([2, 4], "--")]);
    evening.command(json!({"type": "set_absent", "member": 1, "absent": true}));
    evening.next_stage(None).unwrap();
    play(&mut evening, &[([2, 3], "1-0"), ([4, 5], "-+")]);
    evening.next_stage(None).unwrap();
    evening
}

#[test]
fn buchholz_counts_unplayed_stages_as_fide_does() {
    let mut rows: Vec<_> =
        unplayed_stages().contest().standings.iter().map(|it| (it.member, it.score, it.tiebreak)).collect();
    rows.sort_by_key(|row| row.0);
    // 1 counts as 2½ for the others, and a dummy as at most 1½ or as the opponent who did not come.
    assert_eq!(
        rows,
        [
            (1, 2.0, 1.0 + 0.5 + 1.5),
            (2, 1.0, 2.5 + 0.5 + 0.5),
            (3, 0.5, 0.5 + 2.5 + 1.0),
            (4, 0.5, 0.5 * 3.0),
            (5, 2.0, 1.5 + 1.5 + 0.5)
        ]
    );
}

#[test]
fn whoever_misses_only_the_last_stage_has_not_left() {
    for (missed, has_left) in [(1, false), (2, true)] {
        let mut evening = begin(8, "swiss", Some(4));
        for to_come in (0..4).rev() {
            enter(&mut evening, lower_wins);
            if to_come == missed {
                evening.command(json!({"type": "set_absent", "member": 1, "absent": true}));
            }
            evening.next_stage(None).unwrap();
        }
        let standings = evening.contest().standings;
        assert_eq!(standings.iter().find(|row| row.member == 1).unwrap().left, has_left);
    }
}

#[test]
fn the_report_file_has_fides_columns() {
    let evening = unplayed_stages();
    let dialect = Dialect::check(&Default::default()).unwrap();
    let trf = report(evening.group.code, evening.stored(), Vec::new(), true, dialect).unwrap().trf.unwrap();
    let line = |name| trf.lines().find(|line| line.get(14..47).map(str::trim) == Some(name)).unwrap();
    let (number, late) = (&line("M4")[4..8], line("M5"));
    assert_eq!(
        [&late[..8], &late[80..89], &late[91..]],
        ["001    5", " 2.0    1", &format!("0000 - Z  0000 - U  {number} b +")]
    );
}

#[test]
fn only_games_that_were_played_are_rated() {
    let ratings = unplayed_stages().group.season().ratings(&[], Some("boards"));
    let games: Vec<_> =
        ratings.ratings.iter().map(|row| (row.member, row.games, row.history.len())).collect();
    assert_eq!((games[0], games[4], ratings.kinds), ((1, 2, 2), (5, 0, 0), vec!["boards".into()]));
    // Glicko-2 gives 1662.3 for a first win against another newcomer.
    assert_eq!(
        json!([ratings.ratings[0].history[0].rating, ratings.ratings[0].opponents[0]]),
        json!([1662.3, {"member": 2, "wins": 1, "draws": 0, "losses": 0}])
    );
}

#[test]
fn everyone_has_one_bye_at_most_and_meets_nobody_twice() {
    for (members, format) in (2..=40).flat_map(|members| [(members, "swiss"), (members.min(13), "league")]) {
        let (mut evening, mut met) = (begin(members, format, None), Vec::new());
        while !evening.is_over() {
            let contest = evening.contest();
            for mut pair in
                contest.tables.into_iter().map(|table| table.members).chain(contest.bye.map(|bye| vec![bye]))
            {
                pair.sort_unstable();
                assert!(!met.contains(&pair), "{pair:?} of {members} in a {format}");
                met.push(pair);
            }
            assert_eq!(evening.next_stage(None), Err(ErrorCode::WrongStatus));
            enter(&mut evening, lower_wins);
            evening.next_stage(None).unwrap();
        }
        let contest = evening.contest();
        assert_eq!((contest.standings[0].member, contest.standings[0].score), (1, contest.stages.into()));
        assert_eq!(met.concat().len() as u32, members * contest.stages);
    }
}

#[test]
fn a_contest_stays_open_while_others_are_played_and_can_be_corrected_after_its_end() {
    let mut evening = begin(2, "league", None);
    let black = evening.contest().tables[0].members[1];
    let players = ["Ada", "Bo"].map(|name| evening.join(name));
    evening.start(json!({"format": "league", "game": {"kind": "coins"}, "programs": true}));
    let mut result = json!({"type": "set_result", "contest": 1, "stage": 1, "table": 1, "result": "1-0"});
    evening.command(result.clone());
    assert_eq!(evening.group.snapshot(evening.now).open_contests, [1, 2]);
    evening.play(&players);
    evening.restart();
    evening.next_stage(Some(1)).unwrap();
    result["result"] = "0-1".into();
    evening.command(result);
    let snapshot = evening.group.snapshot(evening.now);
    assert_eq!(
        (
            snapshot.open_contests.len(),
            snapshot.overall.iter().find(|row| row.member == black).unwrap().score
        ),
        (0, 1.0)
    );
}

#[test]
fn an_earlier_open_contest_is_shown_as_it_stands_after_each_change() {
    let mut evening = begin(2, "league", None);
    evening.start(json!({"format": "league", "boards": true}));
    let shown = |evening: &Evening| {
        let others = evening.group.snapshot(evening.now).other_contests;
        json!(others.iter().map(|it| (it.tables[0].result, &it.absent)).collect::<Vec<_>>())
    };
    assert_eq!(shown(&evening), json!([[null, []]]));
    evening.command(json!({"type": "set_result", "contest": 1, "stage": 1, "table": 1, "result": "1-0"}));
    assert_eq!(shown(&evening), json!([["1-0", []]]));
    evening.command(json!({"type": "set_absent", "member": 2, "absent": true}));
    evening.command(json!({"type": "end_contest", "contest": 2}));
    assert_eq!(shown(&evening), json!([["1-0", [2]]]));
    evening.group.erase(&(2..3));
    assert_eq!(shown(&evening), json!([]));
}

#[test]
fn a_stage_is_taken_back_or_changed_only_before_it_has_a_result() {
    let mut evening = begin(4, "swiss", None);
    enter(&mut evening, lower_wins);
    assert_eq!(refusal(&evening, json!({"type": "undo_stage"})), Some(ErrorCode::WrongStatus));
    assert_eq!(
        refusal(&evening, json!({"type": "swap_members", "a": 1, "b": 2})),
        Some(ErrorCode::WrongStatus)
    );
    assert_eq!(
        refusal(&evening, json!({"type": "set_result", "stage": 2, "table": 1})),
        Some(ErrorCode::BadOptions)
    );
    let before = evening.contest();
    evening.next_stage(None).unwrap();
    evening.command(json!({"type": "undo_stage"}));
    assert_eq!(evening.contest(), before);
}

#[test]
fn a_draw_in_a_knockout_is_played_again_with_the_other_colours() {
    let mut evening = begin(4, "knockout", None);
    let drawn = evening.contest().tables[0].members.clone();
    enter(&mut evening, |members| if members == drawn { "1/2" } else { lower_wins(members) });
    evening.next_stage(None).unwrap();
    let contest = evening.contest();
    assert_eq!(
        json!([contest.stages, contest.tables.len(), contest.tables[0].members]),
        json!([3, 1, [drawn[1], drawn[0]]])
    );
    for _ in 0..2 {
        enter(&mut evening, lower_wins);
        evening.next_stage(None).unwrap();
    }
    assert_eq!((evening.is_over(), evening.contest().standings[0].member), (true, 1));
}

#[test]
fn an_open_contest_keeps_no_later_one_from_being_erased_in_time() {
    let mut evening = begin(2, "league", None);
    let players = ["Ada", "Bo"].map(|name| evening.join(name));
    evening.start(json!({"format": "league", "game": {"kind": "coins"}, "programs": true}));
    evening.play(&players);
    let erased = evening.group.prune(std::time::Duration::MAX).erases;
    evening.group.erase(&erased);
    assert_eq!((erased, evening.contest().number), (2..3, 1));
}
