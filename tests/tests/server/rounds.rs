//! Results, replays and the leaderboard.

use std::time::Duration;

use parlor_tests::*;
use serde_json::{Value, json};

async fn leaderboard(client: &mut Client) -> Value {
    let rows = client.ask(json!({"type": "leaderboard", "kind": "coins"})).await["rows"].clone();
    rows.as_array().unwrap().iter().map(|row| json!([row["name"], row["played"], row["wins"]])).collect()
}

async fn results(client: &mut Client, mut request: Value) -> Vec<Value> {
    request["type"] = "results".into();
    client.ask(request).await["results"].as_array().unwrap().iter().map(|row| row["result"].clone()).collect()
}

#[tokio::test]
async fn results_come_newest_first_in_pages_and_can_be_replayed() {
    let server = TestServer::start().await;
    let mut players = table(server.address, coins(10)).await;
    let mut ids = Vec::new();
    for _ in 0..3 {
        finish_ten_coins(&mut players).await;
        ids.insert(0, players[0].room["result"].clone());
        rematch(&mut players).await;
    }
    let client = &mut players[0];
    assert_eq!(results(client, json!({})).await, ids);
    assert_eq!(results(client, json!({"limit": 1, "before": ids[0], "kind": "coins"})).await, ids[1..2]);
    assert!(results(client, json!({"kind": "tricks"})).await.is_empty());
    assert_eq!(leaderboard(client).await, json!([["P2", 3, 2], ["P1", 3, 1]]));

    let replay = client.ask(json!({"type": "replay", "result": ids[1]})).await;
    let piles: Value = replay["views"].as_array().unwrap().iter().map(|view| view["pile"].clone()).collect();
    assert_eq!(
        json!([replay["names"], replay["winners"], piles]),
        json!([["P1", "P2"], [1], [10, 7, 4, 1, 0]])
    );
    let unknown = json!({"type": "replay", "result": "00000000-0000-4000-8000-000000000000"});
    assert_eq!(client.outcome(unknown).await, "no_such_result");
}

#[tokio::test]
async fn a_private_round_can_be_replayed_and_is_listed_nowhere() {
    let server = TestServer::start().await;
    let mut create = coins(10);
    create["private"] = true.into();
    let mut players = table(server.address, create).await;
    finish_ten_coins(&mut players).await;
    let client = &mut players[0];
    assert!(results(client, json!({})).await.is_empty());
    assert_eq!(leaderboard(client).await, json!([]));
    assert_eq!(client.outcome(json!({"type": "replay", "result": client.room["result"]})).await, "replay");
}

#[tokio::test]
async fn a_round_counts_as_played_for_one_who_left_and_not_at_all_for_one_who_was_kicked() {
    for (kicked, expected) in [(false, json!([["P1", 1, 0], ["P2", 1, 0]])), (true, json!([["P1", 1, 0]]))] {
        let server = TestServer::start().await;
        let mut players = table(server.address, coins(10)).await;
        for count in [3, 3, 3] {
            play(&mut players, take(count)).await;
        }
        // One coin is left, so the bot that takes seat 2 over cannot but win.
        match kicked {
            true => players[0].ask(json!({"type": "kick", "seat": 2})).await,
            false => players[1].ask(json!({"type": "leave"})).await,
        };
        let end = players[0].until(|room| room["status"] == "finished").await;
        assert_eq!(json!([end["winners"], end["names"], end["seats"][1]]), json!([[2], ["P1", "P2"], null]));
        assert_eq!(end["uncounted"], json!([2]));
        assert_eq!(leaderboard(&mut players[0]).await, expected);
    }
}

#[tokio::test]
async fn a_win_that_a_stand_in_made_half_of_is_marked_wherever_it_shows() {
    let server = TestServer::with(|config| config.grace = Duration::ZERO).await;
    let mut players = table(server.address, coins(10)).await;
    for count in [3, 3, 3] {
        play(&mut players, take(count)).await;
    }
    players.pop();
    let client = &mut players[0];
    let end = client.until(|room| room["status"] == "finished").await.clone();
    let row = client.ask(json!({"type": "results"})).await["results"][0].clone();
    let replay = client.ask(json!({"type": "replay", "result": end["result"]})).await;
    for shown in [&end, &row, &replay] {
        assert_eq!(json!([shown["winners"], shown["uncounted"]]), json!([[2], [2]]));
    }
    assert_eq!(
        replay["moves"],
        json!([{"turn": 0, "seat": 1, "action": take(3)}, {"turn": 1, "seat": 2, "action": take(3)},
            {"turn": 2, "seat": 1, "action": take(3)},
            {"turn": 3, "seat": 2, "action": take(1), "stand_in": "absent"}])
    );
    assert_eq!(leaderboard(client).await, json!([["P1", 1, 0], ["P2", 1, 0]]));
}

#[tokio::test]
async fn a_round_that_a_player_was_away_for_from_its_start_is_not_charged_to_them() {
    let server = TestServer::with(|config| config.grace = Duration::ZERO).await;
    let (mut away, mut guest) = (server.client().await, server.client().await);
    let mut create = coins(10);
    create["name"] = "Ada".into();
    let code = away.ask(create).await["room"].clone();
    drop(away);
    wait_for_page(server.address, "/metrics", "parlor_rooms_in_memory 0").await;
    guest.ask(json!({"type": "join", "room": code, "name": "Bo"})).await;
    while guest.until(|room| room["to_move"] != 1).await["to_move"] == 2 {
        assert_eq!(guest.act(take(1)).await, "ok");
    }
    let rows = leaderboard(&mut guest).await;
    assert_eq!(json!([rows[0][0], rows[1]]), json!(["Bo", null]));
}

#[tokio::test]
async fn the_leaderboard_goes_by_name_in_any_case_and_leaves_out_the_nameless() {
    let server = TestServer::start().await;
    let mut players = [server.client().await, server.client().await];
    for name in ["JÖRG", "Jörg"] {
        let code = players[0].ask(coins(10)).await["room"].clone();
        players[1].ask(json!({"type": "join", "room": code, "name": name})).await;
        players[0].until(|room| room["status"] == "playing").await;
        finish_ten_coins(&mut players).await;
        for player in &mut players {
            player.ask(json!({"type": "leave"})).await;
        }
    }
    assert_eq!(leaderboard(&mut players[0]).await, json!([["Jörg", 2, 2]]));
}

#[tokio::test]
async fn a_round_that_is_no_longer_kept_leaves_the_results_and_the_leaderboard() {
    let server =
        TestServer::with(|config| (config.keep, config.idle) = (Some(Duration::ZERO), Duration::ZERO)).await;
    let mut players = table(server.address, coins(10)).await;
    finish_ten_coins(&mut players).await;
    let pruned = async { while !results(&mut players[0], json!({})).await.is_empty() {} };
    tokio::time::timeout(PATIENCE, pruned).await.unwrap();
    assert_eq!(leaderboard(&mut players[0]).await, json!([]));
}
