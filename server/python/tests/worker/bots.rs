//! A bot's file runs as with the kit.

use serde_json::{Value, json};

use crate::{Worker, program, says};

fn bot(source: &str) -> Worker {
    let mut worker = Worker::start();
    assert_eq!(worker.order(json!({"bot": {"program": program(source)}}))["chosen"]["failure"], Value::Null);
    worker
}

fn choose(bot: &mut Worker, kind: &str, game: Value, legal: Value) -> Value {
    bot.order(json!({"choose": {"room": {"kind": kind, "you": 0, "game": game, "legal": legal}}}))["chosen"]
        .take()
}

fn take(bot: &mut Worker, pile: u32) -> Value {
    choose(bot, "coins", json!({"pile": pile}), json!([{"kind": "take", "count": 1}]))
}

#[test]
fn the_kits_files_run_unchanged() {
    let mut coins = bot(include_str!("../../../../examples/lesson/solutions/coins_perfect.py"));
    assert_eq!(take(&mut coins, 7)["action"], json!({"kind": "take", "count": 3}));
    let mut hangman = bot(include_str!("../../../../games/src/hangman/starter.py"));
    let choice = choose(&mut hangman, "hangman", json!({"pattern": null}), json!([]));
    assert_eq!(choice["action"], json!({"kind": "set_word", "word": "python"}));
}

#[test]
fn a_record_is_returned_as_its_action() {
    let legal = json!([2, 9].map(|rank| json!({"kind": "play", "card": {"rank": rank, "suit": "hearts"}})));
    let mut bot = bot("def choose(game): return max(game.legal, key=lambda card: card.rank)");
    let choice = choose(&mut bot, "tricks", json!({}), legal.clone());
    assert_eq!((&choice["action"], &choice["returned"]), (&legal[1], &json!("(rank=9, suit='hearts')")));
}

#[test]
fn globals_outlive_a_failure_and_printing_is_capped() {
    let mut bot = bot(
        "seen = []\ndef choose(game):\n seen.append(1)\n print('x' * 5000)\n return len(seen) // game.pile",
    );
    assert_eq!(take(&mut bot, 0)["failure"]["line"], 5);
    let choice = take(&mut bot, 1);
    assert_eq!((&choice["returned"], choice["printed"].as_str().unwrap().len()), (&json!("2"), 4096));
}

#[test]
fn mistakes_are_explained() {
    for (body, advice) in [
        ("pass", "returned nothing"),
        ("return 'one'", "not a move"),
        ("return input()", "cannot use input()"),
        ("return game.heap", "print(game)"),
        ("return 'x' * 10**10", "64 MiB"),
    ] {
        let choice = take(&mut bot(&format!("def choose(game): {body}")), 5);
        assert!(choice["action"].is_null() && says(&choice["failure"]["explanation"], advice), "{choice}");
    }
    let report =
        Worker::start().order(json!({"check": {"source": "x = 1", "language": "en", "is_bot": true}}));
    assert!(says(&report["refused"]["explanation"], "def choose(game):"));
}
