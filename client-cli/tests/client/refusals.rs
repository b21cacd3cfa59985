//! What goes wrong before a game is one sentence, with what to do, and a failing exit code.

use std::io::{Read, Write};
use std::net::TcpListener;

use crate::computer::Computer;
use crate::server::Server;

#[test]
fn a_server_that_is_not_there_or_not_parlor_is_named() {
    Computer::alone().run("list", "").failed("No server answers at 127.0.0.1:0; check");
    for command in ["create coins", "quick coins", "list", "results", "leaderboard coins"] {
        Computer::alone().run(command, "").failed("parlor discover");
    }
    Computer::alone().run("join KQ7M2X --lang de", "").failed("antwortet kein Server");
    Computer::using("ftp://attic").run("list", "").failed("is not a server address");

    let web = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = web.local_addr().unwrap();
    std::thread::spawn(move || {
        for mut stream in web.incoming().flatten() {
            let _ = stream.read(&mut [0; 4096]);
            let _ = stream.write_all(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n");
        }
    });
    Computer::using(address).run("list", "").failed("is not a Parlor server");
    Computer::using(format!("https://{address}")).run("list", "").failed("is not a Parlor server");
}

#[test]
fn a_wrong_code_a_full_room_and_bad_options_each_say_what_to_do() {
    let server = Server::start();
    let computer = Computer::using(server.address);
    let mut full = computer.start("create coins --bots 1");
    for (arguments, reason) in [
        (format!("join {}", full.code()).as_str(), "you can watch it"),
        ("join BCD FGH", "There is no room with that code"),
        ("watch http://example.org/", "is not a room code"),
        ("create coins --pile 9", "from 10 to 30 coins"),
        ("create coins --min-pile 20 --max-pile 12", "swap them"),
        ("create coins --max-misses 5", "--max-misses is not an option of coins"),
        ("create tricks --seats 5", "from 3 to 4"),
        ("create tricks --seats -1", "from 3 to 4"),
        ("create tricks --seats 3 --bots 3", "only 2 bots"),
        ("local hangman --turn-seconds 1", "from 5 to 600 seconds"),
        (&format!("create coins --name {}", "x".repeat(20_000)), "at most 24 characters"),
        ("results --limit 101", "from 1 to 100"),
        ("replay 00000000-0000-0000-0000-000000000000", "No round with that id"),
        ("resume", "no such game to resume"),
    ] {
        computer.run(arguments, "").failed(reason);
    }
    assert_eq!(computer.run("list", "").out.lines().count(), 2, "only the first room was opened");
}

#[test]
fn a_password_comes_from_the_option_the_environment_or_an_unseen_prompt() {
    let server = Server::with(|config| config.password = Some("sesame".into()));
    let mut computer = Computer::using(server.address);
    computer.run("list", "sesame\n").failed("--password or PARLOR_PASSWORD");
    computer.run("list --password barley", "").failed("The password is missing or wrong");
    computer.run("list --password sesame", "").said(&["No public room"]);

    let mut window = computer.open("list");
    assert_eq!(window.sees("Password for").types("sesame\r").sees("No public room").exits(), 0);
    assert!(!window.wrote("sesame"));

    computer.variables = vec![("PARLOR_PASSWORD", "sesame")];
    computer.run("list", "").said(&["No public room"]);
    assert!(!computer.run("--help", "").out.contains("sesame"));
}

#[test]
fn a_server_that_only_a_link_names_gets_the_password_after_asking() {
    let server = Server::with(|config| config.password = Some("sesame".into()));
    let mut host = Computer::using(server.address).start("create coins --password sesame");
    let join = format!("join {} --password sesame", host.sees("/r/"));
    Computer::alone().run(&join, "n\n").failed("needs a password");
    Computer::alone().run(&join, "y\n/leave\n").said(&["Send your password to 127.0.0.1", "Round 1"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_locale_chooses_the_language_unless_an_option_does() {
    let mut computer = Computer::alone();
    computer.variables = vec![("LANG", "de_AT.UTF-8"), ("PARLOR_LANG", ""), ("PARLOR_PLAIN", "")];
    computer.run("resume", "").failed("kein solches Spiel");
    computer.run("resume --lang en", "").failed("no such game");
    computer.run("create --help", "").said(&["Aufruf", "Beispiele"]);
    let mistake = computer.run("quick halma", "");
    assert!(mistake.code == Some(2) && mistake.error.contains("„halma“ passt nicht"), "{mistake:?}");
}
