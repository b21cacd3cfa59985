//! Chess over real sockets: its endings, its clocks, and that no bot ever moves for a person.

use std::time::Duration;

use parlor_tests::*;
use serde_json::{Value, json};

const STALEMATE: &str = "e2e3 a7a5 d1h5 a8a6 h5a5 h7h5 h2h4 a6h6 a5c7 f7f6 c7d7 e8f7 d7b7 d8d3 b7b8 d3h7 b8c8 \
    f7g6 c8e6";
/// White is left with the king alone, and black is to move.
const BARE_KING: &str = "e2e3 h7h5 d1h5 h8h5 h2h3 h5h3 h1h3 g8h6 h3h6 g7h6 f1a6 b8a6 b2b4 a6b4 d2d3 \
    b4d3 c2d3 d7d6 g1h3 c8h3 g2h3 e7e6 h3h4 d8h4 d3d4 h4f2 e1f2 e6e5 d4e5 d6e5 \
    a2a3 f8a3 c1a3 c7c5 a3c5 a7a6 a1a6 b7a6 c5f8 e8f8 b1d2 e5e4 d2e4 f7f6 e4f6 \
    h6h5 f6h5 a8b8 h5g7 f8g7 f2g1 b8b6 g1h2 g7f8 h2h3 b6b4 e3e4 b4e4 h3g2";
/// The last move of these leaves too little on both sides.
const MATERIAL: &str = "h2h4 g7g5 h4g5 f8h6 g5h6 g8h6 h1h6 a7a6 h6a6 b7a6 e2e3 h7h5 d1h5 h8h5 f1a6 \
    a8a6 a2a3 a6a3 a1a3 c8a6 a3a6 b8a6 b2b4 a6b4 d2d3 b4c2 e1f1 c2e3 f2e3 h5h3 \
    g2h3 e8f8 h3h4 c7c5 d3d4 c5d4 e3d4 e7e5 d4e5 d8h4 c1h6 h4h6 e5e6 h6e6 g1h3 \
    e6h3 f1e2 h3e3 e2e3 f8e8 e3e4 d7d5 e4d5 e8f8 d5e4 f7f5 e4f5";
const FIFTY_MOVES: &str = "g1f3 b8a6 h1g1 a6c5 f3e5 c5e6 e5c4 e6f4 b1c3 a8b8 c4b6 f4h5 b6a8 g8f6 c3d5 \
    h5g3 a1b1 f6e4 d5b6 g3h5 g1h1 e4d6 b1a1 d6f5 h1g1 h5f6 b6a4 f5d6 a8b6 f6g4 \
    g1h1 g4f6 h1g1 b8a8 b6d5 d6b5 d5f4 b5a3 f4e6 f6h5 e6f4 h5g3 f4h3 g3h1 a4c5 \
    h1g3 c5b3 a3c4 b3c5 c4d6 c5a6 h8g8 h3f4 g3e4 f4h5 g8h8 a6b4 e4f6 b4a6 f6g4 \
    h5g3 h8g8 a1b1 d6f5 a6b8 g4e3 g1h1 e3d5 b8c6 d5c3 g3e4 a8b8 b1a1 g8h8 c6e5 \
    c3b1 e4c3 f5d6 c3d5 b1a3 d5b6 d6b5 b6a4 b5d6 e5c4 a3b1 h1g1 d6e4 c4a5 e4f6 \
    a4b6 b8a8 a5c4 h8g8 c4e3 f6h5 g1h1 h5g3 b6c4 a8b8";

fn chess(mut create: Value) -> Value {
    create["game"] = json!({"kind": "chess"});
    create
}

fn uci(uci: &str) -> Value {
    json!({"kind": "move", "uci": uci})
}

async fn play_all(players: &mut [Client], moves: &str) {
    for made in moves.split_whitespace() {
        play(players, uci(made)).await;
    }
}

async fn skip(seconds: u64) {
    tokio::time::pause();
    tokio::time::advance(Duration::from_secs(seconds)).await;
    tokio::time::resume();
}

/// Its clients may be silent for as long as a test skips.
async fn server_with_grace(seconds: u64) -> TestServer {
    TestServer::with(|config| {
        (config.grace, config.heartbeat) = (Duration::from_secs(seconds), Duration::from_secs(3600));
    })
    .await
}

/// How the round ends, who wins, and how many moves were made.
async fn ending(client: &mut Client) -> Value {
    let room = client.until(|room| room["status"] == "finished").await;
    json!([room["game"]["end"], room["winners"], room["game"]["san"].as_array().unwrap().len()])
}

async fn start_contest(server: &TestServer, mut more: Value) -> (Client, Vec<Client>) {
    let (mut leader, mut members) = gather(server.address, 2).await;
    (more["type"], more["format"]) = ("start_contest".into(), "league".into());
    leader.ask(chess(more)).await;
    for member in &mut members {
        member.until(|room| room["status"] == "playing").await;
    }
    members.sort_by_key(|member| member.room["you"] != member.room["to_move"]);
    (leader, members)
}

#[tokio::test]
async fn a_round_ends_by_itself_and_its_view_says_how() {
    let server = TestServer::start().await;
    for (moves, end, winners) in [
        ("f2f3 e7e5 g2g4 d8h4", "checkmate", json!([2])),
        (STALEMATE, "stalemate", json!([])),
        ("g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8", "repetition", json!([])),
        (MATERIAL, "material", json!([])),
        (FIFTY_MOVES, "fifty_moves", json!([])),
    ] {
        let mut players = table(server.address, chess(json!({}))).await;
        play_all(&mut players, moves).await;
        assert_eq!(ending(&mut players[0]).await, json!([end, winners, moves.split_whitespace().count()]));
    }
}

#[tokio::test]
async fn in_a_room_moves_are_taken_back_and_a_round_is_drawn_or_resigned() {
    let server = TestServer::start().await;
    let mut players = table(server.address, chess(json!({}))).await;
    play_all(&mut players, "e2e4 e7e5 d1h5 b8c6").await;
    for what in ["undo", "draw"] {
        let asking = usize::from(what == "draw");
        players[asking].ask(json!({"type": "offer", "what": what})).await;
        players[1 - asking].ask(json!({"type": "answer_offer", "accept": true})).await;
    }
    assert_eq!(ending(&mut players[0]).await, json!(["agreed", [], 2]));
    assert_eq!(players[0].room["game"]["last"], "e7e5");
    rematch(&mut players).await;
    players[0].ask(json!({"type": "resign"})).await;
    assert_eq!(ending(&mut players[0]).await, json!(["resigned", [2], 0]));
    assert_eq!(
        json!([players[0].room["game"]["white"], players[0].room["game"]["flipped"]]),
        json!([2, true])
    );
}

#[tokio::test]
async fn without_a_clock_an_absent_or_slow_player_loses() {
    let server = server_with_grace(0).await;
    let mut players = table(server.address, chess(json!({}))).await;
    drop(players.remove(0));
    assert_eq!(ending(&mut players[0]).await, json!(["forfeit", [2], 0]));

    let mut players = table(server.address, chess(json!({"turn_seconds": 30}))).await;
    play_all(&mut players, "e2e4").await;
    skip(31).await;
    assert_eq!(ending(&mut players[0]).await, json!(["time", [1], 1]));
}

#[tokio::test]
async fn whoever_leaves_loses_on_or_off_their_turn() {
    let server = TestServer::start().await;
    for leaver in [0, 1] {
        let mut players = table(server.address, chess(json!({"clock": {"seconds": 600}}))).await;
        players[leaver].ask(json!({"type": "leave"})).await;
        assert_eq!(ending(&mut players[1 - leaver]).await, json!(["forfeit", [2 - leaver], 0]));
    }
}

#[tokio::test]
async fn a_member_who_is_removed_loses() {
    let server = TestServer::start().await;
    let (mut leader, mut members) = start_contest(&server, json!({"rounds": 1})).await;
    leader.ask(json!({"type": "remove_member", "member": members[0].group["you"]})).await;
    let seat = members[1].room["you"].clone();
    assert_eq!(ending(&mut members[1]).await, json!(["forfeit", [seat], 0]));
}

#[tokio::test]
async fn no_bot_takes_the_seat_of_a_player_who_is_kicked() {
    let server = TestServer::start().await;
    let mut players = table(server.address, chess(json!({}))).await;
    play_all(&mut players, "e2e4").await;
    drop(players.pop());
    players[0].until(|room| room["seats"][1]["online"] == false).await;
    players[0].ask(json!({"type": "kick", "seat": 2})).await;
    assert_eq!(ending(&mut players[0]).await, json!(["forfeit", [1], 1]));
}

#[tokio::test]
async fn with_a_clock_an_absent_players_time_just_runs() {
    let server = server_with_grace(0).await;
    let mut players = table(server.address, chess(json!({"clock": {"seconds": 100, "increment": 50}}))).await;
    play_all(&mut players, "e2e4 e7e5").await;
    drop(players.remove(0));
    players[0].until(|room| room["seats"][0]["online"] == false).await;
    skip(101).await;
    players[0].ask(json!({"type": "offer", "what": "draw"})).await;
    let clocks = &players[0].room["clocks_ms"];
    assert!(clocks[0].as_u64() < Some(50_000) && clocks[1].as_u64() > Some(100_000), "{clocks}");
    skip(50).await;
    assert_eq!(ending(&mut players[0]).await, json!(["time", [2], 2]));
    assert_eq!(players[0].room["clocks_ms"][0], 0);
}

#[tokio::test]
async fn running_out_of_time_is_a_draw_against_a_bare_king() {
    let server = server_with_grace(0).await;
    let mut players = table(server.address, chess(json!({"clock": {"seconds": 100}}))).await;
    play_all(&mut players, BARE_KING).await;
    skip(101).await;
    assert_eq!(ending(&mut players[0]).await, json!(["time", [], BARE_KING.split_whitespace().count()]));
    let request = json!({"type": "replay", "result": players[0].room["result"]});
    assert!(players[0].ask(request).await["pgn"].as_str().unwrap().contains("[Result \"1/2-1/2\"]"));
}

#[tokio::test]
async fn a_contest_has_ten_minutes_and_five_seconds_and_no_undo() {
    let server = TestServer::start().await;
    let (_leader, mut members) = start_contest(&server, json!({})).await;
    assert_eq!(members[0].room["clock"], json!({"seconds": 600, "increment": 5}));
    play_all(&mut members, "e2e4").await;
    assert_eq!(members[0].outcome(json!({"type": "offer", "what": "undo"})).await, "wrong_action");
}

#[tokio::test]
async fn a_programs_refused_move_is_in_the_replay() {
    let server = TestServer::start().await;
    let (mut leader, mut members) = start_contest(&server, json!({"programs": true, "rounds": 1})).await;
    members[0].act(uci("e2e5")).await;
    assert_eq!(ending(&mut members[1]).await[0], "forfeit");
    let replay = leader.ask(json!({"type": "replay", "result": members[1].room["result"]})).await;
    let refused = &replay["refused"][0];
    assert_eq!(json!([refused["action"], refused["refusal"]["code"]]), json!([uci("e2e5"), "illegal_move"]));
}
