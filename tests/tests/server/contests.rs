//! Contests over real sockets. The rules of absence are tested on the state machines, where time is a number.

use std::time::Duration;

use futures_util::future::join_all;
use parlor_tests::*;
use serde_json::{Value, json};

const WORDS: [(&str, &str); 3] = [("dog", "el perro"), ("child", "niño"), ("school", "l'école")];

async fn seated(members: &mut [Client]) {
    for member in members {
        member.until(|room| room["status"] == "playing").await;
    }
}

async fn start_race(leader: &mut Client) {
    let words = WORDS.map(|(clue, word)| json!({"word": word, "clue": clue}));
    leader.ask(json!({"type": "set_words", "words": words})).await;
    leader.ask(json!({"type": "start_contest", "format": "race", "game": {"kind": "hangman"}})).await;
}

/// Guesses the racer's word, and gives it.
async fn solve(racer: &mut Client) -> &'static str {
    let clue = &racer.until(|room| room["status"] == "playing").await["game"]["clue"];
    let word = WORDS.iter().find(|entry| clue == entry.0).unwrap().1;
    assert!(!json!(racer.received).to_string().contains(word));
    assert_eq!(racer.act(json!({"kind": "word", "word": word})).await, "ok");
    word
}

fn has_seen_a_word(client: &Client) -> bool {
    WORDS.iter().any(|(_, word)| json!(client.received).to_string().contains(word))
}

#[tokio::test]
async fn programs_play_a_swiss_contest_faster_than_the_rate_and_are_never_sent_away() {
    let server = TestServer::with(|config| config.max_rate = 5).await;
    let (mut leader, mut members) = gather(server.address, 5).await;
    leader.ask(coins_contest("swiss", json!({"programs": true, "turn_seconds": 600}))).await;
    assert_eq!([&leader.group["contest"]["stage"], &leader.group["contest"]["stages"]], [1, 4]);
    let played = join_all(members.iter_mut().map(|member| member.play_contest(1))).await;
    assert_eq!(played, [Ok(()); 5]);
    assert!(members.iter().flat_map(|member| &member.received).all(|message| message["type"] != "removed"));
    assert_eq!(leader.ask(json!({"type": "report"})).await["rows"].as_array().unwrap().len(), 6 * 4 * 2);
    assert_eq!(
        leader.ask(json!({"type": "get_meetings"})).await["meetings"].as_array().unwrap().len(),
        3 * 4
    );
    assert_eq!(leader.ask(json!({"type": "results"})).await["results"], json!([]));
    wait_for_page(server.address, "/metrics", r#"parlor_contests_total{format="swiss"} 1"#).await;
}

#[tokio::test]
async fn a_table_is_for_its_members_to_play_and_for_their_group_to_watch() {
    let server = TestServer::start().await;
    let (mut leader, mut members) = gather(server.address, 2).await;
    leader.ask(coins_contest("league", json!({"rounds": 1, "turn_seconds": 600}))).await;
    seated(&mut members).await;
    let table = members[0].room.clone();
    assert_eq!(
        json!([table["host"], table["private"], table["group"]]),
        json!([0, true, leader.group["code"]])
    );
    let (watch, mut outsider) = (json!({"type": "watch", "room": table["code"]}), server.client().await);
    assert_eq!(outsider.outcome(watch.clone()).await, "not_in_group");
    assert_eq!(outsider.outcome(json!({"type": "join", "room": table["code"]})).await, "room_full");
    for (request, code) in [
        (watch.clone(), "wrong_status"),
        (json!({"type": "leave"}), "wrong_status"),
        (json!({"type": "chat", "text": "hello"}), "chat_off"),
        (json!({"type": "move", "room": "KQ7M2X", "turn": 0, "action": take(1)}), "stale_turn"),
    ] {
        assert_eq!(members[0].outcome(request).await, code);
    }
    leader.ask(watch).await;
    leader.ask(json!({"type": "set_group", "paused": true, "chat": true})).await;
    assert_eq!(members[0].act(take(1)).await, "paused");
    members[0].ask(json!({"type": "chat", "text": "hello"})).await;
    leader.ask(json!({"type": "set_group", "paused": false})).await;
    finish_ten_coins(&mut members).await;

    leader.ask(json!({"type": "rename_member", "member": 1, "name": "Ada"})).await;
    leader.ask(json!({"type": "remove_member", "member": 2})).await;
    let replay = leader.ask(json!({"type": "replay", "result": members[0].room["result"]})).await;
    for names in [&replay["names"], &leader.room["names"]] {
        assert!([json!(["Ada", null]), json!([null, "Ada"])].contains(names), "{names}");
    }
    members[0].ask(json!({"type": "leave"})).await;
}

#[tokio::test]
async fn the_next_round_and_the_next_stage_come_by_themselves_and_call_a_watching_member_back() {
    let server = TestServer::start().await;
    let (mut leader, mut members) = gather(server.address, 2).await;
    leader.ask(coins_contest("swiss", json!({"stages": 2, "turn_seconds": 600}))).await;
    let first = members[0].until(|room| room["status"] == "playing").await["code"].clone();
    let skip = async |seconds| {
        tokio::time::pause();
        tokio::time::advance(Duration::from_secs(seconds)).await;
        tokio::time::resume();
    };
    seated(&mut members).await;
    finish_ten_coins(&mut members).await;
    skip(5).await;
    seated(&mut members).await;
    finish_ten_coins(&mut members).await;
    members[0].ask(json!({"type": "watch", "room": first})).await;
    assert_eq!(members[0].room["you"], Value::Null);
    leader.until_group(|group| group["contest"]["next"][0].is_array()).await;
    skip(10).await;
    seated(&mut members).await;
    assert!(members[0].room["code"] != first && members[0].room["you"].is_u64());
}

#[tokio::test]
async fn ending_a_contest_plays_the_round_out_and_ending_it_now_drops_the_round() {
    let server = TestServer::start().await;
    let (mut leader, mut members) = gather(server.address, 2).await;
    for now in [false, true] {
        leader.ask(coins_contest("league", json!({"rounds": 9, "turn_seconds": 600}))).await;
        assert_eq!(leader.outcome(coins_contest("league", json!({}))).await, "wrong_status");
        seated(&mut members).await;
        leader.ask(json!({"type": "end_contest", "now": now})).await;
        if !now {
            finish_ten_coins(&mut members).await;
        }
        for member in &mut members {
            assert_eq!(member.until(|room| room["status"] == "finished").await["result"].is_null(), now);
        }
        let contest = &leader.until_group(|group| group["contest"]["status"] == "finished").await["contest"];
        // Only one of the two has opened, so a round that was played out does not count either.
        assert_eq!(contest["standings"][0]["played"], 0);
    }
    assert_eq!(leader.ask(json!({"type": "report", "contest": 1})).await["rows"], json!([]));
}

#[tokio::test]
async fn in_a_race_nobody_is_sent_a_word_before_they_have_played_it() {
    let server = TestServer::start().await;
    let (mut leader, mut members) = gather(server.address, 1).await;
    let mut projector = server.client().await;
    projector.ask(json!({"type": "watch_group", "group": leader.group["code"]})).await;
    start_race(&mut leader).await;
    let watch = json!({"type": "watch", "room": leader.group["contest"]["tables"][0]["room"]});
    assert_eq!([projector.outcome(watch.clone()).await, leader.outcome(watch).await], ["not_leader", "ok"]);
    let mut late = server.client().await;
    let join = json!({"type": "join_group", "group": leader.group["code"], "name": "Late"});
    assert_eq!(late.outcome(join).await, "needs_approval");
    leader.admit_all(1).await;
    for racer in [&mut members[0], &mut late] {
        for round in 1..=WORDS.len() {
            solve(racer).await;
            assert_eq!(racer.outcome(json!({"type": "rematch"})).await == "ok", round < WORDS.len());
        }
    }
    projector.until_group(|group| group["contest"]["status"] == "finished").await;
    assert_eq!(projector.ask(json!({"type": "get_meetings"})).await["meetings"], json!([]));
    assert!(!has_seen_a_word(&projector));
    assert_eq!(projector.group["contest"]["standings"][1]["score"], 3.0);
}

#[tokio::test]
async fn a_leader_who_plays_has_the_table_on_each_connection_and_no_words_until_they_have_finished() {
    let server = TestServer::start().await;
    let (mut leader, mut members) = gather(server.address, 1).await;
    let (token, mut phone) = (leader.token.clone(), server.client().await);
    let entered =
        leader.ask(json!({"type": "join_group", "group": leader.group["code"], "name": "Teacher"})).await;
    assert_eq!([&entered["token"], &entered["member"]], [&token, &json!(2)]);
    phone.ask(leader.resume()).await;
    start_race(&mut leader).await;
    let word = solve(&mut members[0]).await;
    let row = phone.ask(json!({"type": "report"})).await["rows"][0].take();
    assert_eq!(json!([row["solved"], row["word"], row["result"]]), json!([true, null, null]));
    assert!(!has_seen_a_word(&phone));
    assert_eq!([&phone.room["code"], &phone.room["you"]], [&leader.room["code"], &json!(1)]);

    phone.ask(json!({"type": "leave_group"})).await;
    assert_eq!(leader.ask(json!({"type": "report"})).await["rows"][0]["word"], word);
    assert_eq!(json!([phone.group["leader"], phone.group["you"]]), json!([true, null]));
    assert_eq!(phone.outcome(json!({"type": "rematch"})).await, "not_in_room");
}

#[tokio::test]
async fn deleting_the_latest_contest_brings_back_the_one_before() {
    let server = TestServer::start().await;
    let (mut leader, mut members) = gather(server.address, 2).await;
    let delete = |number: u32| json!({"type": "delete_contest", "contest": number});
    for title in ["first", "second"] {
        leader.ask(coins_contest("league", json!({"rounds": 1, "title": title}))).await;
        seated(&mut members).await;
        assert_eq!(leader.outcome(delete(1 + u32::from(title == "second"))).await, "wrong_status");
        finish_ten_coins(&mut members).await;
        leader.until_group(|group| group["contest"]["status"] == "finished").await;
    }
    leader.ask(delete(2)).await;
    let contest = &leader.group["contest"];
    assert_eq!(json!([contest["title"], contest["standings"][0]["score"]]), json!(["first", 1.0]));
    assert_eq!(leader.group["overall"][0]["score"], 1.0);
    let listed = leader.ask(json!({"type": "get_contests"})).await["contests"].take();
    let started_at = &leader.group["contest"]["started_at"];
    assert_eq!(
        listed,
        json!([{"number": 1, "title": "first", "started_at": started_at, "format": "league", "kind": "coins", "finished": true}])
    );
    assert_eq!(
        leader.outcome(json!({"type": "replay", "result": members[0].room["result"]})).await,
        "no_such_result"
    );
    assert_eq!(leader.outcome(delete(2)).await, "bad_options");
}

#[tokio::test]
async fn members_who_stop_answering_together_stop_the_time_before_their_connections_close() {
    let server = TestServer::with(|config| config.heartbeat = Duration::from_secs(1)).await;
    let (mut leader, mut members) = gather(server.address, 2).await;
    leader.ask(coins_contest("league", json!({}))).await;
    // A test's client answers pings only while it receives.
    let group = leader.until_group(|group| group["outage"].is_array()).await;
    assert_eq!(json!([group["outage"], group["members"][0]["online"]]), json!([[1, 2], true]));
    members[0].catch_up().await;
    leader.until_group(|group| group["outage"].is_null()).await;
}
