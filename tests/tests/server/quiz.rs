//! A quiz at each pace, what it keeps secret, and what is remembered of it.

use std::ops::Range;

use parlor_tests::*;
use serde_json::{Value, json};

/// The word for the clue `c7` is `Wort 7`.
fn words(numbers: Range<u32>) -> Value {
    numbers.map(|number| json!({"word": format!("Wort {number}"), "clue": format!("c{number}")})).collect()
}

fn quiz(mut more: Value) -> Value {
    (more["type"], more["format"], more["game"]["kind"]) =
        (json!("start_contest"), json!("race"), json!("quiz"));
    more
}

fn answer(text: &str) -> Value {
    json!({"kind": "answer", "text": text})
}

fn request(name: &str) -> Value {
    json!({"type": name})
}

/// The number in the prompt of the question with this number.
async fn asked(pupil: &mut Client, round: u32) -> u32 {
    let room = pupil.until(|room| room["round"] == round && room["status"] == "playing").await;
    room["game"]["prompt"].as_str().unwrap()[1..].parse().unwrap()
}

async fn work_through(pupil: &mut Client, rounds: u32, typed: impl Fn(u32) -> String) {
    for round in 1..=rounds {
        let number = asked(pupil, round).await;
        assert!(!pupil.room.to_string().contains("Wort"), "{}", pupil.room);
        assert_eq!(pupil.act(answer(&typed(number))).await, "ok");
        if round < rounds {
            assert_eq!(pupil.outcome(request("rematch")).await, "ok");
        }
    }
}

fn knowing(known: u32) -> impl Fn(u32) -> String {
    move |number| if number < known { format!("wort {number}") } else { format!("Wort {}", number + 1) }
}

async fn finished(client: &mut Client) -> Value {
    client.until_group(|group| group["contest"]["status"] == "finished").await["contest"].clone()
}

fn scores(contest: &Value) -> Value {
    contest["standings"].as_array().unwrap().iter().map(|row| json!([row["member"], row["score"]])).collect()
}

async fn question(client: &mut Client, holds: impl Fn(&Value) -> bool) -> Value {
    client.until_group(|group| holds(&group["contest"]["question"])).await["contest"]["question"].clone()
}

#[tokio::test]
async fn pupils_score_what_they_know_and_see_only_the_best_three_and_themselves() {
    let server = TestServer::start().await;
    let (mut leader, mut pupils) = gather(server.address, 5).await;
    let mut watcher = server.client().await;
    watcher.ask(json!({"type": "watch_group", "group": leader.group["code"]})).await;
    leader.ask(json!({"type": "set_words", "words": words(0..20)})).await;
    assert_eq!(leader.outcome(quiz(json!({}))).await, "ok");
    for (pupil, known) in pupils.iter_mut().zip([0, 10, 20, 10, 5]) {
        work_through(pupil, 20, knowing(known)).await;
    }
    let contest = finished(&mut leader).await;
    assert_eq!(scores(&contest), json!([[3, 20.0], [2, 10.0], [4, 10.0], [5, 5.0], [1, 0.0]]));
    assert_eq!((&contest["standings"][2]["rank"], &leader.group["overall"]), (&json!(2), &json!([])));
    assert_eq!(scores(&finished(&mut watcher).await), json!([[3, 20.0], [2, 10.0], [4, 10.0]]));
    assert_eq!(scores(&finished(&mut pupils[0]).await), json!([[3, 20.0], [2, 10.0], [4, 10.0], [1, 0.0]]));
}

#[tokio::test]
async fn lists_have_titles_and_each_game_takes_the_entries_that_it_can_ask() {
    let server = TestServer::start().await;
    let (mut leader, _pupils) = gather(server.address, 1).await;
    let entry = |word, clue: Option<&str>| json!({"word": word, "clue": clue});
    let mixed = [entry("56", Some("7 × 8")), entry("essen", Some("to eat")), entry("Essen", Some("food"))];
    let mixed = [&mixed[..], &[entry("dog", None), entry(" dog ", None), entry("狗", Some("dog"))]].concat();
    leader.ask(json!({"type": "set_words", "list": "Unit 1", "words": words(0..3)})).await;
    leader.ask(json!({"type": "set_words", "list": "Mixed", "words": mixed})).await;
    assert_eq!(
        leader.until_group(|group| group["word_count"] == 5).await["lists"][0],
        json!({"title": "Mixed", "entries": 5, "with_clue": 4, "playable": 2, "open": false})
    );
    assert_eq!(leader.ask(json!({"type": "get_words", "list": "Unit 1"})).await["words"], words(0..3));
    assert_eq!(leader.ask(request("get_words")).await["words"], json!([]));
    for (number, (mut start, kind, rounds)) in (1..).zip([
        (quiz(json!({})), "quiz", 4),
        (quiz(json!({})), "hangman", 2),
        (quiz(json!({"lists": ["Unit 1", "Mixed"]})), "quiz", 7),
    ]) {
        start["game"]["kind"] = kind.into();
        assert_eq!(leader.outcome(start).await, "ok");
        assert_eq!(
            leader.until_group(|group| group["contest"]["number"] == number).await["contest"]["rounds"],
            rounds
        );
        leader.ask(json!({"type": "end_contest", "now": true})).await;
        finished(&mut leader).await;
    }
    leader.ask(json!({"type": "set_words", "list": "Mixed", "words": []})).await;
    assert_eq!(
        leader.try_ask(quiz(json!({"lists": ["Mixed"]}))).await.unwrap()["details"]["cause"],
        "no_such_list"
    );
    assert_eq!(
        leader.try_ask(quiz(json!({"words": [entry("dog", None)]}))).await.unwrap()["details"]["cause"],
        "no_clues"
    );
    let long = json!({"type": "set_words", "words": [entry("a", None), entry(&"a".repeat(201), None)]});
    assert_eq!(
        leader.try_ask(long).await.unwrap()["details"],
        json!({"cause": "too_long", "max": 200, "index": 1})
    );
}

#[tokio::test]
async fn together_nobody_learns_a_verdict_until_the_question_closes() {
    let server = TestServer::start().await;
    let (mut leader, mut pupils) = gather(server.address, 2).await;
    let mut watcher = server.client().await;
    watcher.ask(json!({"type": "watch_group", "group": leader.group["code"]})).await;
    leader.ask(quiz(json!({"words": words(0..2), "pace": "together"}))).await;
    let number = asked(&mut pupils[0], 1).await;
    assert_eq!(asked(&mut pupils[1], 1).await, number);

    assert_eq!(pupils[0].act(answer(&format!("wort {number}"))).await, "ok");
    assert_eq!(pupils[0].act(answer("again")).await, "not_your_turn");
    assert_eq!(pupils[1].outcome(json!({"type": "forfeit", "turn": 0})).await, "wrong_action");
    let open = question(&mut watcher, |question| question["answered"] == 1).await;
    assert_eq!(
        (&open["asked"], &open["right"], &watcher.group["contest"]["standings"]),
        (&json!(2), &json!(0), &json!([]))
    );
    question(&mut pupils[0], |question| question["answered"] == 1).await;
    let Client { room, group, .. } = &pupils[0];
    assert_eq!((&room["status"], &room["game"]["verdict"]), (&json!("playing"), &Value::Null));
    assert_eq!(scores(&group["contest"]), json!([[1, 0.0]]));
    assert!(!format!("{room}{group}{}", watcher.group).contains("Wort"));

    assert_eq!(pupils[1].act(answer("rude")).await, "ok");
    let closed = question(&mut watcher, |question| question["right"] == 1 && question["wrong"] == 1).await;
    assert_eq!(closed["game"]["solution"], format!("Wort {number}"));
    assert!(!watcher.group.to_string().contains("rude"));
    pupils[0].until(|room| room["game"]["verdict"] == "right").await;

    // The second tap comes too late for what it saw, and does not close the new question.
    for _ in 0..2 {
        assert_eq!(leader.outcome(json!({"type": "next_question", "number": 1, "open": false})).await, "ok");
    }
    assert_eq!(asked(&mut pupils[0], 2).await, 1 - number);
    asked(&mut pupils[1], 2).await;
    assert_eq!(pupils[0].act(answer(&format!("Wort {}", 1 - number))).await, "ok");
    assert_eq!(pupils[0].outcome(request("next_question")).await, "not_leader");
    leader.ask(request("next_question")).await;
    let contest = finished(&mut leader).await;
    assert_eq!((scores(&contest), &contest["question"]["wrong"]), (json!([[1, 2.0], [2, 0.0]]), &json!(1)));
    leader.ask(request("next_question")).await;
    question(&mut watcher, |question| question.is_null()).await;
}

#[tokio::test]
async fn together_a_question_closes_on_time_and_one_that_was_never_shown_counts_for_nothing() {
    let server = TestServer::start().await;
    let (mut leader, mut pupils) = gather(server.address, 2).await;
    let late = pupils.pop().unwrap().resume();
    leader.until_group(|group| group["members"][1]["online"] == false).await;
    leader.ask(quiz(json!({"words": words(0..3), "pace": "together", "turn_seconds": 1}))).await;
    leader.ask(request("go_on")).await;
    pupils[0].until(|room| room["game"]["verdict"] == "wrong").await;
    let mut back = server.client().await;
    back.ask(late).await;
    leader.ask(request("next_question")).await;
    back.until(|room| room["round"] == 2 && room["game"]["verdict"] == "wrong").await;
    leader.ask(request("end_contest")).await;
    finished(&mut leader).await;
    let report = leader.ask(request("report")).await;
    let rows = report["rows"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| (row["member"].to_string(), row["round"].to_string()));
    let mut rows: Vec<_> = rows.map(|(member, round)| format!("{member}:{round}")).collect();
    rows.sort();
    assert_eq!(rows, ["1:1", "1:2", "2:2"]);
}

#[tokio::test]
async fn a_restart_in_mid_question_loses_no_answer_and_asks_nothing_twice() {
    for pace in ["own", "together"] {
        let data = tempfile::tempdir().unwrap();
        let serve = || TestServer::with(|config| config.data = Some(data.path().into()));
        let server = serve().await;
        let (mut leader, mut pupils) = gather(server.address, 2).await;
        leader.ask(quiz(json!({"words": words(0..2), "pace": pace}))).await;
        let (first, other) = (asked(&mut pupils[0], 1).await, asked(&mut pupils[1], 1).await);
        assert_eq!(pupils[0].act(answer(&format!("Wort {first}"))).await, "ok");
        let resumes = [leader.resume(), pupils[0].resume(), pupils[1].resume()];
        drop(leader);
        tokio::join!(
            server.stop(),
            futures_util::future::join_all(pupils.iter_mut().map(Client::close_code))
        );

        let server = serve().await;
        let mut back = Vec::new();
        for resume in resumes {
            let mut client = server.client().await;
            client.ask(resume).await;
            back.push(client);
        }
        assert_eq!(asked(&mut back[2], 1).await, other, "{pace}");
        assert_eq!(back[2].act(json!({"kind": "pass"})).await, "ok");
        back[1].until(|room| room["game"]["verdict"] == "right").await;
        let (sender, next) = if pace == "own" { (1, "rematch") } else { (0, "next_question") };
        back[sender].ask(request(next)).await;
        assert_eq!(asked(&mut back[1], 2).await, 1 - first);
    }
}

#[tokio::test]
async fn an_accepted_answer_counts_for_all_who_gave_it_and_the_list_keeps_it() {
    let server = TestServer::start().await;
    let (mut leader, mut pupils) = gather(server.address, 4).await;
    let list = json!({"type": "set_words", "words": words(0..1)});
    leader.ask(list.clone()).await;
    leader.ask(quiz(json!({}))).await;
    for (pupil, typed) in pupils.iter_mut().zip(["Begriff", "begriff!", "other", "other"]) {
        work_through(pupil, 1, |_| typed.into()).await;
    }
    finished(&mut leader).await;
    let accept = |word| json!({"type": "accept_answer", "word": word, "text": "Begriff"});
    assert_eq!(pupils[2].outcome(accept("Wort 0")).await, "not_leader");
    assert_eq!(leader.outcome(accept("Wort 9")).await, "bad_options");
    for _ in 0..2 {
        assert_eq!(leader.outcome(accept("Wort 0")).await, "ok");
    }
    assert_eq!(
        scores(&leader.catch_up().await.group["contest"]),
        json!([[1, 1.0], [2, 1.0], [3, 0.0], [4, 0.0]])
    );
    let report = leader.ask(request("report")).await;
    assert!(
        report["rounds_csv"].as_str().unwrap().contains("M2,1,\"Wort 0\",c0,begriff!,right,1,"),
        "{report}"
    );
    assert_eq!(pupils[1].ask(request("progress")).await["members"][0]["words"][0]["last"], "right");

    leader.ask(list).await;
    leader.ask(quiz(json!({}))).await;
    work_through(&mut pupils[2], 1, |_| "begriff".into()).await;
    assert_eq!(pupils[2].room["game"]["verdict"], "right");
}

#[tokio::test]
async fn progress_joins_the_quizzes_and_goes_with_a_contest_or_a_member() {
    let server = TestServer::start().await;
    let (mut leader, mut pupils) = gather(server.address, 2).await;
    for (number, known) in [(1, 1), (2, 2)] {
        leader.ask(json!({"type": "set_words", "words": words(0..2 + number)})).await;
        leader.ask(quiz(json!({}))).await;
        work_through(&mut pupils[0], 2 + number, knowing(known)).await;
        for refused in ["progress", "practise"] {
            assert_eq!(pupils[0].outcome(request(refused)).await, "wrong_status");
        }
        leader.ask(json!({"type": "end_contest", "now": true})).await;
        leader
            .until_group(|group| {
                group["contest"]["number"] == number && group["contest"]["status"] == "finished"
            })
            .await;
    }
    assert_eq!(pupils[1].outcome(json!({"type": "progress", "member": 1})).await, "not_leader");
    let own = pupils[0].ask(request("progress")).await;
    let fields = |rows: &Value, names: &[&str]| -> Value {
        rows.as_array()
            .unwrap()
            .iter()
            .map(|row| names.iter().map(|&name| row[name].clone()).collect::<Value>())
            .collect()
    };
    assert_eq!((fields(&own["members"], &["name"]), &own["weakest"]), (json!([["M1"]]), &Value::Null));
    assert_eq!(fields(&own["members"][0]["contests"], &["asked", "score"]), json!([[3, 1.0], [4, 2.0]]));
    let known = fields(&own["members"][0]["words"], &["clue", "asked", "right", "last"]);
    assert_eq!([&known[2], &known[3]], [&json!(["c1", 2, 1, "right"]), &json!(["c0", 2, 2, "right"])]);

    let all = leader.ask(request("progress")).await;
    assert_eq!(fields(&all["members"], &["absent", "words"]), json!([[[], null], [[1, 2], null]]));
    assert_eq!(fields(&all["weakest"], &["clue"]), json!([["c2"], ["c3"], ["c1"]]));
    let date = &all["contests"][1]["started_at"].as_str().unwrap()[..10];
    assert!(
        all["csv"].as_str().unwrap().ends_with(&format!("{date},\"all (%)\"\r\nM1,43,43\r\nM2,,\r\n")),
        "{all}"
    );

    leader.ask(json!({"type": "delete_contest", "contest": 2})).await;
    assert_eq!(fields(&leader.ask(request("progress")).await["weakest"], &["asked"]), json!([[1], [1]]));
    leader.ask(json!({"type": "remove_member", "member": 1})).await;
    assert_eq!(leader.ask(request("progress")).await["weakest"], json!([]));
}

#[tokio::test]
async fn practice_asks_what_is_due_first_and_ends_when_a_contest_calls() {
    let server = TestServer::start().await;
    let (mut leader, mut pupils) = gather(server.address, 1).await;
    let pupil = &mut pupils[0];
    leader.ask(json!({"type": "set_words", "list": "Next", "words": words(10..11)})).await;
    leader.ask(json!({"type": "set_words", "list": "Test", "words": words(20..25)})).await;
    assert_eq!(pupil.try_ask(request("practise")).await.unwrap()["details"]["cause"], "nothing_to_practise");
    leader.ask(quiz(json!({"words": words(0..4)}))).await;
    work_through(pupil, 4, knowing(3)).await;
    let before = finished(&mut leader).await;
    leader.ask(json!({"type": "open_list", "list": "Next", "open": true})).await;

    assert_eq!(pupil.outcome(request("practise")).await, "ok");
    let mut order = Vec::new();
    for round in 1..=7 {
        order.push(asked(pupil, round).await);
        let typed = if round == 1 { "no".into() } else { format!("Wort {}", order[order.len() - 1]) };
        assert_eq!(pupil.act(answer(&typed)).await, "ok");
        pupil.ask(request("rematch")).await;
    }
    assert_eq!([order[0], order[1], order[4]], [3, 10, 3]);
    assert!(order.iter().all(|&number| number <= 10) && pupil.room["practice"] == true);
    let own = pupil.ask(request("progress")).await["members"][0].clone();
    let word = own["words"].as_array().unwrap().iter().find(|word| word["clue"] == "c3").unwrap();
    assert_eq!([&word["asked"], &word["right"], &own["contests"][0]["asked"]], [3, 1, 4]);
    assert_eq!(leader.catch_up().await.group["contest"], before);

    assert_eq!(pupil.outcome(request("leave")).await, "ok");
    pupil.ask(request("practise")).await;
    leader.ask(quiz(json!({}))).await;
    pupil.until(|room| room["rounds"] == 5).await;
}
