//! Flags, subcommands and the log.

use std::fs;

use parlor_tests::*;
use serde_json::json;
use tokio::io::AsyncReadExt;

use crate::process::{run, server, start};

#[tokio::test]
async fn no_secret_is_logged_at_any_level() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let mut command = server(&folder.path().join("data"));
    command.env("RUST_LOG", "trace").args(["--password", "sesame"]).stderr(fs::File::create(&log).unwrap());
    let (mut child, address) = start(&mut command).await;
    let mut players = [Client::connect(address).await, Client::connect(address).await];
    for player in &mut players {
        player.ask(json!({"type": "auth", "password": "sesame"})).await;
        player.ask(json!({"type": "quick", "kind": "hangman"})).await;
    }
    assert_eq!(players[0].act(json!({"kind": "set_word", "word": "walnut1"})).await, "bad_word");
    assert_eq!(players[0].act(json!({"kind": "set_word", "word": "walnut"})).await, "ok");
    child.kill().await.unwrap();

    let mut log = fs::read_to_string(log).unwrap();
    assert!(log.contains("room opened"));
    child.stdout.take().unwrap().read_to_string(&mut log).await.unwrap();
    assert!(log.contains("parlor-server link"), "{log}");
    let key = fs::read_to_string(folder.path().join("data/parlor.key")).unwrap();
    for secret in ["sesame", "walnut", key.trim(), players[0].token.as_str().unwrap()] {
        assert!(!log.contains(secret), "{log}");
    }
}

#[tokio::test]
async fn forget_takes_a_name_out_of_the_past_at_once_and_out_of_open_rooms_when_stopped() {
    let data = tempfile::tempdir().unwrap();
    let (mut child, address) = start(&mut server(data.path())).await;
    let mut players = [Client::connect(address).await, Client::connect(address).await];
    let code = players[0].ask(coins(10)).await["room"].clone();
    players[1].ask(json!({"type": "join", "room": code, "name": "Jördis"})).await;
    players[0].until(|room| room["status"] == "playing").await;
    finish_ten_coins(&mut players).await;
    let forget = async || run(server(data.path()).args(["forget", "JÖRDIS"])).await.1;

    assert!(forget().await.contains("1 past round, 1 leaderboard. It is still in 1 open room"));
    assert_eq!(players[0].ask(json!({"type": "results"})).await["results"][0]["names"], json!([null, null]));
    assert_eq!(players[0].ask(json!({"type": "leaderboard", "kind": "coins"})).await["rows"], json!([]));

    child.kill().await.unwrap();
    assert!(forget().await.contains("0 past rounds, 0 leaderboards, 1 open room."));
    for file in fs::read_dir(data.path()).unwrap().flatten() {
        assert!(!String::from_utf8_lossy(&fs::read(file.path()).unwrap()).contains("ördis"));
    }
    let (_child, address) = start(&mut server(data.path())).await;
    let mut back = Client::connect(address).await;
    back.ask(players[1].resume()).await;
    assert_eq!(json!([back.room["seats"][1]["name"], back.room["winners"]]), json!([null, [2]]));
}

#[tokio::test]
async fn a_flag_that_cannot_be_used_is_one_sentence_that_names_it() {
    let data = tempfile::tempdir().unwrap();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port_in_use = taken.local_addr().unwrap().to_string();
    for (flag, value) in [
        ("--listen", port_in_use.as_str()),
        ("--words", "no such file"),
        ("--public-url", "games.example.org"),
        ("--allow-origin", "*"),
        ("--trusted-proxy", "10.0.0.0/33"),
        ("--password", ""),
    ] {
        let (started, said) = run(server(data.path()).args([flag, value])).await;
        assert!(!started && said.contains(flag) && said.lines().count() == 1, "{said}");
    }
}

/// What a start with these flags says on a German system.
async fn in_german(data: &std::path::Path, flags: &[&str]) -> String {
    let mut command = server(data);
    command.env_remove("PARLOR_LANG").env_remove("LANGUAGE").env("LC_ALL", "de_CH.UTF-8");
    run(command.args(flags)).await.1
}

#[tokio::test]
async fn a_german_system_is_told_in_german_why_the_server_does_not_start() {
    let [data, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (_child, address) = start(&mut server(data.path())).await;
    assert!(in_german(other.path(), &["--listen", &address.to_string()]).await.contains("ist belegt"));
    assert!(in_german(data.path(), &[]).await.contains("schon ein anderer Server"));
    assert!(in_german(data.path(), &["--lisen"]).await.contains("nicht gültig"));
    for (flag, said) in [
        ("--password=", "Passwort ist leer"),
        ("--public-url=x", "braucht eine URL"),
        ("--trusted-proxy=x", "braucht eine Adresse"),
    ] {
        assert!(in_german(other.path(), &[flag]).await.contains(said), "{flag}");
    }
    let letter = other.path().join("letter.txt");
    fs::write(&letter, "").unwrap();
    assert!(in_german(other.path(), &["--words", letter.to_str().unwrap()]).await.contains("Sie ist leer"));
    assert!(in_german(other.path(), &[]).await.contains("enthält andere Dateien"));
}

#[tokio::test]
async fn an_empty_variable_counts_as_unset_but_for_the_password() {
    let data = tempfile::tempdir().unwrap();
    let help = run(server(data.path()).arg("--help")).await.1;
    let names =
        help.split(|c: char| !c.is_ascii_uppercase() && c != '_').filter(|it| it.starts_with("PARLOR_"));
    let names: Vec<_> = names.filter(|name| !["LISTEN", "DATA", "PASSWORD"].contains(&&name[7..])).collect();
    assert!(["PARLOR_WORDS", "PARLOR_KEEP_DAYS", "PARLOR_NO_CHAT"].iter().all(|name| names.contains(name)));
    let mut command = server(data.path());
    command.envs(names.iter().map(|name| (name, "")));

    let (started, said) = run(command.env("PARLOR_PASSWORD", "")).await;
    assert!(!started && said.contains("password is empty"), "{said}");
    let (_child, address) = start(command.env_remove("PARLOR_PASSWORD")).await;
    assert_eq!(Client::connect(address).await.ask(json!({"type": "info"})).await["chat"], true);
}

#[tokio::test]
async fn wrong_passwords_that_hang_up_keep_no_right_one_out() {
    let data = tempfile::tempdir().unwrap();
    let (_child, address) = start(server(data.path()).args(["--password", "sesame"])).await;
    let hang_up =
        async || Client::connect(address).await.send(json!({"type": "auth", "password": "x"})).await;
    for _ in 0..100 {
        hang_up().await;
    }
    let nuisance = async {
        let mut pace = tokio::time::interval(std::time::Duration::from_millis(20));
        loop {
            tokio::join!(pace.tick(), hang_up());
        }
    };
    let class = async {
        for _ in 0..4 {
            let mut pupil = Client::connect(address).await;
            pupil.send(json!({"type": "auth", "password": "sesame", "id": -1})).await;
            // Sent while the password waits in line, and answered after it.
            assert_eq!(pupil.outcome(coins(10)).await, "seated");
        }
    };
    tokio::select! {
        () = nuisance => {}
        () = class => {}
    }
}

#[tokio::test]
async fn a_page_is_told_why_nobody_else_can_connect() {
    let data = tempfile::tempdir().unwrap();
    let (_child, address) = start(&mut server(data.path())).await;
    let info: serde_json::Value = serde_json::from_str(&get(address, "/v1/info").await.1).unwrap();
    assert_eq!(json!([info["network"]["reach"], info["network"]["visited"]]), json!(["this_machine", false]));
    assert_eq!(info["network"]["urls"], json!([format!("http://{address}")]));
    assert_eq!(info.get("local_url"), None);
}
