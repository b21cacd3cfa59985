//! Clocks for a whole round, and what a club's members see of its contests.

use parlor_protocol::group::{Contest, Snapshot};
use serde_json::{Value, json};

use super::NOON;
use super::behaviour::at;
use super::scenes::{coins, with};

/// The viewer is the first of so many members, who stand in that order.
fn group(size: u32, contest: Value) -> Value {
    let member = |id| json!({ "id": id, "name": format!("Player {id}"), "bot": false, "claimed": true, "online": true });
    let row = |id| json!({ "member": id, "rank": id, "score": 1, "tiebreak": 50 - id, "played": 1, "forfeits": 0, "left": id == 2 });
    let usual = json!({ "number": 1, "seats": 2, "setup": { "kind": "coins" }, "standings": Vec::from_iter((1..=size).map(row)) });
    let contest = with(with(json!(Contest::default()), usual), contest);
    let members = Vec::from_iter((1..=size).map(member));
    with(
        json!(Snapshot::default()),
        json!({ "type": "group", "code": "BCDFGH", "you": 1, "members": members, "contest": contest }),
    )
}

fn meeting(stage: u32, members: &[u32], scores: &[f64]) -> Value {
    json!({ "stage": stage, "table": 1, "members": members, "scores": scores })
}

fn cross_table(group: Value, meetings: Vec<Value>) -> String {
    let reply = json!({ "type": "meetings", "contest": 1, "meetings": meetings });
    at(group).types("x").gets_reply(reply).screen_at(80, 200)
}

#[test]
fn only_the_clock_of_whoever_is_waited_for_runs_and_a_pause_stops_it() {
    for (paused, own) in [(false, "Ada 1:00"), (true, "Ada 1:05")] {
        let mut player = at(with(coins(11), json!({ "clocks_ms": [65_000, 30_000], "paused": paused })));
        player.app.tick(NOON + 5000);
        assert!(player.screen().contains(&format!("{own}  Bob 0:30")), "{}", player.screen());
    }
    let over = json!({ "status": "finished", "to_move": null, "winners": [2], "out_of_time": 1 });
    assert!(at(with(coins(11), over)).screen().contains("Ada has run out of time."));
}

#[test]
fn a_member_for_whom_nobody_waits_is_told_and_any_key_ends_that() {
    let player = at(group(2, json!({ "idle": [1] })));
    assert!(player.screen().contains("You made no move"));
    assert_eq!(player.types("z").sent(), [json!({ "type": "ready" })]);
    assert!(at(group(2, json!({ "idle": [2] }))).types("z").sent().is_empty());
}

#[test]
fn standings_name_leavers_and_the_tie_break_that_decides() {
    let screen = at(group(3, json!({ "struck": [3] }))).screen();
    for text in ["Player 2 (left)", "Sonneborn-Berger", "Player 3 left early"] {
        assert!(screen.contains(text), "{screen}");
    }
}

#[test]
fn a_leagues_rows_add_up_with_byes_and_removed_opponents() {
    let meetings =
        vec![meeting(1, &[1, 2], &[1.5, 0.5]), meeting(2, &[1], &[1.0]), meeting(3, &[9, 1], &[0.0, 2.0])];
    let screen = cross_table(group(2, json!({})), meetings);
    assert!(screen.contains("1  Player 1         4.5     \\    1.5  3"), "{screen}");
}

#[test]
fn a_swiss_of_forty_has_a_column_for_each_stage_and_no_broken_row() {
    let pair = |stage, one| meeting(stage, &[one, 21 + (one + stage) % 20], &[0.5, 0.5]);
    let meetings = (1..=9).flat_map(|stage| (1..=20).map(move |one| pair(stage, one))).collect();
    let screen = cross_table(group(40, json!({ "format": "swiss" })), meetings);
    let own = screen.lines().filter(|line| line.contains("Player 20 ") && line.contains("4.5"));
    assert_eq!(own.map(|line| line.matches(":0.5").count()).sum::<usize>(), 9, "{screen}");
}
