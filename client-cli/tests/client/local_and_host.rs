//! `parlor local` and `parlor host` in line mode.

use crate::computer::Computer;
use crate::line_mode::play_tricks;

const HOST: &str = "host coins --pile 11 --name Ada --listen 127.0.0.1:0 --no-announce";

#[test]
fn a_local_game_asks_for_names_stores_nothing_and_offers_a_rematch() {
    let computer = Computer::alone();
    let ending =
        computer.run("local coins --pile 11", format!("{}\nAda\n\n3\n7\n2\n3\n3\ny\n1\n", "x".repeat(25)));
    ending.said(&[
        "Name of player 1",
        "at most 24",
        "Name of player 1",
        "Name of player 2",
        "Ada is to move.",
        "at most 3.",
    ]);
    ending.said(&["Player 2 wins. Ada loses.", "Ada (0), Player 2 (1)", "Round 2", "Player 2 takes 1 coin."]);
    assert!(!computer.state().exists());
}

#[test]
fn local_hangman_asks_how_many_play_and_takes_the_word_unseen() {
    let script = "\u{feff}5\r\n3\r\nAda\r\nBob\r\nCy\r\nGröße\r\ne\r\nx\r\ngroesse\r\nn\r\n";
    let ending = Computer::alone()
        .run("local hangman", script.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    ending.said(&[
        "How many players (1-4",
        "from 1 to 4",
        "Bob guesses “e”: right.",
        "Cy guesses “x”: wrong.",
        "Bob and Cy win. Ada loses.",
    ]);
    assert!(!ending.out.split_once("The word was").unwrap().0.contains("Größe"));
}

#[test]
fn alone_against_bots_there_is_no_keyboard_to_pass() {
    let mut player = Computer::alone().start("local tricks --seats 3 --bots 2 --level easy");
    player.says("Ada");
    play_tricks(&mut player);
    assert!(!player.end().said(&["Trick 4: "]).out.contains("Pass the keyboard"));
}

#[test]
fn local_tricks_shows_a_hand_only_between_the_handover_and_the_move() {
    let mut window = Computer::alone().open("local tricks --plain");
    window.sees("How many players").types("4\r\r\r\r\r");
    for _ in 0..12 {
        // Whoever takes a trick with its last card keeps the keyboard, and sees their hand again.
        let prompt = |screen: &str| {
            let (before, numbers) = screen.trim_end().strip_suffix("or name:")?.rsplit_once("by number (")?;
            assert!(before.rsplit(" plays ").next()?.contains("Your hand"), "{screen}");
            numbers.chars().next()
        };
        let is_handed_over = window.until("a handover with no hand in sight", |screen| {
            let is_hidden = screen.contains("Pass the keyboard") && !screen.contains("Your hand");
            (is_hidden || (prompt(screen).is_some() && screen.contains("takes the trick")))
                .then_some(is_hidden)
        });
        let number = window.types(if is_handed_over { "\r" } else { "" }).until("a prompt", prompt);
        let before = window.screen();
        window.types(&format!("{number}\r")).until("the move", |screen| (screen != before).then_some(()));
    }
    assert_eq!(window.sees("Rematch").types("n\r").exits(), 0);
}

#[test]
fn a_host_is_warned_before_quitting_ends_a_guests_game() {
    let computer = Computer::alone();
    let mut host = computer.open(&format!("{HOST} --plain"));
    let link = host.until("the link", |screen| {
        Some(screen.split_once("Type /bot")?.0.lines().find(|line| line.contains("/r/"))?.to_owned())
    });
    let guests_computer = Computer::alone();
    let mut guest = guests_computer.start(&format!("join {link} --name Bob"));
    let mut neighbour = Computer::using(link.split_once("/r/").unwrap().0).start("create tricks --name Cy");
    neighbour.code();
    host.sees("Take how many").types("\x03").sees("quitting ends the game for Bob and Cy").types("n\r3\r");
    guest.sees("Ada takes 3 coins.");
    assert_eq!(host.types("/leave\ry\r").exits(), 0);
    guest.stops().failed("has stopped, and its games ended with it");
    guests_computer.run("resume", "").failed("no such game to resume");
    assert!(!computer.state().exists());
}

#[test]
fn a_scripted_host_whose_input_ends_lets_its_guest_finish() {
    let mut host = Computer::alone().start(HOST).script("3\n");
    let mut guest = Computer::alone().start(&format!("join {} --name Bob", host.sees("/r/")));
    while let Some(prompt) = guest.sees_any(&["Take how many", "Rematch"]).strip_prefix("Take") {
        guest.says(prompt.chars().rfind(char::is_ascii_digit).unwrap());
    }
    host.end().said(&["quitting ends the game for Bob", "the server stays", " wins."]);
}

#[test]
fn a_port_that_was_asked_for_and_is_taken_is_not_swapped_for_another() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let arguments = format!("host coins --no-announce --listen {}", taken.local_addr().unwrap());
    Computer::alone().run(&arguments, "").failed("is in use; give --listen another port");
}

#[test]
fn a_host_with_a_data_folder_goes_on_where_it_stopped() {
    let (computer, folder) = (Computer::alone(), tempfile::tempdir().unwrap());
    let host = format!("{HOST} --bots 1 --data {}", folder.path().join("games").display());
    computer.run(&host, "1\n").said(&["keeps its games in", "11 coins", "8 coins", "Your games are kept"]);
    computer.run(&host, "/leave\n").said(&["back in the room that you kept", "8 coins"]);
    computer.run(&host, "/quit\n").said(&["11 coins"]);
}

#[test]
fn a_host_shows_a_qr_code_and_a_quiet_one_does_not_search_the_network() {
    let mut computer = Computer::alone();
    computer.variables = vec![("PARLOR_SERVER", "")];
    let mut host = computer.open(HOST);
    host.sees("█▀▀▀▀▀█").sees("/r/").types("q").sees("Leave this room?").types("y").sees("Not searched for");
    computer.run(HOST, "/qr\n").said(&["█▀▀▀▀▀█", "/r/"]);
}

#[test]
fn a_local_game_plays_a_teachers_list_and_names_what_it_skipped() {
    let (computer, folder) = (Computer::alone(), tempfile::tempdir().unwrap());
    let list = folder.path().join("words.csv");
    let local = format!("local hangman --seats 1 --words {}", list.display());
    computer.run(&local, "").failed("words.csv");
    std::fs::write(&list, b"l'\xe9cole;Schule\r\nx;Buchstabe\r\n").unwrap();
    let ending = computer.run(&local, "Ada\ne\nlecole\nn\n");
    ending.said(&[
        "1 of 2 words",
        "Line 2, “x",
        "Clue: Schule",
        "_ ' é _ _ _ e",
        "“l'école”",
        "points for Ada",
    ]);
}

#[cfg(unix)]
#[test]
fn under_the_servers_name_the_client_is_the_server() {
    use std::os::unix::process::CommandExt;
    for (called, is) in [("/bin/parlor-server", "parlor-server "), ("/parlor-server/parlor", "parlor ")] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_parlor"));
        let version = command.arg0(called).arg("--version").output().unwrap().stdout;
        assert!(version.starts_with(is.as_bytes()), "{called}");
    }
}
