//! The life of a room: entering, hosting, chatting and leaving.

use futures_util::future::join_all;
use parlor_tests::*;
use serde_json::{Value, json};

#[tokio::test]
async fn of_players_racing_for_the_last_seat_one_gets_it() {
    let server = TestServer::start().await;
    let mut host = server.client().await;
    let join = json!({"type": "join", "room": host.ask(coins(10)).await["room"]});
    let mut racers = join_all((0..8).map(|_| server.client())).await;
    let mut outcomes = join_all(racers.iter_mut().map(|racer| racer.outcome(join.clone()))).await;
    outcomes.sort();
    assert_eq!(outcomes, [&["room_full"; 7][..], &["seated"]].concat());
}

#[tokio::test]
async fn a_class_that_asks_for_quick_matches_at_once_is_paired_off() {
    let server = TestServer::start().await;
    let mut class = join_all((0..30).map(|_| server.client())).await;
    join_all(class.iter_mut().map(|pupil| pupil.ask(json!({"type": "quick", "kind": "coins"})))).await;
    for pupil in &mut class {
        assert_eq!(pupil.until(|room| room["status"] == "playing").await["turn_seconds"], 60);
    }
}

#[tokio::test]
async fn a_quick_match_takes_the_longest_waiting_public_room_with_someone_online() {
    let server = TestServer::start().await;
    let mut hosts = Vec::new();
    for (kind, private) in
        [("coins", false), ("coins", true), ("tricks", false), ("coins", false), ("coins", false)]
    {
        hosts.push(server.client().await);
        hosts
            .last_mut()
            .unwrap()
            .ask(json!({"type": "create", "game": {"kind": kind}, "private": private}))
            .await;
    }
    drop(hosts.remove(0));
    wait_for_page(server.address, "/metrics", "parlor_rooms_in_memory 4").await;
    let seated = server.client().await.ask(json!({"type": "quick", "kind": "coins"})).await;
    assert_eq!(seated["room"], hosts[2].room["code"]);
}

#[tokio::test]
async fn the_list_has_waiting_rooms_first_and_no_private_ones() {
    let server = TestServer::start().await;
    let playing = table(server.address, coins(10)).await;
    let _private = table(server.address, json!({"game": {"kind": "coins"}, "private": true})).await;
    let mut host = server.client().await;
    host.ask(json!({"type": "create", "game": {"kind": "tricks"}, "name": "Ada"})).await;
    host.ask(json!({"type": "add_bot"})).await;
    assert_eq!(
        host.ask(json!({"type": "list"})).await["rooms"],
        json!([
            {"code": host.room["code"], "kind": "tricks", "status": "waiting", "seats": 3, "taken": 2,
             "names": ["Ada", null], "taken_seats": [1, 2], "bots": [2]},
            {"code": playing[0].room["code"], "kind": "coins", "status": "playing", "seats": 2, "taken": 2,
             "names": ["P1", "P2"], "taken_seats": [1, 2], "bots": []},
        ])
    );
}

#[tokio::test]
async fn a_resume_replaces_the_open_socket_whose_close_then_changes_nothing() {
    let server = TestServer::start().await;
    let mut players = table(server.address, coins(10)).await;
    let (mut old, mut new) = (players.remove(0), server.client().await);
    let mut polite = old.resume();
    polite["only_if_offline"] = true.into();
    assert_eq!(new.outcome(polite).await, "seat_in_use");
    assert_eq!(new.ask(old.resume()).await["seat"], 1);
    assert_eq!(old.next("removed").await, json!({"type": "removed", "reason": "replaced"}));
    assert_eq!(old.act(take(1)).await, "not_in_room");

    drop(old);
    wait_for_page(server.address, "/metrics", "parlor_connections 2").await;
    assert_eq!(new.act(take(1)).await, "ok");
    assert_eq!(new.room["seats"][0]["online"], true);
}

#[tokio::test]
async fn seats_close_up_when_the_host_starts_early_and_tokens_follow() {
    let server = TestServer::start().await;
    let [mut host, mut second, mut third] =
        [server.client().await, server.client().await, server.client().await];
    let code =
        host.ask(json!({"type": "create", "game": {"kind": "hangman"}, "seats": 4})).await["room"].clone();
    second.ask(json!({"type": "join", "room": code})).await;
    third.ask(json!({"type": "join", "room": code})).await;
    assert_eq!(third.outcome(json!({"type": "start"})).await, "not_host");
    host.ask(json!({"type": "kick", "seat": 2})).await;
    assert_eq!(second.next("removed").await["reason"], "kicked");
    assert_eq!(second.outcome(second.resume()).await, "bad_token");
    host.ask(json!({"type": "start"})).await;
    assert_eq!(third.until(|room| room["status"] == "playing").await["you"], 2);
    assert_eq!(second.ask(third.resume()).await["seat"], 2);
}

#[tokio::test]
async fn leaving_gets_only_ok_and_the_last_human_closes_the_room() {
    let server = TestServer::start().await;
    let (mut host, mut spectator) = (server.client().await, server.client().await);
    let watch = json!({"type": "watch", "room": host.ask(coins(10)).await["room"]});
    spectator.ask(watch.clone()).await;
    assert_eq!([&spectator.received[0]["type"], &spectator.received[1]["type"]], ["room", "ok"]);
    host.until(|room| room["spectators"] == 1).await;
    host.send(r#"{"type":"leave","id":7}"#).await;
    assert_eq!(host.receive().await, json!({"type": "ok", "id": 7}));
    assert_eq!(spectator.next("removed").await["reason"], "expired");
    assert_eq!(spectator.outcome(watch).await, "no_such_room");
    assert_eq!(host.outcome(coins(10)).await, "seated");
}

#[tokio::test]
async fn chat_goes_from_players_to_everyone_unless_it_is_off() {
    let server = TestServer::start().await;
    let mut players = table(server.address, coins(10)).await;
    let mut spectator = server.client().await;
    spectator.ask(json!({"type": "watch", "room": players[0].room["code"]})).await;
    let chat = json!({"type": "chat", "text": "<b>hi</b>"});
    assert_eq!(spectator.outcome(chat.clone()).await, "not_seated");
    players[1].send(&chat).await;
    for viewer in players.iter_mut().chain([&mut spectator]) {
        assert_eq!(
            viewer.next("chat").await,
            json!({"type": "chat", "seat": 2, "name": "P2", "text": "<b>hi</b>"})
        );
    }
    let quiet = TestServer::with(|config| config.chat = false).await;
    assert_eq!(table(quiet.address, coins(10)).await[0].outcome(chat).await, "chat_off");
}

#[tokio::test]
async fn a_request_that_does_not_fit_gets_the_error_that_names_why() {
    let server = TestServer::start().await;
    let mut client = server.client().await;
    let create =
        |field: &str, value: Value| json!({"type": "create", "game": {"kind": "tricks"}, field: value});
    for (request, code) in [
        (create("seats", 2.into()), "bad_options"),
        (create("seats", i32::MIN.into()), "bad_options"),
        (create("seats", (1_i64 << 31).into()), "bad_message"),
        (create("turn_seconds", 4.into()), "bad_options"),
        (create("turn_seconds", 601.into()), "bad_options"),
        (create("name", "a\u{202e}b".into()), "bad_name"),
        (create("game", json!({"kind": "coins", "max_pile": 300})), "bad_options"),
        (create("game", json!({"kind": "darts"})), "bad_message"),
        (json!({"type": "join", "room": "not a code"}), "no_such_room"),
        (json!({"type": "results", "limit": 101}), "bad_options"),
        (json!({"type": "leave"}), "not_in_room"),
        (create("seats", Value::Null), "seated"),
        (json!({"type": "quick", "kind": "coins"}), "already_in_room"),
        (json!({"type": "start"}), "too_few_players"),
        (json!({"type": "rematch"}), "wrong_status"),
        (json!({"type": "kick", "seat": 0}), "bad_options"),
        (json!({"type": "kick", "seat": 1}), "bad_options"),
        (json!({"type": "kick", "seat": 2}), "bad_options"),
        (json!({"type": "chat", "text": ""}), "bad_chat"),
    ] {
        assert_eq!(client.outcome(request.clone()).await, code, "{request}");
    }
}
