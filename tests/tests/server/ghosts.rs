//! Rooms, seats and connections that nobody uses any more get in nobody's way.

use parlor_tests::*;
use serde_json::{Value, json};

const OWN_TOKEN: &str = "a token that the client made up";

fn quick(mut more: Value) -> Value {
    (more["type"], more["kind"]) = ("quick".into(), more.get("kind").cloned().unwrap_or("coins".into()));
    more
}

async fn all_gone(server: &TestServer) {
    wait_for_page(server.address, "/metrics", "parlor_rooms_in_memory 0").await;
}

#[tokio::test]
async fn a_flood_of_deserted_rooms_pushes_out_its_own_and_not_a_game() {
    let server = TestServer::with(|config| config.max_per_address = 2).await;
    let mut players = table(server.address, coins(10)).await;
    play(&mut players, take(2)).await;
    let resume = players[0].resume();
    drop(players);
    for _ in 0..25 {
        wait_for_page(server.address, "/metrics", "parlor_connections 0").await;
        all_gone(&server).await;
        server.client().await.ask(coins(10)).await;
    }
    let mut back = server.client().await;
    back.ask(resume).await;
    assert_eq!(back.room["game"]["pile"], 8);
}

#[tokio::test]
async fn connections_that_never_enter_give_way_to_a_player_who_comes_back() {
    let server = TestServer::with(|config| config.max_per_address = 12).await;
    let mut players = table(server.address, coins(10)).await;
    let mut idle = Vec::new();
    for _ in 0..10 {
        idle.push(server.client().await);
        idle.last_mut().unwrap().catch_up().await;
    }
    server.client().await.ask(players[1].resume()).await;
    assert_eq!(idle[0].close_code().await, 1013);
    assert_eq!(players[0].act(take(1)).await, "ok");
}

#[tokio::test]
async fn joining_again_with_ones_own_token_takes_the_same_seat() {
    let server = TestServer::start().await;
    let mut host = server.client().await;
    let code = host.ask(json!({"type": "create", "game": {"kind": "tricks"}})).await["room"].clone();
    let join = json!({"type": "join", "room": code, "name": "Ada", "token": OWN_TOKEN});
    let (mut first, mut second) = (server.client().await, server.client().await);
    assert_eq!([&first.ask(join.clone()).await["seat"], &second.ask(join).await["seat"]], [2, 2]);
    assert_eq!(
        (first.next("removed").await["reason"].as_str(), &second.room["seats"][2]),
        (Some("replaced"), &Value::Null)
    );
    assert_eq!(first.outcome(json!({"type": "join", "room": code, "token": "short"})).await, "bad_options");
}

#[tokio::test]
async fn asking_again_for_a_quick_match_with_ones_own_token_takes_the_same_seat() {
    let server = TestServer::start().await;
    let (mut first, mut second) = (server.client().await, server.client().await);
    for client in [&mut first, &mut second] {
        client.ask(quick(json!({"token": OWN_TOKEN}))).await;
    }
    assert_eq!([&second.room["code"], &second.room["seats"][1]], [&first.room["code"], &Value::Null]);
}

#[tokio::test]
async fn a_quick_match_finds_a_waiting_player_who_is_offline_for_a_moment() {
    let server = TestServer::start().await;
    let code = server.client().await.ask(quick(json!({}))).await["room"].clone();
    all_gone(&server).await;
    assert_eq!(server.client().await.ask(quick(json!({}))).await["room"], code);
}

#[tokio::test]
async fn nobody_is_matched_with_a_player_who_has_backed_out() {
    let server = TestServer::start().await;
    let mut gone = server.client().await;
    let code = gone.ask(quick(json!({}))).await["room"].clone();
    gone.socket.close(None).await.unwrap();
    all_gone(&server).await;
    assert_ne!(server.client().await.ask(quick(json!({}))).await["room"], code);
}

#[tokio::test]
async fn a_player_who_has_backed_out_is_not_dealt_in_with_those_who_waited_on() {
    let server = TestServer::start().await;
    let mut players = [server.client().await, server.client().await, server.client().await];
    let tricks = |name| quick(json!({"kind": "tricks", "name": name}));
    players[0].ask(tricks("Ada")).await;
    players[1].ask(tricks("Bo")).await;
    players[0].socket.close(None).await.unwrap();
    players[1].until(|room| room["seats"][0]["online"] == false).await;
    players[2].ask(tricks("Cy")).await;
    let room = &players[2].room;
    let names = [0, 1, 2].map(|seat| &room["seats"][seat]["name"]);
    assert_eq!(json!([room["status"], names, room["host"]]), json!(["waiting", ["Cy", "Bo", null], 2]));
}

#[tokio::test]
async fn a_quick_match_keeps_out_of_a_room_for_friends_and_one_in_another_language() {
    let server = TestServer::start().await;
    let (mut friends, mut english, mut german) =
        (server.client().await, server.client().await, server.client().await);
    friends
        .ask(json!({"type": "create", "quick": false, "game": {"kind": "hangman", "language": "de"}}))
        .await;
    english.ask(quick(json!({"kind": "hangman"}))).await;
    german.ask(quick(json!({"kind": "hangman", "language": "de"}))).await;
    assert_eq!([&german.room["status"], &german.room["setup"]["language"]], ["waiting", "de"]);
}

#[tokio::test]
async fn a_player_who_was_removed_while_away_is_told_and_not_matched_there_again() {
    let server = TestServer::start().await;
    let (mut host, mut guest) = (server.client().await, server.client().await);
    let code = host.ask(json!({"type": "create", "game": {"kind": "tricks"}})).await["room"].clone();
    guest.ask(quick(json!({"kind": "tricks", "token": OWN_TOKEN}))).await;
    let resume = guest.resume();
    drop(guest);
    host.ask(json!({"type": "kick", "seat": 2})).await;
    let mut back = server.client().await;
    assert_eq!(back.try_ask(resume).await.unwrap()["details"]["cause"], "kicked");
    assert_ne!(back.ask(quick(json!({"kind": "tricks", "token": OWN_TOKEN}))).await["room"], code);
    assert_ne!(
        server.client().await.ask(quick(json!({"kind": "tricks", "avoid": [code]}))).await["room"],
        code
    );
}

#[tokio::test]
async fn chat_that_was_sent_while_a_player_was_away_reaches_them() {
    let server = TestServer::start().await;
    let mut players = table(server.address, coins(10)).await;
    let resume = players.pop().unwrap().resume();
    players[0].ask(json!({"type": "chat", "text": "still there?"})).await;
    let mut back = server.client().await;
    back.ask(json!({"type": "info", "revision": 2})).await;
    back.ask(resume).await;
    assert_eq!(
        back.next("recent_chat").await["lines"],
        json!([{"seat": 1, "name": "P1", "text": "still there?"}])
    );
}
