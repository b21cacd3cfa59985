//! The review of a finished round, and when there is none.

use parlor_tests::*;
use serde_json::{Value, json};

fn review_of(client: &Client) -> Value {
    json!({"type": "review", "result": client.room["result"]})
}

#[tokio::test]
async fn a_review_shows_the_better_move_and_has_a_scene_for_whoever_wants_one() {
    let server = TestServer::start().await;
    let mut players = table(server.address, coins(10)).await;
    for count in [1, 2, 1, 2, 1, 3] {
        play(&mut players, take(count)).await;
    }
    let request = review_of(&players[0]);
    let mut mistake = players[0].ask(request.clone()).await["mistake"].clone();
    assert_eq!(mistake.as_object_mut().unwrap().remove("view").unwrap()["pile"], 4);
    assert_eq!(mistake, json!({"turn": 2, "seat": 1, "played": take(1), "better": take(3), "certain": true}));
    players[1].ask(json!({"type": "info", "scenes": true})).await;
    assert_eq!(players[1].ask(request).await["mistake"]["scene"]["told"][0]["with"]["count"], 3);
}

#[tokio::test]
async fn there_is_no_mistake_in_a_draw_a_needless_resignation_or_a_round_that_was_never_open() {
    let server = TestServer::start().await;
    for (pile, is_drawn, lost_from_start) in [(10, false, false), (12, false, true), (12, true, false)] {
        let mut players = table(server.address, coins(pile)).await;
        if is_drawn {
            players[1].ask(json!({"type": "offer", "what": "draw"})).await;
            players[0].ask(json!({"type": "answer_offer", "accept": true})).await;
        } else {
            players[0].ask(json!({"type": "resign"})).await;
        }
        let request = review_of(&players[0]);
        let review = players[0].ask(request).await;
        assert_eq!(json!([review["mistake"], review["lost_from_start"]]), json!([null, lost_from_start]));
    }
}

#[tokio::test]
async fn a_game_with_secrets_and_an_unknown_round_have_no_review() {
    let server = TestServer::start().await;
    let mut players = table(server.address, json!({"game": {"kind": "hangman"}})).await;
    players[0].ask(json!({"type": "resign"})).await;
    let request = review_of(&players[0]);
    assert_eq!(players[0].outcome(request).await, "wrong_action");
    let unknown = json!({"type": "review", "result": "00000000-0000-0000-0000-000000000000"});
    assert_eq!(players[0].outcome(unknown).await, "no_such_result");
}

#[tokio::test]
async fn a_tables_round_has_no_review_until_the_table_has_finished() {
    let server = TestServer::start().await;
    let (mut leader, mut members) = gather(server.address, 2).await;
    leader.ask(coins_contest("league", json!({"rounds": 2, "turn_seconds": 600}))).await;
    for member in &mut members {
        member.until(|room| room["status"] == "playing").await;
    }
    finish_ten_coins(&mut members).await;
    let request = review_of(&members[0]);
    let refusal = server.client().await.try_ask(request.clone()).await.unwrap();
    assert_eq!([&refusal["code"], &refusal["details"]["cause"]], ["wrong_status", "table_playing"]);
    leader.ask(json!({"type": "end_contest", "now": true})).await;
    leader.until_group(|group| group["contest"]["status"] == "finished").await;
    assert_eq!(leader.ask(request).await["mistake"]["better"], take(2));
}
