//! Rounds that version 0.1.0 stored must replay as they were played.
//!
//! Each line of the fixture is a random round that its code played: the deal, and for each move the seat, its
//! view, the stored move and the milliseconds since the start; then the last view, the winners and the points.

use std::time::Duration;

use serde_json::{Value, json};

use super::script::begin;
use crate::{Game, Viewer};

/// A view may have gained fields.
#[track_caller]
fn assert_shows(view: &Value, released: &Value) {
    for (field, value) in released.as_object().unwrap() {
        assert_eq!(&view[field], value, "{field} of {released}");
    }
}

fn replay(round: &Value) -> Game {
    let mut game = begin(round["deal"].clone()).unwrap();
    for step in round["moves"].as_array().unwrap() {
        let seat = game.to_move().unwrap();
        assert_eq!(json!(seat), step["seat"]);
        assert_shows(&game.seen_by(seat.0), &step["view"]);
        let at = Duration::from_millis(step["at"].as_u64().unwrap());
        game.play_at(json!(game.older(&step["move"])), at);
    }
    game
}

#[test]
fn released_rounds_replay_with_the_same_views_and_results() {
    let rounds: Vec<&str> = include_str!("../../../fixtures/rounds-0.1.0.jsonl").lines().collect();
    assert!(rounds.len() >= 12);
    for round in rounds.iter().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let game = replay(&round);
        assert_shows(&json!(game.view(Viewer::SPECTATOR)), &round["view"]);
        assert_eq!(json!(game.winners()), round["winners"]);
        assert_eq!(json!(game.outcome().unwrap().points), round["points"]);
    }
}
