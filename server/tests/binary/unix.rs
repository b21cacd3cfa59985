//! Signals, and the limits that a shell can set.

use parlor_tests::*;
use serde_json::json;
use tokio::process::Command;

use crate::process::{BINARY, configured, server, start};

fn under(limit: &str, data: &std::path::Path) -> Command {
    let mut shell = configured(Command::new("sh"), data);
    shell.args(["-c", &format!("ulimit {limit} && exec \"$0\""), BINARY]);
    shell
}

#[tokio::test]
async fn a_signal_closes_sockets_with_1012_and_exits_with_0_even_if_a_client_does_not_answer() {
    for signal in ["TERM", "INT"] {
        let data = tempfile::tempdir().unwrap();
        let (mut child, address) = start(&mut server(data.path())).await;
        let mut players = table(address, coins(10)).await;
        let kill = format!("kill -{signal} {}", child.id().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().await.unwrap().success());
        assert_eq!(players[0].close_code().await, 1012);
        assert_eq!(child.wait().await.unwrap().code(), Some(0));
    }
}

#[tokio::test]
async fn a_server_out_of_file_descriptors_plays_on_and_accepts_again() {
    let data = tempfile::tempdir().unwrap();
    let mut command = under("-n 40", data.path());
    let (mut child, address) = start(command.stderr(std::process::Stdio::piped())).await;
    let mut players = table(address, coins(10)).await;
    let crowd: Vec<_> = (0..60).map(|_| std::net::TcpStream::connect(address).unwrap()).collect();
    let mut log = tokio::io::AsyncBufReadExt::lines(tokio::io::BufReader::new(child.stderr.take().unwrap()));
    while !log.next_line().await.unwrap().unwrap().contains("new connections must wait") {}
    finish_ten_coins(&mut players).await;
    drop(crowd);
    assert_eq!(get(address, "/healthz").await.0, 200);
}

#[tokio::test]
async fn the_server_raises_its_soft_limit_on_files() {
    let data = tempfile::tempdir().unwrap();
    let (_child, address) = start(&mut under("-Sn 30", data.path())).await;
    let crowd = futures_util::future::join_all((0..60).map(|_| Client::connect(address)));
    assert!(tokio::time::timeout(PATIENCE, crowd).await.is_ok());
}

#[tokio::test]
async fn a_disk_that_takes_no_more_refuses_moves_and_loses_none() {
    let data = tempfile::tempdir().unwrap();
    let (mut child, address) = start(&mut under("-f 420", data.path())).await;
    let mut players = table(address, json!({"game": {"kind": "reversi"}})).await;
    let mut made = 0;
    let refusal = loop {
        let seat = players[0].until(|room| room["turn"] == made).await["to_move"].as_u64().unwrap();
        let mover = &mut players[seat as usize - 1];
        let action = mover.until(|room| room["turn"] == made).await["legal"][0].clone();
        match mover.act(action).await.as_str() {
            "ok" => made += 1,
            code => break code.to_owned(),
        }
    };
    assert_eq!((refusal.as_str(), get(address, "/healthz").await.0), ("unavailable", 503));
    child.kill().await.unwrap();

    let (_child, address) = start(&mut server(data.path())).await;
    let mut back = Client::connect(address).await;
    back.ask(players[0].resume()).await;
    assert_eq!(back.room["turn"], made);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_hang_up_stops_the_server_cleanly_unless_it_runs_under_nohup() {
    // These tests may themselves run under nohup, which a child inherits.
    for (signals, stops) in [("--default-signal=HUP", true), ("--ignore-signal=HUP", false)] {
        let data = tempfile::tempdir().unwrap();
        let (mut child, address) =
            start(configured(Command::new("env"), data.path()).args([signals, BINARY])).await;
        let mut players = table(address, coins(10)).await;
        let kill = format!("kill -HUP {}", child.id().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().await.unwrap().success());
        if stops {
            assert_eq!(players[0].close_code().await, 1012);
            assert_eq!(child.wait().await.unwrap().code(), Some(0));
        } else {
            finish_ten_coins(&mut players).await;
        }
    }
}
