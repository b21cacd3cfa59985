//! Resigning, and offering or answering a draw or a move taken back.

use serde_json::{Value, json};

use super::Effect;
use super::behaviour::at;
use super::scenes::{coins, finished, hangman, tricks, with};

fn offered(room: Value, what: &str) -> Value {
    with(room, json!({ "offer": { "seat": 2, "what": what } }))
}

#[test]
fn resigning_asks_once_more_and_needs_two_seats() {
    for keys in ["\x0f1", "\x0f11", "\x0f1\n", "\x0f\n\n"] {
        assert!(at(hangman(json!({}))).types(keys).sent().is_empty(), "{keys:?}");
    }
    assert_eq!(at(coins(11)).clicks("^O").types("1y").sent(), [json!({ "type": "resign" })]);
    assert!(at(tricks(json!({}))).types("\x0f").app.dialog.is_none());
}

#[test]
fn the_question_does_not_outlast_its_round() {
    let next = with(coins(20), json!({ "round": 3, "turn": 9 }));
    assert!(at(coins(11)).types("\x0f1").hears(next).types("y").sent().is_empty());
}

#[test]
fn only_what_may_be_offered_is_shown() {
    let mut player = at(with(coins(11), json!({ "may_offer": ["undo"] }))).types("\x0f2");
    assert!(player.sent().is_empty() && !player.screen().contains("Offer a draw"));
    assert_eq!(player.types("3").sent(), [json!({ "type": "offer", "what": "undo" })]);
}

#[test]
fn an_offer_rings_and_takes_no_key_from_the_game() {
    let mut player = at(hangman(json!({}))).types("g").hears(offered(hangman(json!({})), "draw"));
    assert!(player.effects() == [Effect::Bell] && player.screen().contains("^O  Bob offers a draw."));
    let mut player = player.types("\n\x0f2");
    let sent = player.sent();
    assert_eq!(
        (&sent[0]["action"]["letter"], &sent[1]),
        (&json!("g"), &json!({ "type": "answer_offer", "accept": false }))
    );
}

#[test]
fn the_answer_of_a_bot_and_the_ending_are_told() {
    let asking = |key| at(with(coins(11), json!({ "may_offer": ["draw", "undo"] }))).types("\x0f").types(key);
    assert!(asking("2").hears(coins(11)).screen().contains("declined"));
    assert!(
        asking("3")
            .hears(with(coins(14), json!({ "turn": 8, "recent": [] })))
            .screen()
            .contains("The move is taken")
    );
    let end = with(finished(coins(11), json!([1])), json!({ "resigned": 2 }));
    assert!(at(coins(11)).hears(end).screen().contains("Bob has resigned."));
}
