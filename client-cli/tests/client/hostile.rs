//! A server cannot send escape codes to the terminal, in any mode.

use serde_json::{Value, json};

use crate::computer::Computer;
use crate::false_server::{FalseServer, coins, info, seated};

/// Sets the title, writes to the clipboard, clears the screen in 8-bit form, and turns the text round.
const EVIL: &str = "../\x1b]0;owned\x07\x1b]52;c;eA==\x07\u{9b}2J\u{202e}\r\x08\x7f";

fn hostile_server() -> FalseServer {
    FalseServer::start(|_, request| {
        let refusal = json!({ "type": "error", "code": "new_code", "message": EVIL });
        let names = json!([EVIL, EVIL]);
        let view = json!({
            "kind": "hangman", "language": "en", "setter": 1, "pattern": EVIL, "letters": EVIL, "wrong_words": names,
            "last": { "seat": 2, "guess": EVIL }, "attempts": 1, "misses": 1, "max_misses": 8, "word": EVIL,
        });
        let mut waiting = coins(EVIL, EVIL, 0);
        (waiting["status"], waiting["game"]) = ("waiting".into(), Value::Null);
        let mut about = info(1, false);
        about["public_url"] = "http://example.org/$(reboot)".into();
        match request["type"].as_str().unwrap() {
            "info" => vec![about],
            "join" => vec![
                seated(EVIL),
                waiting,
                json!({ "type": EVIL, EVIL: EVIL }),
                json!({ "type": "room", "code": 7 }),
                coins(EVIL, EVIL, 1),
                refusal,
                json!({ "type": "chat", "seat": 2, "name": EVIL, "text": format!("{EVIL} last-word") }),
            ],
            "list" => vec![json!({ "type": "rooms", "rooms": [
                { "code": EVIL, "kind": "coins", "status": "waiting", "seats": 1, "taken": 2, "names": names, "taken_seats": [], "bots": [] }
            ] })],
            "results" => vec![json!({ "type": "results", "results": [
                { "result": uuid::Uuid::nil(), "kind": "coins", "ended_at": EVIL, "names": names, "winners": [0, 9], "bots": [] }
            ] })],
            "leaderboard" => vec![
                json!({ "type": "leaderboard", "rows": [{ "name": EVIL, "played": 1, "wins": 1, "points": 1 }] }),
            ],
            "replay" => vec![
                json!({ "type": "replay", "kind": "hangman", "names": names, "winners": [1], "bots": [], "views": [view] }),
            ],
            _ => vec![refusal],
        }
    })
}

#[track_caller]
fn assert_harmless(text: &str) {
    assert!(text.contains("owned"), "the server's text did not get as far as being shown: {text:?}");
    assert!(!text.chars().any(|c| (c.is_control() && c != '\n') || c == '\u{202e}'), "{text:?}");
}

#[test]
fn lines_and_json_have_no_control_character() {
    let server = hostile_server();
    let computer = Computer::using(server.address);
    for mode in ["--plain", "--json"] {
        for command in [
            "list",
            "results",
            "leaderboard coins",
            "replay 00000000-0000-0000-0000-000000000000",
            "quick coins",
        ] {
            let ending = computer.run(&format!("{command} {mode}"), "");
            assert_harmless(&(ending.out + &ending.error));
        }
        let mut player = computer.start(&format!("join KQ7M2X {mode}"));
        player.sees("last-word");
        let ending = player.end();
        assert_harmless(&ending.said(&[]).out);
        assert!(!ending.out.contains("$(reboot)"), "a command to copy must be just that command");
    }
    assert_eq!(computer.seat_files().len(), 1, "the room's name is no part of a path");
}

#[test]
fn the_full_screen_and_what_follows_it_pass_on_no_escape_code() {
    let server = hostile_server();
    let mut window = Computer::using(server.address).open("join KQ7M2X");
    assert_eq!(window.sees("last-word").types("\x03").exits(), 0);
    assert!(window.wrote("owned") && window.wrote("parlor resume"));
    for code in ["\x1b]0;owned", "\x1b]52", "\u{9b}", "\u{202e}", "\x08", "\x7f"] {
        assert!(!window.wrote(code), "{code:?}");
    }
}
