//! Questions: their screens, and keys that come early, late or twice.

use crossterm::event::KeyCode;
use parlor_protocol::group::{Contest, Snapshot};
use ratatui::style::Modifier;
use serde_json::{Value, json};

use super::behaviour::at;
use super::scenes::with;
use super::{Event, NOON, Player, Venue};
use crate::text::Texts;

fn room(view: Value, changes: Value) -> Value {
    let choices = (0..view["choices"].as_array().map_or(0, Vec::len))
        .map(|at| json!({ "kind": "answer", "index": at }));
    let moves: Vec<_> = choices.chain([json!({ "kind": "pass" })]).collect();
    let game = with(json!({ "kind": "quiz", "prompt": "notwendig", "moves": moves }), view);
    let seat = json!({ "name": "Ada", "bot": false, "online": true, "wins": 0, "rematch": false });
    let room = json!({
        "type": "room", "code": "KQ7M2X", "kind": "quiz", "status": "playing", "round": 2, "turn": 1, "you": 1, "host": 1,
        "to_move": 1, "spectators": 0, "winners": [], "private": false, "setup": { "kind": "quiz" }, "seats": [seat], "game": game,
    });
    with(room, changes)
}

fn typed() -> Value {
    room(json!({}), json!({}))
}

fn choice(text: &str) -> Value {
    room(json!({ "choices": ["one", text, "two", text] }), json!({}))
}

fn almost() -> Value {
    let given = json!([["nec", false], ["c", true], ["essary", false]]);
    let difference = json!({ "given": given, "solution": [["necessary", false]] });
    let view = json!({ "given": "neccessary", "verdict": "almost", "solution": "necessary", "difference": difference });
    room(view, json!({ "status": "finished", "turn": 2, "to_move": null }))
}

fn group(changes: Value) -> Value {
    let game = json!({ "kind": "quiz", "prompt": "the dog", "choices": ["die Katze", "der Hund", "das Pferd", "die Kuh"] });
    let question = json!({
        "number": 2, "open": true, "game": game, "clock_ms": 25_000, "time_stopped": false,
        "answered": 3, "asked": 5, "right": 0, "almost": 0, "wrong": 0,
    });
    let contest =
        json!({ "format": "race", "setup": { "kind": "quiz" }, "rounds": 20, "question": question });
    let contest = with(json!(Contest::default()), contest);
    let group =
        with(json!(Snapshot::default()), json!({ "type": "group", "code": "BCDFGH", "contest": contest }));
    with(group, changes)
}

pub fn scenes(texts: Texts) -> Vec<(&'static str, Player)> {
    let at = |room| Player::seated(texts, Venue::Server, room);
    let long = "a long definition that goes on and on ".repeat(6)[..200].to_owned();
    let all_long =
        room(json!({ "prompt": long, "choices": [long, long, "狗".repeat(100), long] }), json!({}));
    let held = json!({ "to_move": null, "group": "BCDFGH", "rounds": 20, "together": true, "held": { "kind": "answer", "text": "needed" } });
    vec![
        ("quiz_typed", at(typed()).types("必要 2?")),
        ("quiz_long_choices", at(all_long)),
        ("quiz_almost", at(typed()).hears(almost())),
        ("quiz_held", at(group(json!({ "you": 1 }))).hears(room(json!({}), held))),
        ("quiz_leader", at(group(json!({ "leader": true })))),
    ]
}

fn actions(mut player: Player) -> Value {
    player.sent().iter().map(|request| request.get("action").unwrap_or(&request["type"]).clone()).collect()
}

fn later(mut player: Player) -> Player {
    player.app.tick(NOON + 1000);
    player
}

#[test]
fn no_character_of_an_answer_is_a_command_and_a_question_mark_alone_passes() {
    let text = "? q r /1 狗 كلب";
    assert_eq!(actions(at(typed()).types(text).types("\n")), json!([{ "kind": "answer", "text": text }]));
    assert_eq!(actions(at(typed()).types("?\n")), json!([{ "kind": "pass" }]));
    assert_eq!(actions(at(choice("x")).types("?")), json!([{ "kind": "pass" }]));
    let late = later(at(typed()).hears(almost())).types("r q?");
    assert!(late.app.dialog.is_none() && actions(late) == json!([]));
}

#[test]
fn a_second_enter_neither_skips_the_solution_nor_answers_the_next_question() {
    assert_eq!(actions(at(typed()).hears(almost()).types("\n")), json!([]));
    assert_eq!(actions(later(at(typed()).hears(almost())).types("\n\n")), json!(["rematch"]));
    assert_eq!(
        [typed(), choice("x")].map(|room| actions(later(at(room)).types("\n \n"))),
        [json!([]), json!([])]
    );
}

#[test]
fn a_choice_is_taken_by_its_digit_the_arrows_or_a_click() {
    let arrows = (0..3).fold(at(choice("x")), |player, _| player.presses(KeyCode::Down));
    for player in [at(choice("x")).types("3"), arrows.types("\n"), at(choice("x")).clicks("two")] {
        assert_eq!(actions(player), json!([{ "kind": "answer", "index": 2 }]));
    }
}

#[test]
fn the_difference_shows_without_colour() {
    let (buffer, _) = at(almost()).render(80, 24, false);
    let letters = buffer.content.iter().filter(|cell| cell.symbol() == "c");
    assert_eq!(letters.filter(|cell| cell.modifier.contains(Modifier::REVERSED)).count(), 1);
}

#[test]
fn practice_ends_with_esc_or_the_connection_and_the_member_stays() {
    let table = room(json!({}), json!({ "group": "BCDFGH", "practice": true }));
    let practising = || at(group(json!({ "you": 1, "contest": null }))).hears(table.clone());
    let left = practising().types("\x1b").hears(table.clone());
    for player in [&left, &later(practising().event(Event::Lost))] {
        assert!(player.screen().contains("Group BCDFGH"), "{}", player.screen());
    }
    assert_eq!(actions(left), json!(["leave"]));
}
