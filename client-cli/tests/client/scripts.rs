//! `--json`, servers under a path, completions, help and the version.

use serde_json::{Value, json};

use crate::computer::Computer;
use crate::false_server::{FalseServer, info};
use crate::server::Server;

fn messages(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_program_plays_a_whole_game_in_json() {
    let server = Server::start();
    let computer = Computer::using(server.address);
    let mut player = computer.start("create coins --bots 1 --pile 11 --name Ada --json");
    assert_eq!(player.hears("seated")["id"], Value::Null);
    let end = loop {
        let room = player.hears("room");
        if room["status"] == "finished" {
            break room;
        }
        if room["to_move"] == 1 {
            let action = json!({ "kind": "take", "count": room["game"]["pile"].as_u64().unwrap() % 4 });
            player.says(json!({ "type": "move", "turn": room["turn"], "action": action }));
        }
    };
    assert_eq!(end["winners"], json!([1]));
    assert!(messages(&player.end().said(&[]).out).iter().all(|message| message["type"] != "ok"));

    let only = |command| {
        messages(&computer.run(command, "").out).try_into().map(|[message]: [Value; 1]| message).unwrap()
    };
    assert_eq!(only("list --json"), json!({ "type": "rooms", "rooms": [] }));
    assert_eq!(only("results --json")["results"][0]["result"], end["result"]);
    assert_eq!(only("leaderboard coins --json")["rows"][0]["name"], "Ada");
    assert_eq!(only("join BCDFGH --json")["code"], "no_such_room");
}

#[test]
fn every_request_is_answered_under_its_own_id_before_the_client_exits() {
    let server = Server::start();
    let too_long = json!({ "type": "chat", "id": 9, "text": "x".repeat(20_000) });
    let input = format!(
        "{{\"type\":\"ping\",\"id\":0}}\nnonsense\n\n{too_long}\n{{\"type\":\"dance\",\"id\":-5}}\n{{\"type\":\"list\"}}"
    );
    let ending = Computer::using(server.address).run("--json", input);
    let replies: Vec<Value> =
        messages(&ending.said(&[]).out).iter().map(|reply| json!([reply["type"], reply["id"]])).collect();
    assert_eq!(
        json!(replies),
        json!([["pong", 0], ["error", null], ["error", 9], ["error", -5], ["rooms", null]])
    );
}

#[test]
fn a_server_may_live_under_a_path_and_send_fields_that_this_client_does_not_know() {
    let rooms = json!({ "type": "rooms", "rooms": [], "new": true });
    let reply = rooms.clone();
    let server = FalseServer::start(move |_, request| {
        vec![if request["type"] == "info" { info(1, false) } else { reply.clone() }]
    });
    let ending = Computer::using(format!("http://{}/games/", server.address)).run("list --json", "");
    assert_eq!(
        (messages(&ending.out), &server.heard("GET")[0]["path"]),
        (vec![rooms], &json!("/games/v1/ws"))
    );
}

#[test]
fn there_are_completions_a_version_and_help_with_examples() {
    let computer = Computer::alone();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        computer.run(&format!("completions {shell}"), "").said(&["turn-seconds"]);
    }
    computer.run("--version", "").said(&["parlor", env!("CARGO_PKG_VERSION")]);
    computer.run("--help", "").said(&["Commands:", "--server", "Examples:", "parlor join"]);
    computer.run("", "").said(&["Usage:"]);
}
