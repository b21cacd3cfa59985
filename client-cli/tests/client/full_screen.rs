//! The full screen in a real pseudo-terminal.

use crate::computer::Computer;
use crate::pty::Window;
use crate::server::Server;

const RIGHT: &str = "\x1b[C";
const END: &str = "\x1b[F";

/// Waits until the hand has `count` cards and one of them is picked, which raises it above the others.
fn hand_has(window: &mut Window, count: usize) {
    window.until("the hand", |screen| {
        let rows: Vec<&str> = screen.lines().collect();
        let raised = rows.get(12)?.contains("╭─────╮");
        let cards = rows.get(15)?.chars().skip(1).take(52).filter(|c| *c == '│').count() / 2;
        (raised && cards == count && screen.contains(&format!("{count} play"))).then_some(())
    });
}

#[test]
fn a_newcomer_gets_from_the_home_screen_through_coins_to_the_replay() {
    let server = Server::start();
    let computer = Computer::using(server.address);
    let mut ada = computer.open("");
    ada.sees("What should the others call you?").types("Ada\r").sees("No public room is open");
    let mut bob = computer.start("create coins --pile 11 --name Bob");
    bob.says("1\n1\n1");
    ada.clicks(&bob.code());
    ada.sees("10 coins")
        .types("2")
        .sees("7 coins")
        .clicks("Take 3")
        .sees("Bob takes 1 coin.")
        .sees("   3 coins");
    ada.types(&format!("{RIGHT}{RIGHT}\r")).sees("You win!").sees("Ada wins. Bob loses.");
    assert!(ada.wrote("\x1b]0;● Your turn – Parlor\x07") && ada.wrote("\x07\x1b]0;●"));

    ada.types("\tGood game\r");
    bob.sees("<Ada> Good game");
    ada.types("\tq").sees("Leave this room?").types("y").sees("New game");
    ada.types("l").sees("1.   Ada").types("q").sees("New game").types("p").sees("just now");
    ada.types("\r").sees("Move 0 of 6").types(END).sees("Move 6 of 6").types("qq").sees("New game");
    assert_eq!(ada.types("q").exits(), 0);
    computer.open("").sees("Hello, Ada!");
}

#[test]
fn two_windows_play_hangman_and_the_word_reaches_neither_screen_early() {
    let server = Server::start();
    let computer = Computer::using(server.address);
    let mut setter = computer.open("create hangman --name Ada");
    let mut guesser = computer.open(&format!("join {} --name Bob --lang de", setter.code()));
    setter.sees("Secret word").types("Größe").sees("•••••").types("\r");
    guesser.sees("_ _ _ _ _ _ _").types("e\r").sees("_ _ _ E _ _ E").clicks(" X ").sees("Fehler: 1 von 8");
    guesser.types("ä\r").sees("wird „ae“ geschrieben");
    setter.sees("-X-");
    assert!(!setter.wrote("ö") && !setter.wrote("groesse"));
    guesser.types("größe\r").sees("Du gewinnst!").sees("3 Versuche").types("r");
    setter
        .sees("You lose.")
        .sees("G R O E S S E")
        .sees("wants a rematch")
        .types("r")
        .sees("Bob is thinking of a word");
}

#[test]
fn a_host_fills_the_waiting_room_with_bots_and_plays_tricks() {
    let server = Server::start();
    let mut window = Computer::using(server.address).open("create tricks --name Ada");
    window.sees("Waiting for 2 more").types("e").sees("Waiting for 1 more").clicks("hard bot");
    for cards in (1..=4).rev() {
        hand_has(&mut window, cards);
        window.types("\r");
    }
    window.sees("r rematch").sees("★");
}

#[test]
fn three_people_play_tricks_at_one_keyboard() {
    let computer = Computer::alone();
    let mut window = computer.open("local tricks");
    window.sees("Name of player 3").types("\rAda\rBob\r\r").sees("Pass the keyboard to Ada");
    let mut hands = [4; 3];
    let mut last = None;
    for _ in 0..12 {
        // Whoever takes a trick with its last card keeps the keyboard for the lead.
        let names = ["Ada", "Bob", "Player 3"];
        let (mover, hidden) = window.until("the next player", |screen| {
            let mover = names.iter().position(|name| screen.contains(&format!("{name} is to move")))?;
            let hidden = screen.contains(&format!("keyboard to {}", names[mover]));
            (hidden || (last == Some(mover) && screen.contains("★"))).then_some((mover, hidden))
        });
        assert_eq!(hidden, last != Some(mover));
        window.types(if hidden { "\r" } else { "" });
        hand_has(&mut window, hands[mover]);
        let before = window.screen();
        window.types("\r").until("the move", |screen| (screen != before).then_some(()));
        (hands[mover], last) = (hands[mover] - 1, Some(mover));
    }
    assert_eq!(window.sees("r rematch").types("\x03").exits(), 0);
    assert!(!computer.state().exists());
}

#[test]
fn without_a_server_the_home_screen_still_has_bots_to_play() {
    let mut window = Computer::alone().open("--name Ada");
    window
        .sees("no server")
        .types("b")
        .sees("Strength")
        .types("\r")
        .sees("Your turn")
        .types("1")
        .sees("Bot 2 takes");
    assert_eq!(window.types("q").sees("End this game?").types("y").sees("New game").types("q").exits(), 0);
}

#[test]
fn the_home_screen_asks_for_the_password_and_offers_the_seat_that_was_kept() {
    let server = Server::with(|config| config.password = Some("sesame".into()));
    let computer = Computer::using(server.address);
    computer.run("create coins --bots 1 --private --password sesame", "/quit\n").said(&["parlor resume"]);
    let mut window = computer.open("--name Ada");
    window
        .sees("Password for")
        .types("barley\r")
        .sees("missing or wrong")
        .types("sesame\r")
        .sees("No public room");
    window.sees("Games to resume").types("\t\r").sees("Your turn");
}

#[cfg(unix)]
#[test]
fn the_terminal_is_restored_after_ctrl_c_and_signals_and_the_seat_is_kept() {
    let server = Server::start();
    let computer = Computer::using(server.address);
    assert_eq!(computer.open("create coins --bots 1").sees("Your turn").types("\x03").exits(), 0);
    for (signal, code) in [("TERM", 143), ("INT", 130), ("HUP", 129)] {
        assert_eq!(computer.open("resume").sees("Take 3").signal(signal).exits(), code);
        assert_eq!(computer.open("resume --plain").sees("Take how many").signal(signal).exits(), code);
    }
}

#[test]
fn the_game_goes_on_after_the_window_shrank_to_one_cell() {
    let server = Server::start();
    let mut window = Computer::using(server.address).open("create coins --bots 1 --pile 11");
    let code = window.until("the code", |screen| Some(screen.split_once("Coins · ")?.1[..6].to_owned()));
    let mut spectator = Computer::using(server.address).start(&format!("watch {code}"));
    window.sees("11 coins").resize(20, 5).sees("The window is too");
    window.resize(1, 1).until("one cell", |screen| (screen.trim() == "T").then_some(()));
    // A key that arrives in the same instant as a new size may be read only with the next key.
    spectator.sees("11 coins");
    window.types("1");
    spectator.sees("8 coins");
    window.resize(80, 24).sees("8 coins");
}

#[test]
fn no_color_and_a_locale_without_unicode_are_obeyed() {
    let server = Server::start();
    let mut computer = Computer::using(server.address);
    computer.variables = vec![("NO_COLOR", "1"), ("LANG", "C")];
    let mut window = computer.open("create tricks --bots 2 --name Jörg --lang de");
    window.sees("Du bist dran").sees("Joerg").sees("Esc gehen");
    assert!(window.raw.is_ascii() && !window.wrote("38;5;"));
}
