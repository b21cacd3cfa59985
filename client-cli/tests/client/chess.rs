//! Chess, at one keyboard and on a server, and the review of a round.

use std::fs;

use serde_json::Value;

use crate::computer::Computer;
use crate::server::Server;

#[test]
fn line_mode_reads_moves_and_shows_the_board_and_both_clocks() {
    let script = "Ada\nBob\nf3\nhello\ne5\nKe5\ng2g4\nqh4\nn\n";
    Computer::alone().run("local chess --clock 3:00+2", script).said(&[
        "| r  n  b  q  k  b  n  r |8",
        "Ada is to move (Ada 3:00, Bob 3:00).",
        "+-h--g--f--e--d--c--b--a-+",
        "Type a move such as e4",
        "not legal",
        "Checkmate.",
        "Bob wins.",
    ]);
}

#[test]
fn a_round_that_was_left_is_replayed_with_its_cause_and_saved_as_pgn() {
    let server = Server::start();
    let computer = Computer::using(server.address);
    let (mut ada, other) = (computer.start("create chess --name Ada"), Computer::using(server.address));
    let mut bob = other.start(&format!("join {} --name Bob", ada.code()));
    ada.says("e4\n/leave");
    assert!(!bob.sees("Ada has left").contains("bot"));
    bob.sees("Bob wins.");
    let results: Value =
        serde_json::from_str(computer.start("results --json").sees("result").trim()).unwrap();
    let id = results["results"][0]["result"].as_str().unwrap();
    computer.run(&format!("replay {id}"), "").said(&["Ada forfeits this round by leaving."]);
    computer.run(&format!("replay {id} --pgn"), "").said(&["Saved"]);
    let mut files = fs::read_dir(computer.home()).unwrap().map(|file| file.unwrap().path());
    let pgn = fs::read_to_string(files.find(|path| path.extension().is_some_and(|it| it == "pgn")).unwrap());
    assert!(pgn.unwrap().contains("]\n\n1. e4 "));
}

#[test]
fn after_a_round_its_replay_shows_the_move_that_lost_and_a_better_one() {
    let computer = Computer::alone();
    let mut window = computer.open("local coins --pile 11");
    window.sees("Name of player 2").types("Ada\rBob\r").sees("Ada is to move");
    for (key, told) in
        [("1", "Ada takes 1"), ("2", "Bob takes 2"), ("3", "Ada takes 3"), ("1", "Bob takes 1")]
    {
        window.types(key).sees(told);
    }
    window.types("2").sees("Ada takes 2").types("\x1b[C\r").sees("Bob wins.");
    window
        .types("v")
        .sees("Move 0 of 6")
        .types("l")
        .sees("Move 1 lost the round")
        .sees("Better: Ada takes 3");
    window.types("\x1b[C\x1b[Dl").sees("The better move");
}
