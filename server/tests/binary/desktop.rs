//! `--open`, and a terminal that takes no more output.

use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use parlor_tests::*;
use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::unix::pipe;
use tokio::process::Command;

use crate::process::{run, server, start};

#[tokio::test]
async fn open_shows_the_group_page_and_a_second_start_shows_that_of_the_first() {
    let (folder, data) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (browser, opened) = (folder.path().join("browser"), folder.path().join("opened"));
    // Written by a shell, since a file that this process has open for writing cannot be run.
    let script = r#"mkfifo "$1" && printf '#!/bin/sh\necho "$1" > "%s"\n' "$1" > "$0""#;
    assert!(run(Command::new("sh").args(["-c", script]).args([&browser, &opened])).await.0);
    std::fs::set_permissions(&browser, PermissionsExt::from_mode(0o700)).unwrap();
    let mut pages = BufReader::new(pipe::OpenOptions::new().open_receiver(&opened).unwrap()).lines();
    let _keeps_it_open = pipe::OpenOptions::new().open_sender(&opened).unwrap();
    let mut command = server(data.path());
    command.env("BROWSER", &browser).arg("--open");

    let (_first, address) = start(&mut command).await;
    let key = std::fs::read_to_string(data.path().join("parlor.key")).unwrap();
    let page = format!("http://localhost:{}/g#key={}", address.port(), key.trim());
    assert_eq!(pages.next_line().await.unwrap().unwrap(), page);
    assert_eq!(get(address, "/g").await.0, 200);

    let (worked, said) = run(command.env("PARLOR_LISTEN", address.to_string())).await;
    assert!(worked && said.contains("running already") && !said.contains(key.trim()), "{said}");
    assert_eq!(pages.next_line().await.unwrap().unwrap(), page);

    let other = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    command.env("PARLOR_LISTEN", other.local_addr().unwrap().to_string());
    let answer = async { other.accept().await.unwrap().0.write_all(b"HTTP/1.1 200 OK\r\n\r\n{}").await };
    let ((worked, said), _) = tokio::join!(run(&mut command), answer);
    assert!(!worked && said.contains("is in use"), "{said}");
}

#[tokio::test]
async fn games_go_on_while_nothing_takes_the_log() {
    let data = tempfile::tempdir().unwrap();
    let (stuck, _unread) = std::os::unix::net::UnixStream::pair().unwrap();
    stuck.set_nonblocking(true).unwrap();
    while std::io::Write::write(&mut &stuck, &[0; 1024]).is_ok() {}
    stuck.set_nonblocking(false).unwrap();
    let log = Stdio::from(std::os::fd::OwnedFd::from(stuck));
    let (_child, address) = start(server(data.path()).env("RUST_LOG", "debug").stderr(log)).await;
    let game = async {
        let mut players = table(address, coins(10)).await;
        finish_ten_coins(&mut players).await;
        players[0].until(|room| room["winners"] == json!([2])).await;
    };
    tokio::time::timeout(PATIENCE, game).await.unwrap();
}
