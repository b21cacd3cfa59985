//! A server that has moved, and one that only claims to be it.

use serde_json::json;

use crate::computer::Computer;
use crate::false_server::{FalseServer, info};
use crate::groups::code;
use crate::server::Server;

#[test]
fn tokens_and_the_password_follow_only_a_server_that_proves_itself() {
    let data = tempfile::tempdir().unwrap();
    let start = || {
        Server::with(|config| {
            (config.data, config.password) = (Some(data.path().join("data")), Some("sesame".into()))
        })
    };
    let server = start();
    let [teacher, ada] = [(); 2].map(|()| {
        let mut computer = Computer::using(server.address);
        computer.variables.push(("PARLOR_PASSWORD", "sesame"));
        computer
    });
    let code = code(&mut teacher.start("group new"));
    ada.run(&format!("join {code} --name Ada"), "").said(&["You are Ada."]);
    let mut asking = ada.start("--json");
    asking.says(json!({ "type": "info" }));
    let id = asking.hears("info")["server"].as_str().unwrap().parse::<uuid::Uuid>().unwrap().as_u128();
    let impostor = FalseServer::start(move |_, request| match request["type"].as_str().unwrap() {
        "info" => vec![info(id, true)],
        "prove" => vec![json!({ "type": "proofs", "proofs": ["0".repeat(32)] })],
        "auth" => vec![json!({ "type": "ok" })],
        _ => vec![json!({ "type": "error", "code": "no_such_room", "message": "" })],
    });
    drop((asking, server));

    let there = format!("--server {}", impostor.address);
    ada.run(&format!("resume {there}"), "").failed("does not know your seat");
    teacher.run(&format!("group show {there}"), "").failed("does not know your seat");
    assert!(impostor.heard("auth").is_empty());
    ada.run(&format!("join {code} --name Ada {there}"), "").failed("no room");
    assert!(impostor.heard("resume_group").is_empty());

    let server = start();
    let there = format!("--server {}", server.address);
    ada.run(&format!("join {code} --name Ada {there}"), "").said(&["You are Ada."]);
    teacher.run(&format!("group show {there}"), "").said(&["of 1 online"]);
    let saved = std::fs::read_to_string(&teacher.seat_files()[0]).unwrap();
    assert!(saved.contains(&server.address.to_string()), "{saved}");
}
