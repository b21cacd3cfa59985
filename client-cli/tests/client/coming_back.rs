//! Reconnecting, saved seats and `parlor resume`.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::computer::Computer;
use crate::false_server::{FalseServer, coins, info, seated};
use crate::server::{Server, lasting_address};

#[test]
fn players_and_spectators_come_back_by_themselves_after_a_restart() {
    let data = TempDir::new().unwrap();
    let address = lasting_address();
    let settings = |config: &mut parlor_server::Config| {
        config.listen = Some(address);
        (config.data, config.password) = (Some(data.path().join("data")), Some("sesame".into()));
    };
    let server = Server::with(settings);

    let mut computer = Computer::using(address);
    computer.variables = vec![("PARLOR_PASSWORD", "sesame")];
    let mut ada = computer.start("create coins --pile 10 --name Ada");
    let code = ada.code();
    let mut bob = computer.open(&format!("join {code} --name Bob"));
    let mut spectator = computer.start(&format!("watch {code}"));
    spectator.sees("10 coins are left.");

    drop(server);
    ada.sees("Reconnecting");
    bob.sees("Reconnecting");
    ada.says(3);
    let _server = Server::with(settings);
    ada.sees("Connected again.");
    bob.sees("7 coins").types("3");
    ada.sees("4 coins are left.");
    ada.says(1);
    bob.sees("Ada takes 1 coin.").types("3").sees("You win!");
    spectator.sees("Bob wins. Ada loses.");
}

#[test]
fn a_move_whose_reply_was_lost_is_sent_again_under_its_old_turn() {
    let server =
        FalseServer::start(|connection, request| match (request["type"].as_str().unwrap(), connection) {
            ("info", _) => vec![info(1, false)],
            ("join", _) => vec![seated("KQ7M2X"), coins("KQ7M2X", "Bob", 0)],
            ("move", 0) => vec![Value::Null],
            ("resume", _) => vec![seated("KQ7M2X"), coins("KQ7M2X", "Bob", 2)],
            ("move", _) => vec![json!({ "type": "error", "code": "stale_turn", "message": "" })],
            _ => vec![json!({ "type": "ok" })],
        });
    let ending = Computer::using(server.address).run("join KQ7M2X", "1\n");
    ending.said(&["Reconnecting", "Connected again.", "18 coins"]);
    assert!(!ending.out.contains("not made"), "{}", ending.out);
    assert_eq!(server.heard("move").iter().map(|request| &request["turn"]).collect::<Vec<_>>(), [0, 0]);
}

#[test]
fn a_move_that_could_not_be_stored_costs_a_script_no_line() {
    let server =
        FalseServer::start(|_, request| match (request["type"].as_str().unwrap(), request["id"].as_i64()) {
            ("info", _) => vec![info(1, false)],
            ("join", _) => vec![seated("KQ7M2X"), coins("KQ7M2X", "Bob", 0)],
            ("move", Some(2)) => vec![json!({ "type": "error", "code": "unavailable", "message": "" })],
            _ => vec![json!({ "type": "ok" })],
        });
    Computer::using(server.address).run("join KQ7M2X", "1\n2\n").said(&["could not save"]);
    assert_eq!(
        server.heard("move").iter().map(|request| &request["action"]["count"]).collect::<Vec<_>>(),
        [1, 1, 2]
    );
}

#[test]
fn another_server_at_the_same_address_gets_neither_token_nor_password() {
    let server = FalseServer::start(|connection, request| match request["type"].as_str().unwrap() {
        "info" => vec![info(connection.min(1) as u128, true)],
        "join" => vec![seated("KQ7M2X"), coins("KQ7M2X", "Bob", 0), Value::Null],
        _ => vec![json!({ "type": "ok" })],
    });
    let computer = Computer::using(server.address);
    computer.start("join KQ7M2X --password sesame").stops().failed("is not the one that had your game");
    computer.run("resume --password sesame", "").failed("is not the one that had your game");
    assert_eq!(
        (server.heard("GET").len(), server.heard("auth").len(), server.heard("resume").len()),
        (3, 1, 0)
    );

    let same_id_elsewhere = FalseServer::start(|_, _| vec![info(0, false)]);
    computer
        .run(&format!("resume KQ7M2X --server {}", same_id_elsewhere.address), "")
        .failed("does not know your seat");
}

#[test]
fn resume_takes_the_seat_whose_terminal_was_closed_and_not_the_neighbours() {
    let server = Server::start();
    let computer = Computer::using(server.address);
    let mut ada = computer.start("create coins --name Ada");
    let code = ada.code();
    let mut bob = computer.start(&format!("join {code} --name Bob"));
    bob.sees("Round 1");
    computer.run("resume", "").failed("no such game to resume");

    for command in ["resume".to_owned(), format!("resume {}", code.to_lowercase())] {
        // Bob's file is the newer one the first time round, so only the lock tells the seats apart.
        drop(ada);
        bob.sees("Ada is offline.");
        ada = computer.start(&command);
        ada.sees("1. Ada (you");
        bob.sees("Ada is back.");
    }
    assert_eq!(computer.seat_files().len(), 2);
}

#[test]
fn a_client_whose_seat_was_taken_over_does_not_take_it_back() {
    let server = Server::start();
    let computer = Computer::using(server.address);
    let mut first = computer.start("create coins --bots 1 --pile 11");
    let mut second = computer.start(&format!("resume {}", first.code()));
    first.stops().failed("taken over");
    second.says("1\n/quit");
    second.stops().said(&["takes 1 coin", "parlor resume"]);
    computer.run("resume", "").said(&["8 coins are left.", "You have left"]);
    computer.run("resume", "").failed("no such game to resume");
}

#[test]
fn a_void_token_is_forgotten_and_a_damaged_file_is_passed_over() {
    let server = Server::start();
    let computer = Computer::using(server.address);
    let mut host = Computer::using(server.address).start("create tricks");
    computer.run(&format!("join {}", host.code()), "/quit\n").said(&["parlor resume"]);
    host.says("/kick 2");
    host.sees("has left");
    std::fs::write(computer.state().join("seats/damaged.json"), "{").unwrap();
    computer.run("resume", "").failed("The host has removed you");
    assert_eq!(computer.seat_files().len(), 1);
}

#[test]
fn a_state_folder_that_cannot_be_written_costs_a_warning_and_not_the_game() {
    let server = Server::start();
    let computer = Computer::using(server.address);
    std::fs::write(computer.state(), "a file in the way").unwrap();
    computer.run("create coins --bots 1 --pile 11", "1\n1\n1\n").said(&["could not be saved", "wins."]);
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_a_token() {
    use std::os::unix::fs::PermissionsExt;
    let server = Server::start();
    let computer = Computer::using(server.address);
    computer.run("create coins", "/quit\n").said(&["parlor resume"]);
    let mode = |path: &std::path::Path| path.metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(&computer.state()), mode(&computer.seat_files()[0])), (0o700, 0o600));
}

#[test]
fn seats_that_the_last_release_saved_still_open() {
    let server = FalseServer::start(|_, request| match request["type"].as_str().unwrap() {
        "info" => vec![info(1, false)],
        "resume" => vec![seated("KQ7M2X"), coins("KQ7M2X", "Bob", 0)],
        _ => vec![json!({ "type": "error", "code": "unavailable", "message": "" })],
    });
    let computer = Computer::using(server.address);
    std::fs::create_dir_all(computer.state().join("seats")).unwrap();
    for (number, seat) in include_str!("saved_seats.jsonl").lines().enumerate() {
        let seat = seat.replace("127.0.0.1:7275", &server.address.to_string());
        std::fs::write(computer.state().join(format!("seats/{number}.json")), seat).unwrap();
    }
    computer.start("resume KQ7M2X").sees("20 coins are left.");
    computer.run("group", "");
    let tokens = ["resume", "resume_group"].map(|kind| server.heard(kind)[0]["token"].clone());
    assert_eq!(tokens, ["the-token", "the-leaders-token"]);
}
