//! A script's round: its console, board and choices, and keys that come while lines arrive.

use crossterm::event::KeyCode;
use serde_json::{Value, json};

use super::behaviour::at;
use super::scenes::with;

fn room(seats: usize, view: Value, changes: Value) -> Value {
    let count = view["question"]["choices"].as_array().map_or(0, Vec::len);
    let moves: Vec<_> = (0..count).map(|at| json!({ "kind": "answer", "index": at })).collect();
    let to_move = view["question"].is_object().then_some(1);
    let game = with(json!({ "kind": "script", "title": "Fruit", "lines": [], "moves": moves }), view);
    let seat = |at| json!({ "name": format!("Pupil {at}"), "bot": false, "online": true, "wins": 0, "rematch": false });
    let room = json!({
        "type": "room", "code": "KQ7M2X", "kind": "script", "status": "playing", "round": 1, "turn": 1, "you": 1, "host": 1,
        "to_move": to_move, "spectators": 0, "winners": [], "private": true, "seats": Vec::from_iter((1..=seats).map(seat)),
        "setup": { "kind": "script", "title": "Fruit", "about": "Pick one.\nThe ripest wins." }, "game": game,
    });
    with(room, changes)
}

fn asks(choices: Vec<String>) -> Value {
    let lines = ["名前\tscore", "Ada\t12", &"A long line is wrapped. ".repeat(3)];
    room(12, json!({ "lines": lines, "question": { "prompt": "Which?", "choices": choices } }), json!({}))
}

fn board() -> Value {
    let rows = vec![[vec!["🌊"; 29], vec!["🚢"]].concat(); 30];
    let question = json!({ "prompt": "Fire!", "choices": ["(0, 0)", "(29, 29)", "wait"], "cells": [[0, 0], [29, 29], null] });
    room(2, json!({ "lines": ["Miss."], "board": rows, "question": question }), json!({}))
}

fn answers(mut player: super::Player) -> Vec<Value> {
    player.sent().into_iter().map(|sent| sent["action"].clone()).collect()
}

#[test]
fn screens() {
    let numbers = at(asks((1..=500).map(|it| it.to_string()).collect())).types("250");
    let long =
        at(asks((1..=500).map(|it| format!("Fruit {it} {}", "is ripe ".repeat(7))).collect())).types("77");
    let scores = json!({ "lines": ["Over."], "scores": Vec::from_iter(1..=12) });
    let end = at(room(12, scores, json!({ "status": "finished", "winners": [12] })));
    let all = [numbers, long, at(board()).types("ad30"), end];
    insta::assert_snapshot!(all.iter().map(super::Player::screen).collect::<Vec<_>>().join("\n\n"));
    for (width, height) in [(32, 12), (50, 16), (200, 60)] {
        all.iter().for_each(|player| assert!(player.screen_at(width, height).contains("Fruit")));
    }
}

#[test]
fn a_choice_takes_enter_or_a_click_and_none_is_picked_at_first() {
    let chosen = |index: usize| vec![json!({ "kind": "answer", "index": index })];
    let fruit = || at(asks(["apple", "quince"].map(String::from).into()));
    assert!(answers(fruit().types("\n2")).is_empty());
    for player in
        [fruit().types("2\n"), fruit().types("Qu\n"), fruit().clicks("quince"), at(board()).types("ad30\n")]
    {
        assert_eq!(answers(player), chosen(1));
    }
    let down = |times| (0..times).fold(at(board()), |player, _| player.presses(KeyCode::Down)).types("\n");
    assert_eq!([1, 2, 3].map(|times| answers(down(times))), [0, 1, 2].map(chosen));
}

#[test]
fn typing_outlasts_new_lines_and_the_console_scrolls_back() {
    let lines = |count: usize, question: Value, turn: u8| {
        let lines: Vec<_> = (1..=count).map(|it| format!("line {it}.")).collect();
        room(1, json!({ "lines": lines, "question": question }), json!({ "turn": turn }))
    };
    let (asked, typed) = (json!({ "prompt": "? " }), |text| vec![json!({ "kind": "answer", "text": text })]);
    let player = at(lines(1, Value::Null, 1)).types("/q").hears(lines(50, asked.clone(), 1)).types("?");
    assert!(player.screen().contains("line 50.") && !player.screen().contains("line 30."));
    let player = player.presses(KeyCode::PageUp);
    assert!(player.screen().contains("line 30.") && !player.screen().contains("line 50."));
    assert_eq!(answers(player.types("\n")), typed("/q?"));
    assert_eq!(answers(at(lines(1, asked.clone(), 1)).types("\n")), typed(""));
    assert_eq!(
        answers(at(lines(1, Value::Null, 1)).types("early\n").hears(lines(2, asked, 1))),
        typed("early")
    );
    assert!(at(board()).presses(KeyCode::F(1)).screen().contains("The ripest wins."));
}
