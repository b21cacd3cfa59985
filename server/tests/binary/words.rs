//! A word list's three ways in: `parlor-server words`, `--words` and the upload.

use std::net::SocketAddr;

use parlor_tests::Client;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use crate::process::{run, server, start};

const SHEET: &str = "Englisch;Deutsch\ndog;Hund\nR2+D2;Roboter\nDog;Rüde\nécole;\n";

#[tokio::test]
async fn the_words_command_shows_what_is_read_and_how_to_read_it_otherwise() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("list.csv");
    std::fs::write(&file, SHEET).unwrap();
    let words = async |flags: &[&str]| run(server(folder.path()).arg("words").arg(&file).args(flags)).await;

    let read: Value = serde_json::from_str(&words(&["--json"]).await.1).unwrap();
    assert_eq!(read["entries"], json!([{"word": "dog", "clue": "Hund"}, {"word": "école", "clue": null}]));
    assert_eq!(read["skipped"][1], json!({"line": 3, "text": "R2+D2", "cause": "symbol"}));
    let (_, said) = words(&[]).await;
    assert!(
        said.starts_with("dog    Hund\nécole\n\n2 of 4 words.") && said.contains("--word-column 2"),
        "{said}"
    );
    assert!(words(&["--word-column", "B"]).await.1.starts_with("Hund     dog\n"));

    std::fs::write(&file, "a\nb\n").unwrap();
    for (worked, said) in [words(&[]).await, run(server(folder.path()).arg("--words").arg(&file)).await] {
        assert!(!worked && said.contains("no usable word (line 1, \"a\", has fewer than two"), "{said}");
    }
}

#[tokio::test]
async fn the_banner_counts_the_words_and_names_the_skipped_but_none_in_play() {
    let (folder, data) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let file = folder.path().join("list.csv");
    std::fs::write(&file, SHEET).unwrap();
    let mut child = server(data.path()).arg("--words").arg(&file).spawn().unwrap();
    let (mut output, mut banner) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    while !banner.contains("--word-column") {
        assert_ne!(output.read_line(&mut banner).await.unwrap(), 0, "{banner}");
    }
    assert!(banner.contains("2 of 4 words") && banner.contains("line 1, \"Englisch; Deutsch\""), "{banner}");
    // Hangman skips these two, but the quiz asks them.
    assert!(!banner.contains("R2+D2") && !banner.contains("Dog"), "{banner}");
}

#[tokio::test]
async fn a_list_that_only_a_quiz_can_use_is_read_for_it_in_all_three_ways() {
    let (folder, data) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (file, list) = (folder.path().join("list.csv"), "狗;犬\n7 · 8;56\n");
    std::fs::write(&file, list).unwrap();
    let (worked, said) = run(server(folder.path()).arg("words").arg(&file).args(["--for", "quiz"])).await;
    assert!(worked && said.contains("2 of 2 words"), "{said}");

    let (_child, address) = start(server(data.path()).arg("--words").arg(&file)).await;
    let entries = json!([{"word": "狗", "clue": "犬"}, {"word": "7 · 8", "clue": "56"}]);
    assert_eq!(upload(address, "for=quiz", "", list.as_bytes()).await, (200, entries));
    let mut player = Client::connect(address).await;
    player.ask(json!({"type": "create", "seats": 1, "game": {"kind": "quiz"}})).await;
    let prompt = player.until(|room| room["status"] == "playing").await["game"]["prompt"].clone();
    assert!(prompt == "犬" || prompt == "56", "{prompt}");
}

#[tokio::test]
async fn a_room_plays_the_chosen_column_with_its_clue() {
    let (folder, data) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let file = folder.path().join("list.csv");
    std::fs::write(&file, "feet;die Füße").unwrap();
    let (_child, address) =
        start(server(data.path()).arg("--words").arg(&file).args(["--word-column", "2"])).await;
    let mut player = Client::connect(address).await;
    player
        .ask(json!({"type": "create", "seats": 1, "game": {"kind": "hangman", "spelling": "natural"}}))
        .await;
    let game = &player.until(|room| room["status"] == "playing").await["game"];
    assert_eq!(json!([game["pattern"], game["clue"]]), json!(["___ ____", "feet"]));
}

/// The status, and the entries or the cause.
async fn upload(address: SocketAddr, query: &str, headers: &str, body: &[u8]) -> (u16, Value) {
    let (status, reply) = post(address, &format!("/v1/words?{query}"), headers, body).await;
    (status, reply.get("entries").unwrap_or(&reply["cause"]).clone())
}

async fn post(address: SocketAddr, path: &str, headers: &str, body: &[u8]) -> (u16, Value) {
    let mut stream = TcpStream::connect(address).await.unwrap();
    let head = format!(
        "POST {path} HTTP/1.1\r\nHost: {address}\r\n{headers}Content-Length: {}\r\n\
         Connection: close\r\n\r\n",
        body.len()
    );
    stream.write_all(&[head.as_bytes(), body].concat()).await.unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).await.unwrap();
    let reply: Value = serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap();
    (response[9..12].parse().unwrap(), reply)
}

#[tokio::test]
async fn a_class_list_is_answered_with_its_names_and_how_it_was_read() {
    let data = tempfile::tempdir().unwrap();
    let (_child, address) = start(&mut server(data.path())).await;
    let list = b"Name;Vorname\nLovelace;Ada\nM\xfcller;Bo";
    let columns = json!([
        {"number": 1, "heading": "Name", "sample": "Lovelace"},
        {"number": 2, "heading": "Vorname", "sample": "Ada"},
    ]);
    let wanted = json!({
        "names": ["Ada Lovelace", "Bo Müller"],
        "skipped": [{"line": 1, "text": "Name; Vorname", "cause": "heading"}],
        "reading": {
            "words": 2, "clues": null, "guessed": false, "columns": columns,
            "sheet": null, "sheets": [], "encoding": "windows-1252",
        },
    });
    assert_eq!(post(address, "/v1/names", "", list).await, (200, wanted));
    assert_eq!(post(address, "/v1/names?words=2", "", list).await.1["names"], json!(["Ada", "Bo"]));
    assert_eq!(post(address, "/v1/names", "", b"%PDF-1.7").await.1["cause"], "not_a_list");
}

#[tokio::test]
async fn a_refusal_reaches_a_client_that_sends_all_of_a_huge_file_first() {
    let data = tempfile::tempdir().unwrap();
    let (_child, address) = start(&mut server(data.path())).await;
    let film = vec![b'a'; 50 << 20];
    assert_eq!(upload(address, "", "", &film).await, (413, json!("too_large")));
    assert_eq!(upload(address, "words=0", "", &film).await, (400, json!("bad_choice")));
}

#[tokio::test]
async fn an_upload_is_read_within_limits() {
    let data = tempfile::tempdir().unwrap();
    let (_child, address) = start(&mut server(data.path())).await;
    let pair = b"dog\tHund";
    assert_eq!(upload(address, "", "", pair).await, (200, json!([{"word": "dog", "clue": "Hund"}])));
    assert_eq!(upload(address, "words=2", "", pair).await, (200, json!([{"word": "Hund", "clue": "dog"}])));
    assert_eq!(upload(address, "words=3", "", pair).await, (422, json!("no_such_column")));
    assert_eq!(upload(address, "words=0", "", pair).await, (400, json!("bad_choice")));
    assert_eq!(upload(address, "", "Origin: http://other.example\r\n", pair).await, (403, json!("origin")));
    assert_eq!(upload(address, "", "", &vec![b'a'; (4 << 20) + 1]).await, (413, json!("too_large")));

    let mut answered = 4;
    while upload(address, "", "", pair).await != (429, json!("rate_limited")) {
        answered += 1;
        assert!(answered <= 120);
    }
    assert!(answered >= 60);
}

#[tokio::test]
async fn bench_bots_reads_a_dictionary_as_any_other_word_list() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("words.csv");
    let rows =
        ('a'..='z').flat_map(|one| ('a'..='e').map(move |other| format!("{one}uz{other}le;A clue\r\n")));
    let text = format!("\u{feff}Word;Clue\r\n{}", rows.collect::<String>());
    std::fs::write(&file, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    // The second file ends the run after the first is read, and before the minutes of measuring.
    let flags = ["bench-bots", "--game", "hangman", "--german", "missing.txt", "--english"];
    let (worked, said) = run(server(folder.path()).args(flags).arg(&file)).await;
    assert!(!worked && said.contains("Cannot use \"missing.txt\""), "{said}");
}
