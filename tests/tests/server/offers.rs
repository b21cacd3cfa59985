//! Resigning, draws and taking a move back.

use parlor_tests::*;
use serde_json::{Value, json};

fn offer(what: &str) -> Value {
    json!({"type": "offer", "what": what})
}

fn answer(accept: bool) -> Value {
    json!({"type": "answer_offer", "accept": accept})
}

#[tokio::test]
async fn resigning_loses_the_round_off_ones_turn_too_and_is_no_forfeit() {
    let server = TestServer::start().await;
    let mut players = table(server.address, coins(10)).await;
    players[1].ask(json!({"type": "resign"})).await;
    let end = players[1].room.clone();
    assert_eq!(
        json!([end["winners"], end["resigned"], end["forfeits"], end["seats"][0]["wins"]]),
        json!([[1], 2, null, 1])
    );
    assert_eq!(players[1].outcome(json!({"type": "resign"})).await, "wrong_status");
    assert_eq!(players[1].ask(json!({"type": "replay", "result": end["result"]})).await["resigned"], 2);
    let mut three = table(server.address, json!({"game": {"kind": "tricks"}})).await;
    assert_eq!(
        [three[0].outcome(json!({"type": "resign"})).await, three[0].outcome(offer("draw")).await],
        ["wrong_action"; 2]
    );
}

#[tokio::test]
async fn a_draw_is_offered_once_for_each_move_and_only_the_other_seat_answers() {
    let server = TestServer::start().await;
    let mut players = table(server.address, coins(20)).await;
    players[0].ask(offer("draw")).await;
    assert_eq!(players[1].catch_up().await.room["offer"], json!({"seat": 1, "what": "draw"}));
    assert_eq!(players[0].outcome(answer(true)).await, "wrong_status");
    players[1].ask(answer(false)).await;
    assert_eq!(players[0].outcome(offer("draw")).await, "wrong_status");
    play(&mut players, take(1)).await;
    assert_eq!(players[0].room["may_offer"], json!(["draw", "undo"]));
    players[0].ask(offer("draw")).await;
    play(&mut players, take(1)).await;
    assert_eq!(players[1].outcome(answer(true)).await, "wrong_status");
    players[1].ask(offer("draw")).await;
    players[0].ask(answer(true)).await;
    let end = &players[0].room;
    assert_eq!(
        json!([end["status"], end["winners"], end["places"], end["agreed"]]),
        json!(["finished", [], [1, 1], true])
    );
}

#[tokio::test]
async fn a_move_is_taken_back_across_a_restart_and_the_turn_goes_up() {
    let data = tempfile::tempdir().unwrap();
    let serve = async || TestServer::with(|config| config.data = Some(data.path().into())).await;
    let server = serve().await;
    let mut players = table(server.address, coins(10)).await;
    assert_eq!(players[0].outcome(offer("undo")).await, "wrong_status");
    for count in [1, 2, 3, 1] {
        play(&mut players, take(count)).await;
    }
    players[0].ask(offer("undo")).await;
    let resumes: Vec<_> = players.drain(..).map(|player| player.resume()).collect();
    server.stop().await;

    let server = serve().await;
    for resume in resumes {
        players.push(server.client().await);
        players.last_mut().unwrap().ask(resume).await;
    }
    players[1].ask(answer(true)).await;
    let back = &players[0].catch_up().await.room;
    assert_eq!(json!([back["turn"], back["to_move"], back["game"]["pile"]]), json!([5, 1, 7]));
    for count in [3, 3, 1] {
        play(&mut players, take(count)).await;
    }
    let request = json!({"type": "replay", "result": players[0].room["result"]});
    let replay = players[0].ask(request).await;
    let taken: Vec<_> =
        replay["moves"].as_array().unwrap().iter().map(|made| &made["action"]["count"]).collect();
    assert_eq!(json!([taken, replay["views"].as_array().unwrap().len()]), json!([[1, 2, 3, 3, 1], 6]));
}

#[tokio::test]
async fn a_move_that_is_taken_back_loses_its_increment() {
    let (server, mut create) = (TestServer::start().await, coins(20));
    create["clock"] = json!({"seconds": 600, "increment": 600});
    let mut players = table(server.address, create).await;
    for _ in 0..3 {
        play(&mut players, take(1)).await;
    }
    let increments =
        |room: &Value| [0, 1].map(|seat| room["clocks_ms"][seat].as_u64().unwrap().div_ceil(600_000) - 1);
    players[0].ask(offer("undo")).await;
    assert_eq!(increments(&players[0].room), [2, 1]);
    players[1].ask(answer(true)).await;
    assert_eq!(increments(&players[1].room), [1, 1]);
}

#[tokio::test]
async fn a_bot_takes_a_move_back_but_no_draw_and_that_round_is_on_no_leaderboard() {
    let server = TestServer::start().await;
    let (mut human, mut create) = (server.client().await, coins(30));
    create["name"] = "Ada".into();
    human.ask(create).await;
    human.ask(json!({"type": "add_bot"})).await;
    human.ask(offer("draw")).await;
    assert_eq!(json!([human.room["status"], human.room["offer"]]), json!(["playing", null]));
    human.act(take(1)).await;
    human.until(|room| room["turn"] == 2).await;
    human.ask(offer("undo")).await;
    assert_eq!(human.room["game"]["pile"], 30);
    human.ask(json!({"type": "resign"})).await;
    assert_eq!(human.ask(json!({"type": "leaderboard", "kind": "coins"})).await["rows"], json!([]));
}

#[tokio::test]
async fn no_move_is_taken_back_in_a_contest_or_a_game_with_secrets() {
    let server = TestServer::start().await;
    let mut hangman = table(server.address, json!({"game": {"kind": "hangman"}})).await;
    play(&mut hangman, json!({"kind": "set_word", "word": "walnut"})).await;
    assert_eq!(hangman[0].outcome(offer("undo")).await, "wrong_action");
    let (mut leader, mut members) = gather(server.address, 2).await;
    leader.ask(coins_contest("league", json!({"rounds": 1}))).await;
    members[0].until(|room| room["status"] == "playing").await;
    assert_eq!(members[0].outcome(offer("undo")).await, "wrong_action");
    members[0].ask(offer("draw")).await;
    members[1].until(|room| room["offer"].is_object()).await;
    members[1].ask(answer(true)).await;
    let contest = &leader.until_group(|group| group["contest"]["status"] == "finished").await["contest"];
    assert_eq!([&contest["standings"][0]["score"], &contest["standings"][1]["score"]], [0.5, 0.5]);
}
