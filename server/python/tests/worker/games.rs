//! What a script can call.

use parlor_games::script::SHIPPED;
use parlor_games::script::output::mark;
use serde_json::{Value, json};

use crate::{Worker, failure, program, run, says, text};

#[test]
fn each_text_and_board_is_for_its_audience() {
    let output = run("print(players, language)\ntell(2, name(3), 7)\nboard(['ab', [None, 1]])\nboard([], 1)");
    let shown = json!([
        {"text": [null, "[1, 2, 3] en\n"]},
        {"text": [2, format!("{} 7\n", mark(3))]},
        {"board": [null, [["a", "b"], ["", "1"]]]},
        {"board": [1, []]},
    ]);
    assert_eq!(output, json!({"shown": shown, "next": {"win": []}}));
}

#[test]
fn ask_returns_the_very_choice() {
    let (mut worker, output) = Worker::play("c = [(0, 1), ['x']]\nprint(ask(2, 'Which?', c) is c[1])");
    let asked =
        json!({"player": 2, "prompt": "Which?", "choices": ["(0, 1)", "['x']"], "cells": [[0, 1], null]});
    assert_eq!(output["next"]["ask"], json!([asked]));
    assert_eq!(text(&worker.go_on(json!([[2, {"chosen": 1}]]))), "True\n");
}

#[test]
fn ask_all_asks_at_once() {
    let source = "print(ask_all('?', who=[]), ask_all('?', {1: 'ab', 3: range(5)}), ask_all('?', default=0, who=[2, 1]))";
    let (mut worker, output) = Worker::play(source);
    assert_eq!(output["next"]["ask"][0]["choices"], json!(["a", "b"]));
    let output = worker.go_on(json!([[3, {"chosen": 4}], [1, {"chosen": 0}]]));
    assert_eq!(output["next"]["ask"][0], json!({"player": 2, "prompt": "?", "has_default": true}));
    let output = worker.go_on(json!([[1, "default"], [2, {"typed": "é"}]]));
    assert_eq!(text(&output), "{} {1: 'a', 3: 4} {2: 'é', 1: 0}\n");
}

#[test]
fn input_works_inside_a_key_function_and_its_answer_stays_text() {
    let (mut worker, output) =
        Worker::play("a = ['x']\na.sort(key=lambda it: print(input(it), end='') or 0)");
    assert_eq!(output["next"]["ask"], json!([{"player": 1, "prompt": "x", "echo": true}]));
    let request = r#"{"end": {"win": [1]}}"#;
    let output = worker.go_on(json!([[1, {"typed": request}]]));
    assert_eq!((text(&output).as_str(), &output["next"]), (request, &json!({"win": []})));
}

#[test]
fn nothing_catches_the_end_of_a_round() {
    for (call, next) in [
        ("win(3, 1)", json!({"win": [3, 1]})),
        ("win([2])", json!({"win": [2]})),
        ("finish({2: 1.5})", json!({"finish": [[2, 1.5]]})),
    ] {
        let source = format!("def f():\n try: {call}\n except: print('caught')\nf()\nprint('after')");
        assert_eq!(run(&source), json!({"next": next}));
    }
    assert_eq!(run("def f(): exit()\nf()\nprint('after')"), json!({"next": {"win": []}}));
}

#[test]
fn a_script_may_use_any_name_for_itself() {
    let source =
        "players = name = len = str = list = isinstance = request = TimeoutError = 0\ntell(3, 'a')\nwin(3)";
    assert_eq!(run(source), json!({"shown": [{"text": [3, "a\n"]}], "next": {"win": [3]}}));
}

#[test]
fn wrong_arguments_are_explained() {
    for (source, explanation) in [
        ("tell(0, 'a')", "no player 0"),
        ("win('Ada')", "no player 'Ada'"),
        ("ask(1, '?', [])", "at least one choice"),
        ("ask(1, '?', 3)", "at least one choice"),
        ("board([1, 2])", "list of rows"),
        ("finish({1: float('nan')})", "each player a number"),
    ] {
        let failure = failure(source);
        assert!(failure["line"] == 1 && says(&failure["explanation"], explanation), "{failure}");
    }
}

#[test]
fn sleeping_paces_what_is_shown_and_moves_the_clock() {
    let source = "import time\nprint(1)\ntime.sleep(0.06)\ntime.sleep(0.06)\nfor i in range(5):\n print(int(time.time()))\n time.sleep(60)";
    let (mut worker, output) = Worker::play(source);
    assert_eq!(output["next"]["pause"], 120);
    for (now, pause) in [("1000\n", 10_000), ("1060\n", 10_000), ("1120\n", 9_880)] {
        let output = worker.go_on(json!([]));
        assert_eq!((text(&output).as_str(), &output["next"]["pause"]), (now, &json!(pause)));
    }
    assert_eq!(text(&worker.go_on(json!([]))), "1180\n1240\n");
}

#[test]
fn the_same_orders_give_the_same_reports() {
    let source = "import random, time\nclass A: pass\nrandom.seed()\nprint(random.random(), set('words'), hash('a'), A(), time.time())";
    assert_eq!(run(source), run(source));
    let mut other = program(source);
    other["seed"] = json!(2);
    assert_ne!(
        Worker::start().order(json!({"play": {"program": other, "players": 3}}))["played"],
        run(source)
    );
}

#[test]
fn the_worker_ends_in_mid_loop_when_its_input_closes() {
    let mut worker = Worker::start();
    worker.send(&json!({"play": {"program": program("while True: pass"), "players": 1}}));
    drop(worker.child.stdin.take());
    assert!(!std::io::read_to_string(&mut worker.reports).unwrap().contains("played"));
    assert!(worker.child.wait().unwrap().success());
}

/// All that a shipped game shows when three bots play it, each taking its first choice.
fn played_by_bots(game: &str) -> String {
    let (mut worker, mut output) = Worker::play(SHIPPED.iter().find(|(name, _)| *name == game).unwrap().1);
    let answer = |asked: &Value| {
        json!([
            asked["player"],
            if asked["choices"].is_null() { json!("default") } else { json!({"chosen": 0}) }
        ])
    };
    let mut shown = text(&output);
    while output["next"]["finish"].is_null() {
        assert_eq!(output["next"]["fail"], Value::Null);
        output = worker.go_on(output["next"]["ask"].as_array().into_iter().flatten().map(answer).collect());
        shown += &text(&output);
    }
    shown
}

#[test]
fn a_bot_in_stowaway_gives_two_different_clues_that_fit_its_word() {
    let shown = played_by_bots("stowaway");
    for voyage in shown.split("Voyage").skip(1) {
        let password =
            voyage.rsplit_once("The password was: ").unwrap().1.trim_end_matches(['\n', '🚢', ' ']);
        let letters =
            |line: &str| line.split("has “").skip(1).filter_map(|rest| rest.chars().next()).collect();
        let clues: Vec<Vec<char>> = voyage.lines().map(letters).filter(|it: &Vec<_>| it.len() == 2).collect();
        assert!(clues.len() == 3 && clues.iter().all(|two| two[0] != two[1]), "{voyage}");
        assert!(
            clues.iter().filter(|two| two.iter().all(|&it| password.contains(it))).count() >= 2,
            "{voyage}"
        );
    }
    assert_eq!(shown.matches("Voyage").count(), 3);
}

#[test]
fn a_bot_in_humbug_has_a_meaning_that_can_fool_the_others() {
    let shown = played_by_bots("humbug");
    assert!((1..=3).any(|bot| shown.contains(&format!("Humbug! {} +", mark(bot)))), "{shown}");
}
