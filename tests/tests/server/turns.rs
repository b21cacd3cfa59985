//! What every game has: its options in the replay, fast rooms, forfeits, the recent moves and scenes.

use parlor_tests::*;
use serde_json::json;

#[tokio::test]
async fn a_connection_that_never_sends_info_gets_every_game_option_and_level() {
    let server = TestServer::start().await;
    let (mut host, mut other) = (server.client().await, server.client().await);
    let game = json!({"kind": "coins", "min_pile": 10, "max_pile": 10, "most": 5});
    let code = host.ask(json!({"type": "create", "game": game})).await["room"].clone();
    assert_eq!(other.ask(json!({"type": "list"})).await["rooms"][0]["code"], code);
    other.ask(json!({"type": "watch", "room": code})).await;
    host.ask(json!({"type": "add_bot", "level": "medium"})).await;
    host.act(take(5)).await;
    let end = other.until(|room| room["status"] == "finished").await.clone();
    let replay = other.ask(json!({"type": "replay", "result": end["result"]})).await;
    assert_eq!(
        json!([end["seats"][1]["level"], replay["places"], replay["setup"]["most"]]),
        json!(["medium", [2, 1], 5])
    );
    assert_eq!(other.ask(json!({"type": "info", "revision": 2})).await["revision"], 2);
}

#[tokio::test]
async fn only_a_connection_that_asks_for_scenes_is_sent_them_and_a_spectators_has_no_hand() {
    let server = TestServer::start().await;
    let (mut players, mut spectator) =
        (table(server.address, json!({"game": {"kind": "tricks"}})).await, server.client().await);
    spectator.ask(json!({"type": "watch", "room": players[0].room["code"]})).await;
    for client in [&mut players[0], &mut spectator] {
        assert!(client.ask(json!({"type": "info", "scenes": true})).await["games"][0]["scene"].is_object());
    }
    let hand = |client: &Client| client.room["scene"]["parts"][2]["cards"].as_array().map(Vec::len);
    assert_eq!([hand(&players[0]), hand(&players[1]), hand(&spectator)], [Some(4), None, Some(0)]);
    let action = players[0].room["scene"]["parts"][2]["cards"][0][1]["action"].clone();
    play(&mut players, action).await;
    assert_eq!(players[0].room["scene"]["told"][0]["key"], "move.play");
}

#[tokio::test]
async fn in_a_fast_room_bots_do_not_wait_and_moves_are_not_rationed() {
    let server = TestServer::with(|config| (config.bot_delay, config.max_rate) = (2 * PATIENCE, 2)).await;
    let (mut client, mut create) = (server.client().await, coins(10));
    create["fast"] = true.into();
    client.ask(create).await;
    client.ask(json!({"type": "add_bot", "level": "easy"})).await;
    while client.room["round"] != 5 {
        match client.until(|room| room["to_move"] != 2).await["status"].as_str() {
            Some("finished") => _ = client.ask(json!({"type": "rematch"})).await,
            _ => assert_eq!(client.act(client.room["legal"][0].clone()).await, "ok"),
        }
    }
}

#[tokio::test]
async fn a_forfeit_ends_the_round_and_a_late_move_does_not_land_in_the_next() {
    let server = TestServer::start().await;
    let mut players = table(server.address, coins(10)).await;
    play(&mut players, take(1)).await;
    players[1].ask(json!({"type": "forfeit", "turn": 1})).await;
    let end = &players[1].room;
    assert_eq!(json!([end["winners"], end["forfeits"]]), json!([[1], [{"seat": 2, "cause": "crash"}]]));
    rematch(&mut players).await;
    assert_eq!(players[1].outcome(json!({"type": "move", "turn": 1, "action": take(1)})).await, "stale_turn");
}

#[tokio::test]
async fn a_player_is_told_just_the_moves_that_they_have_not_been_sent() {
    let server = TestServer::start().await;
    let mut players = table(server.address, coins(10)).await;
    for _ in 0..3 {
        play(&mut players, take(1)).await;
    }
    assert_eq!(players[1].room["recent"], json!([{"turn": 2, "seat": 1, "action": take(1)}]));
    let mut back = server.client().await;
    back.ask(players[1].resume()).await;
    assert_eq!(back.room["recent"].as_array().unwrap().len(), 3);
}

#[tokio::test]
async fn where_chat_is_off_only_the_players_read_a_wrong_word() {
    let server = TestServer::with(|config| config.chat = false).await;
    let mut players = table(server.address, json!({"game": {"kind": "hangman"}})).await;
    let mut spectator = server.client().await;
    spectator.ask(json!({"type": "watch", "room": players[0].room["code"]})).await;
    play(&mut players, json!({"kind": "set_word", "word": "cabbage"})).await;
    for word in ["walnuts", "cabbage"] {
        play(&mut players, json!({"kind": "word", "word": word})).await;
    }
    let result = spectator.until(|room| room["status"] == "finished").await["result"].clone();
    spectator.ask(json!({"type": "replay", "result": result})).await;
    assert_eq!(players[0].room["game"]["wrong_words"], json!(["walnuts"]));
    assert_eq!(spectator.room["recent"].as_array().unwrap().len(), 3);
    assert!(!json!(spectator.received).to_string().contains("walnuts"));
}

#[tokio::test]
async fn a_room_draws_no_word_twice_across_a_restart() {
    let data = tempfile::tempdir().unwrap();
    let list = data.path().join("words.txt");
    let words = ["ant", "bee", "cat", "dog", "eel", "fox"];
    std::fs::write(&list, words.join("\n")).unwrap();
    let serve = || {
        TestServer::with(|config| {
            (config.data, config.words) = (Some(data.path().join("data")), Some(list.clone()))
        })
    };
    let (mut server, mut drawn) = (serve().await, Vec::new());
    let mut client = server.client().await;
    client.ask(json!({"type": "create", "game": {"kind": "hangman"}, "seats": 1})).await;
    for round in 1..=words.len() {
        client.ask(json!({"type": "forfeit", "turn": client.room["turn"]})).await;
        drawn.push(client.room["game"]["word"].as_str().unwrap().to_owned());
        if round == 3 {
            let resume = client.resume();
            tokio::join!(server.stop(), client.close_code());
            server = serve().await;
            client = server.client().await;
            client.ask(resume).await;
        }
        client.ask(json!({"type": "rematch"})).await;
    }
    drawn.sort();
    assert_eq!(drawn, words);
}
