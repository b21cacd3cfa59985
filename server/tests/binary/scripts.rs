//! Games that are Python scripts, which need the binary as their worker.

use std::fs;
use std::net::SocketAddr;

use parlor_tests::*;
use serde_json::{Value, json};

use crate::process::{BINARY, server, start};

pub async fn with_workers() -> TestServer {
    TestServer::with(|config| config.worker = Some(BINARY.into())).await
}

pub fn save(source: &str, seats: [u8; 2]) -> Value {
    json!({"type": "save_script", "title": "Test", "source": source, "seats": seats})
}

pub fn game(saved: &Value) -> Value {
    json!({"kind": "script", "script": saved["script"]})
}

pub fn choose(index: usize) -> Value {
    json!({"kind": "answer", "index": index})
}

/// The players, and the reply to `save_script`.
async fn begin(address: SocketAddr, source: &str, seats: u8) -> (Vec<Client>, Value) {
    let saved = Client::connect(address).await.ask(save(source, [seats; 2])).await;
    (table(address, json!({"game": game(&saved)})).await, saved)
}

pub async fn asked(player: &mut Client) -> &mut Client {
    player.until(|room| room["game"]["question"].is_object()).await;
    player
}

async fn finished(viewer: &mut Client) -> Value {
    viewer.until(|room| room["status"] == "finished").await.clone()
}

fn has_heard(client: &Client, text: &str) -> bool {
    client.received.iter().any(|message| message.to_string().contains(text))
}

#[tokio::test]
async fn a_secret_reaches_no_other_player_spectator_newcomer_replay_or_log() {
    let folder = tempfile::tempdir().unwrap();
    let log = fs::File::create(folder.path().join("log")).unwrap();
    let (_child, address) =
        start(server(&folder.path().join("data")).env("RUST_LOG", "trace").stderr(log)).await;
    let source = "tell(2, 'owl' + 'et')\nboard([['wr' + 'en']], 2)\nask(2, 'her' + 'on?', ['egr' + 'et'])\n\
        word = ask(2, '?')\nask(1, '?', [1])\nint(word)";
    let (mut players, saved) = begin(address, source, 2).await;
    let (mut spectator, mut newcomer, code) =
        (Client::connect(address).await, Client::connect(address).await, players[0].room["code"].clone());
    spectator.ask(json!({"type": "info", "scenes": true})).await;
    spectator.ask(json!({"type": "watch", "room": code})).await;
    assert_eq!(asked(&mut players[1]).await.act(choose(0)).await, "ok");
    assert_eq!(asked(&mut players[1]).await.act(json!({"kind": "answer", "text": "swift"})).await, "ok");
    assert_eq!(asked(&mut players[0]).await.act(choose(0)).await, "ok");
    let end = finished(&mut players[0]).await;
    assert_eq!(
        json!([end["game"]["error"], end["winners"], end["private"]]),
        json!([{"cause": "exception", "line": 6}, [], true])
    );
    players[1].ask(json!({"type": "leave"})).await;
    assert_eq!(newcomer.ask(json!({"type": "join", "room": code})).await["seat"], 2);
    spectator.ask(json!({"type": "replay", "result": end["result"]})).await;
    for request in ["get_traceback", "get_script"] {
        let mut request = json!({"type": request, "result": end["result"], "script": saved["script"]});
        assert_eq!(spectator.outcome(request.clone()).await, "bad_token");
        request["key"] = saved["key"].clone();
        assert!(players[1].ask(request).await.to_string().contains("int(word)"));
    }

    let log = fs::read_to_string(folder.path().join("log")).unwrap();
    for secret in ["owlet", "wren", "heron", "egret", "swift"] {
        let heard = [&players[0], &players[1], &spectator, &newcomer].map(|client| has_heard(client, secret));
        assert_eq!((heard, log.contains(secret)), ([false, true, false, false], false), "{secret}");
    }
}

#[tokio::test]
async fn kills_lose_no_answer_and_change_no_die_and_a_replay_needs_no_interpreter() {
    let data = tempfile::tempdir().unwrap();
    let (mut child, mut address) = start(&mut server(data.path())).await;
    let source = "import random\ndice = [random.randrange(10**9) for _ in range(5)]\nprint(dice)\n\
        got = [ask(1, str(die), range(5)) for die in dice]\nprint(dice, got, name(1))";
    let mut player = begin(address, source, 1).await.0.remove(0);
    let dice = asked(&mut player).await.room["game"]["lines"][0].as_str().unwrap().to_owned();
    for index in 0..5 {
        assert_eq!(asked(&mut player).await.act(choose(index)).await, "ok");
        child.kill().await.unwrap();
        (child, address) = start(&mut server(data.path())).await;
        player.come_back(address).await;
    }
    let (end, lines) = (finished(&mut player).await, json!([dice, format!("{dice} [0, 1, 2, 3, 4] P1")]));
    assert_eq!(end["game"]["lines"], lines);

    child.kill().await.unwrap();
    let (_child, address) = start(server(data.path()).args(["--scripts", "off"])).await;
    let mut visitor = Client::connect(address).await;
    let replay = visitor.ask(json!({"type": "replay", "result": end["result"]})).await;
    assert_eq!((&replay["views"][5]["lines"], replay["moves"].as_array().unwrap().len()), (&lines, 5));
    assert_eq!(visitor.outcome(save("print(1)", [1, 1])).await, "scripts_off");
    assert_eq!(visitor.outcome(json!({"type": "create", "game": end["setup"]})).await, "scripts_off");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_worker_runs_only_while_it_is_needed_and_one_that_is_killed_costs_nothing() {
    use rustix::process::{Pid, Signal, kill_process};
    let data = tempfile::tempdir().unwrap();
    let (mut child, address) = start(&mut server(data.path())).await;
    let is_alive = |id: &i32| fs::read(format!("/proc/{id}/cmdline")).is_ok_and(|line| !line.is_empty());
    let threads = format!("/proc/{}/task", child.id().unwrap());
    let workers = || {
        let lists = fs::read_dir(&threads)
            .unwrap()
            .flatten()
            .flat_map(|it| fs::read_to_string(it.path().join("children")));
        lists
            .collect::<String>()
            .split_whitespace()
            .map(|id| id.parse().unwrap())
            .filter(is_alive)
            .collect::<Vec<i32>>()
    };
    let mut tick = tokio::time::interval(std::time::Duration::from_millis(5));
    let mut until = async |holds: &dyn Fn() -> bool| {
        let wait = async {
            while !holds() {
                tick.tick().await;
            }
        };
        tokio::time::timeout(PATIENCE, wait).await.unwrap();
    };
    assert_eq!(workers(), [0; 0]);
    let mut player = begin(address, "a = ask(1, '?', [7])\nprint(a + ask(1, '?', [1]))", 1).await.0.remove(0);
    assert_eq!(asked(&mut player).await.act(choose(0)).await, "ok");
    asked(&mut player).await;
    until(&|| workers().len() == 1).await;
    assert_eq!(fs::read(format!("/proc/{}/environ", workers()[0])).unwrap(), b"");
    kill_process(Pid::from_raw(workers()[0]).unwrap(), Signal::KILL).unwrap();
    assert_eq!(player.act(choose(0)).await, "ok");
    assert_eq!(finished(&mut player).await["game"]["lines"], json!(["8"]));
    until(&|| workers().is_empty()).await;

    player.ask(json!({"type": "rematch"})).await;
    asked(&mut player).await;
    let worker = workers()[0];
    child.kill().await.unwrap();
    until(&|| !is_alive(&worker)).await;
}

#[tokio::test]
async fn the_players_move_on_by_one_seat_in_each_round() {
    let server = with_workers().await;
    let (mut players, _) = begin(server.address, "print(name(1), name(3))\nwin(1)", 3).await;
    assert_eq!(finished(&mut players[0]).await["game"]["lines"], json!(["P1 P3"]));
    rematch(&mut players).await;
    let end = finished(&mut players[0]).await;
    assert_eq!(json!([end["game"]["lines"], end["winners"]]), json!([["P2 P1"], [2]]));
}

#[tokio::test]
async fn a_bot_picks_a_choice_or_the_default_and_forfeits_without_one() {
    let server = with_workers().await;
    let mut host = server.client().await;
    let saved = host
        .ask(save("print(ask(2, '?', ['a']), ask(2, '?', default=[4]), name(2))\nask(2, '?')", [2, 5]))
        .await;
    host.ask(json!({"type": "create", "game": game(&saved), "seats": 5})).await;
    assert_eq!(host.outcome(json!({"type": "start"})).await, "too_few_players");
    host.ask(json!({"type": "add_bot"})).await;
    host.ask(json!({"type": "start"})).await;
    let end = finished(&mut host).await;
    assert_eq!(
        json!([end["game"]["lines"], end["winners"], end["forfeits"][0]["seat"]]),
        json!([["a [4] Bot 2"], [1], 2])
    );
}

#[tokio::test]
async fn a_script_that_fails_scores_nothing_and_twelve_share_one_table() {
    let server = with_workers().await;
    let (mut leader, _members) = gather(server.address, 12).await;
    for (number, source, sum) in
        [(1, "finish({p: p for p in players})", 6.0), (2, "print('x' * 10**10)", 0.0)]
    {
        let saved = leader.ask(save(source, [3, 12])).await;
        leader
            .ask(json!({"type": "start_contest", "format": "swiss", "stages": 1, "game": game(&saved)}))
            .await;
        let is_over =
            |group: &Value| group["contest"]["number"] == number && group["contest"]["status"] == "finished";
        let contest = &leader.until_group(is_over).await["contest"];
        let scores =
            contest["standings"].as_array().unwrap().iter().map(|row| row["score"].as_f64().unwrap());
        assert_eq!((contest["seats"].as_i64(), (scores.sum::<f64>() * 1e6).round()), (Some(12), sum * 1e6));
    }
}

#[tokio::test]
async fn a_sleep_holds_up_only_a_display() {
    let server = with_workers().await;
    let source = "import time\nfor n in range(7):\n    print(n)\n    time.sleep(1000)";
    let (mut players, _) = begin(server.address, source, 1).await;
    assert_eq!(finished(&mut players[0]).await["game"]["lines"][6], "6");
    players[0].ask(json!({"type": "info", "scenes": true})).await;
    rematch(&mut players).await;
    players[0].until(|room| room["game"]["lines"] == json!(["0"])).await;
    assert_eq!(players[0].catch_up().await.room["game"]["lines"], json!(["0"]));
}

#[tokio::test]
async fn a_long_source_comes_in_parts_and_one_past_the_limit_is_refused() {
    let server = with_workers().await;
    let (mut author, part) =
        (server.client().await, json!({"type": "source_part", "text": "#".repeat(16_000)}));
    for parts in [4, 5] {
        let mut outcome = String::new();
        for _ in 0..parts {
            outcome = author.outcome(part.clone()).await;
        }
        assert_eq!(outcome, if parts == 4 { "ok" } else { "bad_options" });
        let mut saved = author.ask(save("\nprint(1)", [1, 1])).await;
        saved["type"] = "get_script".into();
        assert_eq!(
            author.ask(saved).await["source"].as_str().unwrap().len(),
            if parts == 4 { 64_009 } else { 9 }
        );
    }
}

#[tokio::test]
async fn a_folder_is_offered_and_a_round_keeps_the_version_that_it_began_with() {
    let (data, games) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let notepad: Vec<u8> = "\u{feff}# Titel: Würfel\r\ninput()\r\nprint('alt')"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    fs::write(games.path().join("dice.PY"), notepad).unwrap();
    fs::write(games.path().join("broken.py"), "if x").unwrap();
    let (mut child, address) = start(server(data.path()).arg("--games").arg(games.path())).await;
    let mut player = Client::connect(address).await;
    let info = player.ask(json!({"type": "info"})).await;
    let own: Vec<_> =
        info["scripts"].as_array().unwrap().iter().filter(|one| one["shipped"] == false).collect();
    assert_eq!(json!([own.len(), own[0]["titles"], own[0]["seats"]]), json!([1, {"": "Würfel"}, [1, 1]]));
    assert_eq!(player.outcome(json!({"type": "get_script", "script": own[0]["script"]})).await, "bad_token");
    player.ask(json!({"type": "create", "game": game(own[0])})).await;
    asked(&mut player).await;

    child.kill().await.unwrap();
    fs::write(games.path().join("dice.PY"), "input()\nprint('neu')").unwrap();
    let (_child, address) = start(server(data.path()).arg("--games").arg(games.path())).await;
    let mut back = Client::connect(address).await;
    back.ask(player.resume()).await;
    assert_eq!(back.act(json!({"kind": "answer", "text": "x"})).await, "ok");
    assert_eq!(finished(&mut back).await["game"]["lines"], json!(["x", "alt"]));
}

#[tokio::test]
async fn bots_play_every_shipped_game_to_its_end() {
    let server = with_workers().await;
    let mut author = server.client().await;
    let shipped = author.ask(json!({"type": "info"})).await["scripts"].as_array().unwrap().clone();
    assert!(shipped.len() >= 4);
    for (one, (seats, language)) in shipped.iter().flat_map(|one| [(one, (3, "en")), (one, (12, "de"))]) {
        let mut game = game(one);
        game["language"] = language.into();
        let (mut leader, mut members) = gather(server.address, 2).await;
        let start = json!({"type": "start_contest", "format": "swiss", "stages": 1, "seats": seats, "game": game, "programs": true});
        leader.ask(start).await;
        let play = async |member: &mut Client| {
            while member.room["status"] != "finished" {
                match (member.room["game"]["question"].is_object(), member.room["legal"][0].clone()) {
                    (false, _) => _ = member.receive().await,
                    (true, Value::Null) => {
                        _ = member.act(json!({"kind": "answer", "text": "a small hat"})).await
                    }
                    (true, action) => _ = member.act(action).await,
                }
            }
            assert_eq!(
                json!([member.room["game"]["error"], member.room["forfeits"]]),
                json!([null, null]),
                "{}",
                one["name"]
            );
        };
        futures_util::future::join_all(members.iter_mut().map(play)).await;
    }
}
