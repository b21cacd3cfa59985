//! Games that are Python scripts: from a file, from a server's offer, and in a group.

use crate::computer::Computer;
use crate::server::Server;

const GUESS: &str = r#"
print("Hello", end="")
print("!\tWelcome")
name = input("Name? ")
while input("\nGuess: ") != "7":
    print("No,", name)
print("Yes", repr(input()))
"#;

const COINS: &str = r#"
pile, player = 4, 1
while pile:
    print(pile, "coins")
    pile -= ask(player, "How many?", range(1, 3))
    player = 3 - player
win(3 - player)
"#;

fn with(computer: Computer, source: &str) -> Computer {
    std::fs::write(computer.home().join("game.py"), source).unwrap();
    computer
}

#[test]
fn a_program_reads_like_a_console_and_may_be_long() {
    let computer = with(Computer::alone(), &format!("{}{GUESS}", "# \"ä\"\n".repeat(5000)));
    let ending = computer.run("local game.py", " /Ada\n?\n7\n\n");
    assert_eq!(ending.out, "Hello!  Welcome\nName?  /Ada\n\nGuess: ?\nNo, /Ada\n\nGuess: 7\n\nYes ''\n");
    assert_eq!(ending.code, Some(0));
}

#[test]
fn a_file_that_cannot_be_played_is_named_with_the_cause() {
    let long = "#".repeat(70_000);
    for (source, cause) in
        [(" \n", "game.py is empty"), (&long, "64 KiB"), ("a\0\0b\0", "not a Python program")]
    {
        with(Computer::alone(), source).run("local game.py", "").failed(cause);
    }
    Computer::alone().run("create other.py", "").failed("There is no file other.py.");
    Computer::alone().run("local go", "").failed("There is no game “go”. Choose one of coins");
    let refused = with(Computer::alone(), "x = 1\nif x = 2:\n    pass\n").run("local game.py --lang de", "");
    assert!(
        refused.error.starts_with("game.py, Zeile 2: ") && refused.error.ends_with("    if x = 2:\n"),
        "{refused:?}"
    );
    let failed = with(Computer::alone(), "print('a')\nint(input())\n").run("local game.py", "x\n");
    assert!(
        failed.error.contains("ValueError") && failed.error.contains("\ngame.py, line 2: "),
        "{failed:?}"
    );
    assert_eq!((refused.code, failed.code), (Some(1), Some(1)));
}

#[test]
fn a_shared_keyboard_is_handed_over_only_for_secrets() {
    let open = with(Computer::alone(), COINS).run("local game.py", "Ada\nBo\n3\n2\n2\nn\n");
    open.said(&["4 coins", "Ada is to move", "Type one of these: 1, 2.", "2 coins", "Bo wins."]);
    assert!(!open.out.contains("Pass the keyboard"), "{open:?}");
    let source = format!("tell(1, 'red')\ntell(2, 'blue')\n{COINS}");
    let secret = with(Computer::alone(), &source).run("local game.py", "Ada\nBo\n\n2\n\n2\nn\n");
    let parts: Vec<_> =
        secret.out.split("Pass the keyboard").map(|it| (it.contains("red"), it.contains("blue"))).collect();
    assert_eq!(parts, [(false, false), (true, false), (false, true)], "{secret:?}");
}

#[test]
fn an_offered_script_is_played_by_name_and_watched() {
    let folder = with(Computer::alone(), &format!("# title: Four coins\n{COINS}"));
    let server = Server::with(|config| config.games = Some(folder.home().into()));
    let computer = Computer::using(server.address);
    let mut ada = computer.start("create game --name Ada");
    let code = ada.code();
    let mut watcher = computer.start(&format!("watch {code}")).script("");
    watcher.sees("Four coins");
    let bo = computer.start(&format!("join {code} --name Bo")).script("2\n");
    ada.script("2\n").end().said(&[
        "Four coins, Round 1.",
        "How many?",
        "  1  2",
        "Your choice: 2",
        "Bo wins.",
    ]);
    bo.end().said(&["Ada is to move."]);
    assert!(!watcher.end().said(&["4 coins", "2 coins", "Bo wins."]).out.contains("How many?"));
}

#[test]
fn a_leader_starts_a_file_and_later_the_same_by_its_title() {
    let server = Server::start();
    let leader =
        with(Computer::using(server.address), "# title: Say It\nprint('You said', input('Well? '))\n");
    let code = leader.start("group new --json").hears("group")["code"].as_str().unwrap().to_owned();
    let computer = Computer::using(server.address);
    let mut ada = computer.start(&format!("join {code} --name Ada"));
    ada.sees("Ada");
    for (game, answer) in [("game.py", "one"), ("say it", "two")] {
        leader.run(&format!("group start race {game} rounds=1"), "").said(&[]);
        ada.says(answer);
        ada.sees(&format!("You said {answer}"));
        leader.run("group end now", "");
    }
    leader.run("group start race go", "").failed("There is no game “go”.");
}

#[test]
fn a_terminal_takes_what_is_typed_ahead_and_shows_a_traceback() {
    let computer = with(Computer::alone(), GUESS);
    let mut plain = computer.open("local game.py --plain");
    plain.sees("Name?").types("Ada\r1\r7\r").sees("Guess: 7").types("x\r").sees("Yes 'x'");
    assert_eq!((plain.exits(), plain.screen().matches("Name? Ada").count()), (0, 1));
    let computer = with(computer, "print(10 / int(input('By? ')))\n");
    computer
        .open("local game.py")
        .sees("By?")
        .types("0\r")
        .sees("ZeroDivisionError")
        .sees("game.py, line 1:");
}

#[cfg(unix)]
#[test]
fn a_program_answers_while_another_seat_is_asked_too() {
    let server = Server::start();
    let source = "words = ask_all('Word?')\nfruits = ask_all('Which?', ['apple', 'pear'])\nprint(words[2], fruits[2])\n";
    let computer = with(Computer::using(server.address), source);
    std::fs::write(computer.home().join("bot"), "read line; echo hello; read line; echo 1; cat >/dev/null")
        .unwrap();
    let mut ada = computer.start("create game.py");
    let _bot = computer.start(&format!("bot {} -- /bin/sh bot", ada.code()));
    ada.says("hi\napple");
    ada.sees("hello pear");
}
