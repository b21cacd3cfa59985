//! Seeded random and mangled messages change nothing and end nothing.

use futures_util::SinkExt;
use parlor_tests::*;
use rand::prelude::*;
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

fn odd_value(rng: &mut StdRng) -> Value {
    let odd = json!([null, true, -1, 0, 256, 2147483648_u64, u64::MAX, i64::MIN, 1.5, 1e300, "", "\0", "ß", "take",
        "x".repeat(2000), [], ["take", 1], {}, {"kind": 0}, {"kind": "play", "card": [0, 1]}]);
    odd.as_array().unwrap().choose(rng).unwrap().clone()
}

/// Replaces or removes one field, at any depth.
fn mangle_field(value: &mut Value, rng: &mut StdRng) {
    let fields = value.as_object_mut().unwrap();
    let name = fields.keys().choose(rng).unwrap().clone();
    match rng.random_range(0..4) {
        0 => drop(fields.remove(&name)),
        1 | 2 if fields[&name].is_object() => mangle_field(&mut fields[&name], rng),
        _ => fields[&name] = odd_value(rng),
    }
}

fn mangle(mut request: Value, rng: &mut StdRng) -> Message {
    if rng.random() {
        mangle_field(&mut request, rng);
        return Message::text(request.to_string());
    }
    let mut bytes = request.to_string().into_bytes();
    let at = rng.random_range(0..bytes.len());
    match rng.random_range(0..4) {
        0 => bytes.truncate(at),
        1 => bytes[at] = rng.random(),
        2 => rng.fill(&mut bytes[..]),
        _ => return Message::binary(bytes),
    }
    Message::text(String::from_utf8_lossy(&bytes).into_owned())
}

#[tokio::test]
async fn mangled_messages_change_nothing() {
    let server = TestServer::start().await;
    let mut players = table(server.address, json!({"game": {"kind": "tricks"}})).await;
    let before = players[1].room.clone();
    // Even unmangled, none of these is the second player's to make now.
    let requests = [
        json!({"type": "move", "turn": 0, "action": {"kind": "play", "card": before["game"]["hand"][0]}}),
        json!({"type": "move", "turn": 0, "action": {"kind": "set_word", "word": "walnut"}}),
        json!({"type": "create", "game": {"kind": "hangman", "max_misses": 8, "language": "de"}, "seats": 2}),
        json!({"type": "resume", "room": before["code"], "token": "guess", "only_if_offline": true}),
        json!({"type": "kick", "seat": 1}),
        json!({"type": "add_bot", "level": "easy"}),
        json!({"type": "results", "kind": "coins", "limit": 5, "before": "00000000-0000-4000-8000-000000000000"}),
        json!({"type": "leaderboard", "kind": "tricks"}),
    ];
    let mut rng = StdRng::seed_from_u64(7275);
    let sender = &mut players[1];
    for id in 0..3000 {
        let mut request = requests.choose(&mut rng).unwrap().clone();
        request["id"] = id.into();
        let frame = mangle(request, &mut rng);
        sender.socket.send(frame.clone()).await.unwrap();
        let reply = sender.receive().await;
        assert!(
            ["error", "results", "leaderboard"].contains(&reply["type"].as_str().unwrap()),
            "{frame} got {reply}"
        );
        assert!(!reply.to_string().contains("walnut"), "{frame} got {reply}");
    }
    let mut fresh = server.client().await;
    fresh.ask(sender.resume()).await;
    assert_eq!(fresh.room, before);
}
