//! Resigning, draws and taking a move back, against a real server.

use crate::computer::Computer;
use crate::server::Server;

#[test]
fn two_players_in_line_mode_take_a_move_back_decline_a_draw_and_resign() {
    let server = Server::start();
    let computer = Computer::using(server.address);
    let mut ada = computer.start("create coins --pile 20 --name Ada");
    let mut bob = computer.start(&format!("join {} --name Bob", ada.code()));
    ada.sees("20 coins are left.");
    ada.says("/takeback");
    ada.sees("You cannot offer that now");
    ada.says("3\n/takeback");
    bob.sees("Ada asks to take back a move.");
    bob.says("/accept");
    ada.sees("The move is taken back.");
    ada.sees("20 coins are left.");
    bob.says("/draw");
    ada.sees("/accept or /decline");
    ada.says("/decline\n/resign\nn\n1\n/resign\ny");
    bob.sees("The offer is declined.");
    for line in ["Ada takes 1 coin.", "Ada has resigned.", "Bob wins. Ada loses."] {
        bob.sees(line);
    }
}

#[test]
fn at_one_keyboard_the_last_mover_asks_and_the_other_answers() {
    let script = "Ada\nBob\n3\n/takeback\ny\n2\n/draw\nn\n1\n/draw\ny\nn\n";
    Computer::alone().run("local coins --pile 20", script).said(&[
        "17 coins are left.",
        "Ada asks to take back a move.",
        "Bob, do you accept (y/n)?",
        "20 coins are left.",
        "Bob offers a draw.",
        "The offer is declined.",
        "Bob takes 1 coin.",
        "Ada offers a draw.",
        "agreed on a draw.",
    ]);
}

#[test]
fn the_full_screen_does_the_same_at_one_keyboard() {
    let computer = Computer::alone();
    let mut window = computer.open("local coins --pile 20");
    window.sees("Name of player 2").types("Ada\rBob\r").sees("Ada is to move");
    window.types("3").sees("17 coins").types("\x0f").sees("Take back my move").types("3");
    window.sees("Accept").types("1").sees("20 coins");
    window
        .types("\x0f")
        .sees("Resign")
        .types("1")
        .sees("lose this round?")
        .types("y")
        .sees("Ada has resigned.");
}

#[cfg(unix)]
#[test]
fn a_program_declines_an_offer_and_plays_on() {
    let server = Server::start();
    let computer = Computer::using(server.address);
    std::fs::write(computer.home().join("one"), "while read line; do echo 1; done").unwrap();
    let mut ada = computer.start("create coins --pile 20 --name Ada");
    let _bot = computer.start(&format!("bot {} -- sh one", ada.code()));
    ada.sees("20 coins are left.");
    ada.says("/draw");
    ada.sees("The offer is declined.");
    ada.says(3);
    ada.sees("16 coins are left.");
}
