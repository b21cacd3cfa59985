//! The three games from the outside.

use parlor_tests::*;
use serde_json::json;

#[tokio::test]
async fn the_coins_example_is_played_frame_by_frame() {
    let server = TestServer::start().await;
    let (mut one, mut two) = (server.client().await, server.client().await);
    one.send(r#"{"type":"create","id":1,"name":"Ada","game":{"kind":"coins","min_pile":11,"max_pile":11}}"#)
        .await;
    let seated = one.receive().await;
    let code = seated["room"].as_str().unwrap();
    let link = format!("http://{}/r/{code}", server.address);
    assert_eq!(seated, json!({"type":"seated","id":1,"room":code,"seat":1,"token":one.token,"link":link}));
    two.ask(json!({"type": "join", "room": code})).await;
    one.until(|room| room["status"] == "playing").await;
    let mut players = [one, two];

    play(&mut players, take(3)).await;
    assert_eq!(
        players[1].room,
        json!({"type":"room","code":code,"kind":"coins","status":"playing","round":1,"turn":1,"you":2,"host":1,
            "to_move":2,"spectators":0,"winners":[],"private":false,"stood_in":false,
            "setup":{"kind":"coins","min_pile":11,"max_pile":11,"most":3,"last_coin":"wins"},
            "waiting_for":[2],"legal":[take(1),take(2),take(3)],"may_offer":["draw"],
            "recent":[{"turn":0,"seat":1,"action":take(3)}],
            "seats":[{"name":"Ada","bot":false,"online":true,"wins":0,"rematch":false},
                     {"name":null,"bot":false,"online":true,"wins":0,"rematch":false}],
            "game":{"kind":"coins","pile":8,"max_take":3,"last":{"seat":1,"count":3},"most":3,"last_coin":"wins"}})
    );
    players[1].send(r#"{"type":"move","id":2,"turn":1,"action":{"kind":"take","count":7}}"#).await;
    assert_eq!(
        players[1].receive().await,
        json!({"type":"error","id":2,"code":"take_too_many","message":"You may take at most 3 coins.",
            "details":{"max":3}})
    );
    play(&mut players, take(2)).await;
    assert_eq!(players[0].act(take(0)).await, "take_too_few");
    play(&mut players, take(3)).await;
    play(&mut players, take(3)).await;
    let end = &players[0].room;
    assert_eq!(
        [&end["status"], &end["winners"], &end["names"]],
        [&json!("finished"), &json!([2]), &json!(["Ada", null])]
    );
}

#[tokio::test]
async fn the_hangman_example_keeps_its_word_from_everyone_until_the_end() {
    let server = TestServer::start().await;
    let mut viewers = table(server.address, json!({"game": {"kind": "hangman"}})).await;
    viewers.push(server.client().await);
    let watch = json!({"type": "watch", "room": viewers[0].room["code"]});
    viewers[2].ask(watch).await;
    assert_eq!(viewers[0].act(json!({"kind": "set_word", "word": "größe 2"})).await, "bad_word");
    play(&mut viewers, json!({"kind": "set_word", "word": "Größe"})).await;
    play(&mut viewers, json!({"kind": "letter", "letter": "E"})).await;
    play(&mut viewers, json!({"kind": "letter", "letter": "x"})).await;
    play(&mut viewers, json!({"kind": "word", "word": "grosse"})).await;
    assert_eq!(
        [&viewers[2].room["game"]["pattern"], &viewers[2].room["game"]["misses"]],
        [&json!("___e__e"), &json!(3)]
    );
    let seen = json!(viewers.iter().map(|viewer| &viewer.received).collect::<Vec<_>>()).to_string();
    assert!(!seen.contains("groesse") && !seen.contains("röße"));

    play(&mut viewers, json!({"kind": "word", "word": "GRÖSSE"})).await;
    let end = &viewers[2].room["game"];
    assert_eq!([&end["word"], &end["attempts"]], [&json!("groesse"), &json!(4)]);
    assert_eq!(end["points"], 770 - 2 * end["seconds"].as_i64().unwrap());
}

#[tokio::test]
async fn a_move_sent_twice_by_the_player_who_leads_next_is_made_once() {
    let server = TestServer::start().await;
    let mut players = table(server.address, json!({"game": {"kind": "tricks"}})).await;
    // Plays until someone takes a trick with its last card, so that it is their turn twice running.
    loop {
        if players[0].room["status"] == "finished" {
            rematch(&mut players).await;
        }
        let before = players[0].room.clone();
        let mover = before["to_move"].as_u64().unwrap() as usize - 1;
        let card = players[mover].room["game"]["playable"].as_array().unwrap().last().cloned();
        play(&mut players, json!({"kind": "play", "card": card})).await;
        if players[0].room["to_move"] == before["to_move"] {
            let (player, after) = (&mut players[mover], before["turn"].as_i64().unwrap() + 1);
            for card in [json!(card), player.room["game"]["playable"][0].clone()] {
                let again =
                    json!({"type": "move", "turn": before["turn"], "action": {"kind": "play", "card": card}});
                assert_eq!(player.outcome(again).await, "stale_turn");
            }
            return assert_eq!(player.room["turn"], after);
        }
    }
}

#[tokio::test]
async fn four_players_are_sent_their_own_cards_only_and_play_them_out() {
    let server = TestServer::start().await;
    let mut players = table(server.address, json!({"game": {"kind": "tricks"}, "seats": 4})).await;
    for (seat, player) in players.iter().enumerate() {
        let seen = json!(player.received).to_string();
        for (owner, other) in players.iter().enumerate() {
            let mut hand = other.room["game"]["hand"].as_array().unwrap().iter();
            assert!(hand.all(|card| seen.contains(&card.to_string()) == (owner == seat)));
        }
    }
    for _ in 0..12 {
        let card = players.iter().find_map(|player| player.room["game"]["playable"].get(0)).cloned();
        play(&mut players, json!({"kind": "play", "card": card})).await;
    }
    let penalties = players[0].room["game"]["penalties"].as_array().unwrap();
    assert_eq!(penalties.iter().filter_map(|penalty| penalty.as_u64()).sum::<u64>(), 4);
    assert_eq!(players[0].room["status"], "finished");
}

#[tokio::test]
async fn a_move_is_checked_for_status_then_turn_then_seat_then_action() {
    let server = TestServer::start().await;
    let letter = |turn| json!({"type": "move", "turn": turn, "action": {"kind": "letter", "letter": "a"}});
    let mut alone = server.client().await;
    assert_eq!(alone.outcome(letter(9)).await, "not_in_room");
    alone.ask(coins(10)).await;
    assert_eq!(alone.outcome(letter(9)).await, "wrong_status");
    let mut players = table(server.address, coins(10)).await;
    assert_eq!(players[1].outcome(letter(-1)).await, "stale_turn");
    assert_eq!(players[1].outcome(letter(0)).await, "not_your_turn");
    assert_eq!(players[0].outcome(letter(0)).await, "wrong_action");
}

#[tokio::test]
async fn solo_hangman_begins_at_once_with_a_word_from_the_teachers_list() {
    let list = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&list, b"\xef\xbb\xbfK\xc3\xa4se\r\n\r\n").unwrap();
    let server = TestServer::with(|config| config.words = Some(list.path().into())).await;
    let mut players = table(server.address, json!({"game": {"kind": "hangman"}, "seats": 1})).await;
    play(&mut players, json!({"kind": "word", "word": "kaese"})).await;
    assert_eq!(players[0].room["winners"], json!([1]));
}
