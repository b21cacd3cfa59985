//! A player gets one seat, however often they ask, and none where they were removed.

use serde_json::{Value, json};

use crate::computer::Computer;
use crate::false_server::{FalseServer, coins, info, seated};
use crate::server::Server;

fn server(answer: impl Fn(usize, &str) -> Option<Vec<Value>> + Send + Sync + 'static) -> FalseServer {
    FalseServer::start(move |connection, request| {
        let mut about = info(1, false);
        about["revision"] = 2.into();
        let kind = request["type"].as_str().unwrap();
        answer(connection, kind).unwrap_or(vec![if kind == "info" { about } else { json!({ "type": "ok" }) }])
    })
}

fn playing() -> Vec<Value> {
    vec![seated("KQ7M2X"), coins("KQ7M2X", "Bob", 0)]
}

fn alone(code: &str) -> Vec<Value> {
    let mut room = coins(code, "", 0);
    (room["status"], room["game"], room["seats"][1]) = ("waiting".into(), Value::Null, Value::Null);
    vec![seated(code), room]
}

#[test]
fn a_join_whose_reply_was_lost_is_sent_again_with_the_same_token() {
    let server = server(|connection, kind| {
        (kind == "join").then(|| if connection == 0 { vec![Value::Null] } else { playing() })
    });
    Computer::using(server.address).run("join KQ7M2X", "").said(&["20 coins"]);
    let joins = server.heard("join");
    assert!(joins.len() == 2 && joins[0]["token"].is_string() && joins[0]["token"] == joins[1]["token"]);
}

#[test]
fn a_kept_seat_is_joined_by_its_token_and_avoided_by_quick_but_only_under_its_own_name() {
    let server = server(|_, kind| matches!(kind, "join" | "resume" | "quick").then(playing));
    let computer = Computer::using(server.address);
    for command in
        ["join KQ7M2X --name Ada", "join KQ7M2X --name ada", "join KQ7M2X --name Cy", "quick coins"]
    {
        computer.run(command, "/quit\n").said(&["Your seat is kept"]);
    }
    let each =
        |kind, field| Value::from_iter(server.heard(kind).iter().map(|request| request[field].clone()));
    assert_eq!((each("join", "name"), each("resume", "token")), (json!(["Ada", "Cy"]), json!(["the-token"])));
    assert_eq!(server.heard("quick")[0]["avoid"], json!(["KQ7M2X"]));
}

#[test]
fn a_player_removed_while_away_is_told_and_quick_keeps_them_out() {
    let kicked =
        json!({ "type": "error", "code": "bad_token", "message": "", "details": { "cause": "kicked" } });
    let server = server(move |_, kind| match kind {
        "join" => Some([playing(), vec![Value::Null]].concat()),
        "resume" => Some(vec![kicked.clone()]),
        "quick" => Some(alone("BCDFGH")),
        _ => None,
    });
    let computer = Computer::using(server.address);
    computer.start("join KQ7M2X").stops().failed("The host has removed you");
    computer.run("quick coins", "").said(&["Room BCDFGH"]);
    assert_eq!(server.heard("quick")[0]["avoid"], json!(["KQ7M2X"]));
}

#[test]
fn a_lone_waiter_who_was_offline_asks_for_a_quick_match_again() {
    let server = server(|connection, kind| match (kind, connection) {
        ("quick", 0) => Some([alone("BCDFGH"), vec![Value::Null]].concat()),
        ("resume", _) => Some(alone("BCDFGH")),
        ("quick", _) => Some(playing()),
        _ => None,
    });
    let computer = Computer::using(server.address);
    let mut player = computer.start("quick coins");
    player.sees("Room KQ7M2X");
    assert_eq!(
        (server.heard("leave").len(), server.heard("quick").len(), computer.seat_files().len()),
        (1, 2, 1)
    );
}

#[test]
fn quitting_a_quick_match_that_still_waits_leaves_it() {
    let server = Server::start();
    let computer = Computer::using(server.address);
    computer.run("quick coins", "/quit\n").said(&["You have left"]);
    assert_eq!(computer.open("quick coins").sees("Waiting room").types("\x03").exits(), 0);
    computer.run("list", "").said(&["No public room"]);
}
