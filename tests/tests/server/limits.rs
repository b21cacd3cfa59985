//! Each limit, met from the outside.

use std::time::Duration;

use futures_util::SinkExt;
use parlor_tests::*;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

fn ping_of(bytes: usize) -> String {
    format!(r#"{{"type":"ping"}}{}"#, " ".repeat(bytes - 15))
}

#[tokio::test]
async fn a_message_may_be_16_kib_whole_or_in_fragments() {
    let server = TestServer::start().await;
    let (mut whole, mut fragmented) = (server.client().await, server.client().await);
    whole.send(ping_of(16_384)).await;
    assert_eq!(whole.receive().await["type"], "pong");
    whole.send(ping_of(16_385)).await;
    assert_eq!(whole.close_code().await, 1009);

    for data in [Data::Text, Data::Continue, Data::Continue] {
        let fragment = Frame::message(" ".repeat(6000), OpCode::Data(data), false);
        fragmented.socket.send(Message::Frame(fragment)).await.unwrap();
    }
    assert_eq!(fragmented.close_code().await, 1009);
}

#[tokio::test]
async fn a_client_past_its_rate_is_refused_and_one_that_floods_is_closed() {
    let server = TestServer::with(|config| config.max_rate = 1).await;
    let mut client = server.client().await;
    for id in 0..400 {
        client.socket.feed(Message::text(json!({"type": "ping", "id": id}).to_string())).await.unwrap();
    }
    client.socket.flush().await.unwrap();
    assert_eq!(client.close_code().await, 1008);
    assert_eq!([&client.received[0]["type"], &client.received[1]["type"]], ["pong", "pong"]);
    let refusal = client.received.iter().position(|reply| reply["code"] == "rate_limited").unwrap();
    assert_eq!(client.received[refusal]["id"], refusal);
}

#[tokio::test]
async fn an_address_has_so_many_connections_whatever_it_claims_to_be() {
    let server = TestServer::with(|config| config.max_per_address = 1).await;
    let first = server.client().await;
    let forged = [("x-forwarded-for", "192.0.2.1")];
    assert_eq!(Client::with_headers(server.address, &forged).await.err(), Some(429));
    drop(first);
    wait_for_page(server.address, "/metrics", "parlor_connections 0").await;
    assert!(Client::with_headers(server.address, &[]).await.is_ok());
}

#[tokio::test]
async fn rooms_are_limited_for_each_address_and_in_all_also_when_they_are_out_of_memory() {
    let server = TestServer::with(|config| {
        (config.max_per_address, config.max_rooms) = (1, 11);
        config.trusted_proxies = vec!["127.0.0.0/8".into()];
    })
    .await;
    let mut causes = Vec::new();
    for address in [&["192.0.2.1"; 11][..], &["192.0.2.2"; 2]].concat() {
        let mut client = Client::with_headers(server.address, &[("x-forwarded-for", address)]).await.unwrap();
        // A game that has begun does not give way within the grace time.
        let alone = json!({"type": "create", "game": {"kind": "hangman"}, "seats": 1});
        causes.push(client.try_ask(alone).await.unwrap()["details"]["cause"].clone());
        drop(client);
        wait_for_page(server.address, "/metrics", "parlor_connections 0").await;
    }
    assert_eq!(json!(causes[9..]), json!([null, "address", null, "rooms"]));
}

#[tokio::test]
async fn a_room_has_so_many_spectators() {
    let server = TestServer::with(|config| config.max_spectators = 1).await;
    let players = table(server.address, coins(10)).await;
    let watch = json!({"type": "watch", "room": players[0].room["code"]});
    let (mut first, mut second) = (server.client().await, server.client().await);
    first.ask(watch.clone()).await;
    assert_eq!(second.outcome(watch.clone()).await, "room_full");
    first.ask(json!({"type": "leave"})).await;
    assert_eq!(second.outcome(watch).await, "ok");
}

#[tokio::test]
async fn the_password_must_come_first_and_be_right() {
    let server = TestServer::with(|config| config.password = Some("Käse".into())).await;
    let a_move = json!({"type": "move", "turn": 0, "action": take(1)});
    for first in [json!({"type": "list"}), a_move, json!({}), json!({"type": "auth", "password": "Käs"})] {
        let mut client = server.client().await;
        assert_eq!(client.outcome(first).await, "unauthorized");
        assert_eq!(client.close_code().await, 1008);
    }
    let mut client = server.client().await;
    assert_eq!(client.ask(json!({"type": "info"})).await["password"], true);
    client.ask(json!({"type": "auth", "password": "Ka\u{308}se"})).await;
    assert_eq!(client.outcome(json!({"type": "list"})).await, "rooms");
}

#[tokio::test]
async fn a_connection_that_never_finishes_its_request_or_its_auth_is_closed() {
    let server = TestServer::with(|config| config.password = Some("secret".into())).await;
    let mut mute = tokio::net::TcpStream::connect(server.address).await.unwrap();
    mute.write_all(b"GET / HTTP/1.1\r\n").await.unwrap();
    let mut client = server.client().await;
    client.ask(json!({"type": "info"})).await;

    tokio::time::pause();
    tokio::time::advance(Duration::from_secs(11)).await;
    tokio::time::resume();
    let hung_up = async { mute.read_to_end(&mut Vec::new()).await };
    assert!(tokio::time::timeout(Duration::from_secs(9), hung_up).await.is_ok());
    assert_eq!(client.receive().await["code"], "unauthorized");
    assert_eq!(client.close_code().await, 1008);
}

#[tokio::test]
async fn guessing_is_refused_across_connections_while_the_class_plays_on() {
    let server = TestServer::start().await;
    let players = table(server.address, coins(10)).await;
    let mut guessers = futures_util::future::join_all((0..100).map(|_| server.client())).await;
    let guesses = guessers.iter_mut().map(|guesser| {
        Box::pin(async {
            while guesser.outcome(json!({"type": "watch", "room": "BBBBBB"})).await != "rate_limited" {}
        })
    });
    tokio::time::timeout(PATIENCE, futures_util::future::select_all(guesses)).await.unwrap();

    let watch = json!({"type": "watch", "room": players[0].room["code"]});
    assert_eq!(server.client().await.outcome(watch).await, "ok");
    assert_eq!(server.client().await.outcome(players[0].resume()).await, "seated");
}

#[tokio::test]
async fn a_foreign_page_cannot_connect() {
    let server =
        TestServer::with(|config| config.allowed_origins = vec!["https://club.example".into()]).await;
    let own = format!("http://{}", server.address);
    for (origin, refusal) in
        [(own.as_str(), None), ("https://club.example", None), ("http://evil.example", Some(403))]
    {
        assert_eq!(Client::with_headers(server.address, &[("origin", origin)]).await.err(), refusal);
    }
}

#[tokio::test]
async fn a_spectator_who_stops_reading_delays_nobody_and_skips_to_the_newest_snapshot() {
    let server = TestServer::start().await;
    let mut players = table(server.address, coins(10)).await;
    let mut deaf = server.client().await;
    deaf.ask(json!({"type": "watch", "room": players[0].room["code"]})).await;
    // Four megabytes of chat fill the buffers between the server and the spectator.
    for _ in 0..2000 {
        players[0].ask(json!({"type": "chat", "text": "🎲".repeat(500)})).await;
    }
    players[1].ask(json!({"type": "ping"})).await;
    finish_ten_coins(&mut players).await;
    deaf.until(|room| room["status"] == "finished").await;
    assert!(!deaf.received.iter().any(|seen| seen["turn"] == 2));
}

#[tokio::test]
async fn a_server_with_no_time_to_spare_refuses_new_games_and_carries_on_with_the_others() {
    let server = TestServer::with(|config| (config.max_per_address, config.max_rate) = (0, 0)).await;
    let (mut leader, _members) = gather(server.address, 2).await;
    let mut rooms = Vec::new();
    for _ in 0..201 {
        rooms.push(table(server.address, coins(10)).await);
    }
    // The server shares this thread, and to it a blocked thread is a busy one.
    let work = tokio::spawn(async {
        loop {
            std::thread::sleep(Duration::from_millis(20));
            tokio::task::yield_now().await;
        }
    });
    let (mut newcomer, mut tick) = (server.client().await, tokio::time::interval(Duration::from_millis(50)));
    let mut create_until = async |wanted: &str| loop {
        tick.tick().await;
        let reply = newcomer.try_ask(coins(10)).await.unwrap();
        newcomer.outcome(json!({"type": "leave"})).await;
        if reply["type"] == wanted {
            return reply;
        }
    };
    let refusal = tokio::time::timeout(PATIENCE, create_until("error")).await.unwrap();
    assert_eq!(json!([refusal["code"], refusal["details"]]), json!(["server_full", {"cause": "busy"}]));
    assert_eq!(leader.outcome(coins_contest("league", json!({}))).await, "server_full");
    finish_ten_coins(&mut rooms[0]).await;
    rematch(&mut rooms[0]).await;

    work.abort();
    tokio::time::timeout(PATIENCE, create_until("seated")).await.unwrap();
}
