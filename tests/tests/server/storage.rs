//! What a data folder holds from one server to the next, and which folders are refused.

use std::fs;
use std::path::Path;
use std::time::Duration;

use parlor_server::{Config, Server};
use parlor_tests::*;
use serde_json::{Value, json};

async fn serve(data: &Path) -> TestServer {
    TestServer::with(|config| config.data = Some(data.into())).await
}

fn sql(data: &Path, statement: &str) {
    rusqlite::Connection::open(data.join("parlor.db")).unwrap().execute_batch(statement).unwrap();
}

/// Why a server does not start on this folder, which it must leave as it was.
async fn refusal(data: &Path) -> String {
    let contents = || {
        let files = fs::read_dir(data).into_iter().flatten().flatten();
        let mut files: Vec<_> = files.map(|file| (file.path(), fs::read(file.path()).ok())).collect();
        files.sort();
        (files, fs::metadata(data).ok().map(|folder| folder.permissions()))
    };
    let before = contents();
    let mut config = Config::default();
    (config.listen, config.data) = (Some(([127, 0, 0, 1], 0).into()), Some(data.into()));
    let error = Server::bind(config).await.err().expect("the server started");
    assert!(contents() == before, "the folder was touched");
    error.to_string()
}

#[tokio::test]
async fn a_stopped_server_closes_with_1012_and_the_next_goes_on_with_every_hand() {
    let data = tempfile::tempdir().unwrap();
    let server = serve(data.path()).await;
    let mut players = table(server.address, json!({"game": {"kind": "tricks"}})).await;
    let card = players[0].room["game"]["hand"][0].clone();
    play(&mut players, json!({"kind": "play", "card": card})).await;
    let closing = futures_util::future::join_all(players.iter_mut().map(Client::close_code));
    assert_eq!(tokio::join!(server.stop(), closing).1, [1012; 3]);

    let server = serve(data.path()).await;
    for player in &players {
        let mut back = server.client().await;
        back.ask(player.resume()).await;
        assert_eq!([&back.room["game"], &back.room["turn"]], [&player.room["game"], &player.room["turn"]]);
    }
}

#[tokio::test]
async fn a_damaged_room_is_set_aside_with_its_records_and_the_others_go_on() {
    let data = tempfile::tempdir().unwrap();
    let server = serve(data.path()).await;
    let damages = [
        "UPDATE journal SET record = 'nonsense' WHERE number = 0 AND",
        "UPDATE journal SET record = x'ff00' WHERE number = 2 AND",
        "UPDATE journal SET record = replace(record, '3', '9') WHERE number = 1 AND",
        "UPDATE journal SET record = replace(record, '\"seats\":[', '\"seats\":[null,') WHERE",
        "DELETE FROM journal WHERE number = 1 AND",
    ];
    let mut resumes = Vec::new();
    for _ in 0..=damages.len() {
        let mut players = table(server.address, coins(10)).await;
        play(&mut players, take(3)).await;
        play(&mut players, take(3)).await;
        resumes.push(players[0].resume());
    }
    server.stop().await;
    let sound = resumes.pop().unwrap();
    for (damage, resume) in damages.iter().zip(&resumes) {
        sql(data.path(), &format!("{damage} code = '{}'", resume["room"].as_str().unwrap()));
    }

    let server = serve(data.path()).await;
    let mut client = server.client().await;
    for resume in resumes {
        assert_eq!(client.outcome(resume).await, "no_such_room");
    }
    client.ask(sound).await;
    assert_eq!(client.act(take(1)).await, "ok");
    assert_eq!(client.ask(json!({"type": "list"})).await["rooms"].as_array().unwrap().len(), 1);
    let db = rusqlite::Connection::open(data.path().join("parlor.db")).unwrap();
    assert_eq!(db.query_row("SELECT count(DISTINCT code) FROM journal", [], |row| row.get(0)), Ok(6));
}

#[tokio::test]
async fn a_folder_that_cannot_be_used_is_refused_untouched_with_the_reason() {
    let root = tempfile::tempdir().unwrap();
    let folder = |name: &str| {
        fs::create_dir(root.path().join(name)).unwrap();
        root.path().join(name)
    };
    let (ours, photos, text, foreign) = (folder("ours"), folder("photos"), folder("text"), folder("foreign"));
    fs::write(photos.join("cat.jpg"), "cat").unwrap();
    fs::write(text.join("parlor.db"), "a shopping list").unwrap();
    sql(&foreign, "CREATE TABLE recipes (name)");
    for other in [&photos, &text, &foreign] {
        assert!(refusal(other).await.contains("is not a Parlor data folder"));
    }
    assert!(refusal(&photos.join("cat.jpg/data")).await.contains("cannot be written to"));

    let running = serve(&ours).await;
    assert!(refusal(&ours).await.contains("is in use by another server"));
    running.stop().await;
    sql(&ours, "PRAGMA user_version = 99");
    assert!(refusal(&ours).await.contains("is of a newer format (99)"));
}

#[cfg(unix)]
#[tokio::test]
async fn the_folder_is_its_owners_alone_and_holds_no_token_and_no_chat() {
    use std::os::unix::fs::PermissionsExt;
    let root = tempfile::tempdir().unwrap();
    let data = root.path().join("new/data");
    let server = serve(&data).await;
    let mut players = table(server.address, coins(10)).await;
    players[0].ask(json!({"type": "chat", "text": "walnut"})).await;
    play(&mut players, take(1)).await;

    assert_eq!(fs::metadata(&data).unwrap().permissions().mode() & 0o777, 0o700);
    let mut stored = String::new();
    for file in fs::read_dir(&data).unwrap().flatten() {
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        stored += &String::from_utf8_lossy(&fs::read(file.path()).unwrap());
    }
    assert!(stored.contains(players[0].room["code"].as_str().unwrap()));
    assert!(!stored.contains(players[0].token.as_str().unwrap()) && !stored.contains("walnut"));
}

/// Each sample is a store that a server of its format wrote, and what that server answered to some requests, or to the
/// last of a list. Its rooms may idle for ever, so that they do not expire as it ages.
#[tokio::test]
async fn the_sample_store_of_every_format_gives_the_answers_that_it_gave() {
    let samples: Vec<_> =
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/stores")).unwrap().flatten().collect();
    assert!(!samples.is_empty());
    for sample in samples {
        let data = tempfile::tempdir().unwrap();
        fs::copy(sample.path().join("parlor.db"), data.path().join("parlor.db")).unwrap();
        let server = TestServer::with(|config| {
            (config.data, config.bot_delay) = (Some(data.path().into()), PATIENCE);
            config.idle = Duration::MAX;
        })
        .await;
        for line in fs::read_to_string(sample.path().join("answers.jsonl")).unwrap().lines() {
            let (request, expected): (Value, Value) = serde_json::from_str(line).unwrap();
            let mut client = server.client().await;
            client.ask(json!({"type": "info", "revision": 2})).await;
            let mut reply = Value::Null;
            for request in request.as_array().cloned().unwrap_or(vec![request]) {
                reply = client.ask(request).await;
            }
            let answer = match reply["type"].as_str() {
                Some("seated") => &client.room,
                Some("entered") => &client.group,
                _ => &reply,
            };
            assert!(holds(answer, &expected), "{answer} lacks something of {expected}");
        }
    }
}

/// A later server may add fields, and must keep every one that there was.
fn holds(answer: &Value, expected: &Value) -> bool {
    match (answer, expected) {
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().all(|(name, value)| holds(&answer[name], value))
        }
        (Value::Array(got), Value::Array(items)) => {
            got.len() == items.len() && got.iter().zip(items).all(|(got, item)| holds(got, item))
        }
        (Value::Number(_), Value::Number(_)) => answer.as_f64() == expected.as_f64(),
        _ => answer == expected,
    }
}
