//! Entering, leading and leaving a group.

use parlor_tests::*;
use serde_json::{Value, json};

fn join(leader: &Client, name: &str) -> Value {
    json!({"type": "join_group", "group": leader.group["code"], "name": name})
}

fn names(group: &Value) -> Vec<&str> {
    group["members"].as_array().unwrap().iter().map(|member| member["name"].as_str().unwrap()).collect()
}

#[tokio::test]
async fn a_group_is_opened_frame_by_frame() {
    let server = TestServer::start().await;
    let mut leader = server.client().await;
    leader.send(r#"{"type":"create_group","id":1,"title":"\"leader\":false,\"you\":null"}"#).await;
    let entered = leader.receive().await;
    let code = entered["group"].as_str().unwrap();
    let link = format!("http://{}/g/{code}", server.address);
    assert_eq!(
        entered,
        json!({"type":"entered","id":1,"group":code,"token":leader.token,"member":null,"link":link})
    );
    assert_eq!(
        leader.receive().await,
        json!({"type":"group","code":code,"title":"\"leader\":false,\"you\":null","locked":false,"paused":false,
            "chat":false,"public":false,"closed":false,"outage":null,"leader":true,"you":null,"word_count":0,"members":[],"contest":null,
            "open_contests":[],"overall":[]})
    );
    let mut other = server.client().await;
    for request in ["join", "watch"] {
        assert_eq!(other.outcome(json!({"type": request, "room": code})).await, "is_a_group");
    }
    assert_eq!(other.outcome(json!({"type": "get_words"})).await, "not_in_group");
    assert_eq!(leader.outcome(coins(10)).await, "already_in_group");
}

#[tokio::test]
async fn a_name_is_claimed_from_the_list_or_numbered_and_a_locked_group_takes_no_other() {
    let server = TestServer::start().await;
    let (mut leader, _) = gather(server.address, 0).await;
    for _ in 0..2 {
        leader.ask(json!({"type": "add_members", "names": ["Ada", " ", "Max", "max"]})).await;
    }
    assert_eq!(server.client().await.ask(join(&leader, "ADA")).await["member"], 1);
    assert_eq!(server.client().await.ask(join(&leader, "Ada")).await["member"], 4);
    leader.ask(json!({"type": "set_group", "locked": true})).await;
    assert_eq!(names(&leader.group), ["Ada", "Max", "max 2", "Ada 2"]);
    let mut late = server.client().await;
    assert_eq!(
        [late.outcome(join(&leader, "Ada")).await, late.outcome(join(&leader, "")).await],
        ["group_locked", "bad_name"]
    );
    let crowd: Vec<_> = (0..297).map(|number| format!("Pupil {number}")).collect();
    assert_eq!(leader.outcome(json!({"type": "add_members", "names": crowd})).await, "group_full");
    leader.ask(json!({"type": "add_members", "names": crowd[1..]})).await;
}

#[tokio::test]
async fn coming_back_gives_the_same_member_and_replaces_the_older_connection() {
    let server = TestServer::start().await;
    let (leader, _) = gather(server.address, 0).await;
    let mut request = join(&leader, "Ada");
    request["token"] = "a token that the client made up".into();
    let (mut first, mut second, mut third) =
        (server.client().await, server.client().await, server.client().await);
    first.ask(request.clone()).await;
    second.ask(request).await;
    assert_eq!(
        first.next("removed").await,
        json!({"type": "removed", "reason": "replaced", "group": leader.group["code"]})
    );
    let mut resume = second.resume();
    resume["only_if_offline"] = true.into();
    assert_eq!(third.outcome(resume).await, "seat_in_use");
    assert_eq!(third.ask(second.resume()).await["member"], 1);
    assert_eq!(names(&third.group), ["Ada"]);
}

#[tokio::test]
async fn releasing_removing_and_leaving_void_the_token() {
    let server = TestServer::start().await;
    let (mut leader, mut members) = gather(server.address, 3).await;
    assert_eq!(members[0].outcome(json!({"type": "remove_member", "member": 2})).await, "not_leader");
    leader.ask(json!({"type": "release_member", "member": 1})).await;
    leader.ask(json!({"type": "remove_member", "member": 2})).await;
    members[2].ask(json!({"type": "leave_group"})).await;
    assert_eq!(
        [&members[0].next("removed").await["reason"], &members[1].next("removed").await["reason"]],
        ["replaced", "kicked"]
    );
    for (member, cause) in members.iter_mut().zip([Value::Null, "kicked".into(), Value::Null]) {
        let refusal = member.try_ask(member.resume()).await.unwrap();
        assert_eq!([&refusal["code"], &refusal["details"]["cause"]], [&json!("bad_token"), &cause]);
    }
    assert_eq!(
        leader.outcome(json!({"type": "rename_member", "member": 2, "name": "Bo"})).await,
        "no_such_member"
    );
    assert_eq!(members[0].ask(join(&leader, "m1")).await["member"], 1);
    assert_eq!(names(&members[0].group), ["M1"]);
}

#[tokio::test]
async fn the_lead_is_passed_to_the_one_watcher_whose_code_is_typed() {
    let server = TestServer::start().await;
    let (mut leader, _) = gather(server.address, 0).await;
    let (mut phone, mut projector) = (server.client().await, server.client().await);
    let mut code = Value::Null;
    for watcher in [&mut projector, &mut phone] {
        watcher.ask(json!({"type": "watch_group", "group": leader.group["code"]})).await;
        code = watcher.ask(json!({"type": "ask_lead"})).await["code"].take();
    }
    assert_eq!(projector.outcome(json!({"type": "pass_lead", "code": code})).await, "not_leader");
    assert_eq!(leader.outcome(json!({"type": "pass_lead", "code": "nonsense"})).await, "bad_options");
    leader.ask(json!({"type": "pass_lead", "code": code})).await;
    phone.ask(json!({"type": "set_group", "title": "7b"})).await;
    assert_eq!((&phone.token, &phone.group["leader"]), (&leader.token, &json!(true)));
    projector.until_group(|group| group["title"] == "7b").await;
    assert!(!json!(projector.received).to_string().contains(leader.token.as_str().unwrap()));
}

#[tokio::test]
async fn a_bad_entry_refuses_its_part_of_the_list_and_duplicates_are_dropped() {
    let server = TestServer::start().await;
    let (mut leader, _) = gather(server.address, 0).await;
    leader
        .ask(json!({"type": "set_words", "words": [{"word": "école", "clue": "school"}, {"word": " école", "clue": "school"}]}))
        .await;
    let refusal = leader
        .try_ask(json!({"type": "set_words", "append": true, "words": [{"word": "dog"}, {"word": " "}]}))
        .await
        .unwrap();
    assert_eq!(json!([refusal["code"], refusal["details"]["index"]]), json!(["bad_word", 1]));
    assert_eq!(
        leader.ask(json!({"type": "get_words"})).await["words"],
        json!([{"word": "école", "clue": "school"}])
    );
    for (part, outcome) in (0..).zip(["ok", "ok", "ok", "bad_options"]) {
        let many: Vec<_> = (0..500).map(|number| json!({"word": format!("{part} {number}")})).collect();
        assert_eq!(
            leader.outcome(json!({"type": "set_words", "append": true, "words": many})).await,
            outcome
        );
    }
}

#[tokio::test]
async fn a_deleted_group_sends_everyone_away_and_leaves_nothing_in_the_store() {
    let data = tempfile::tempdir().unwrap();
    let server = TestServer::with(|config| config.data = Some(data.path().into())).await;
    let (mut leader, mut members) = gather(server.address, 2).await;
    leader.ask(json!({"type": "rename_member", "member": 1, "name": "Jördis"})).await;
    leader.ask(coins_contest("league", json!({}))).await;
    members[1].ask(json!({"type": "leave_group"})).await;
    let result =
        members[0].until(|room| room["round"] == 2 && room["status"] == "finished").await["result"].clone();
    leader.ask(json!({"type": "delete_group"})).await;
    assert_eq!(members[0].next("removed").await["group"], leader.group["code"]);
    assert_eq!(leader.outcome(leader.resume()).await, "no_such_group");
    assert_eq!(leader.outcome(json!({"type": "replay", "result": result})).await, "no_such_result");
    drop((leader, members));
    server.stop().await;
    assert!(
        !String::from_utf8_lossy(&std::fs::read(data.path().join("parlor.db")).unwrap()).contains("Jördis")
    );
}

#[tokio::test]
async fn an_empty_group_gives_way_at_the_limit_and_one_with_members_does_not() {
    let server = TestServer::with(|config| config.max_rooms = 20).await;
    let (kept, _) = gather(server.address, 1).await;
    let (empty, _) = gather(server.address, 0).await;
    let (mut late, resume) = (server.client().await, empty.resume());
    assert_eq!(late.try_ask(json!({"type": "create_group"})).await.unwrap()["details"]["cause"], "groups");
    drop(empty);
    wait_for_page(server.address, "/metrics", "parlor_connections 2").await;
    late.ask(json!({"type": "create_group"})).await;
    assert_eq!(server.client().await.outcome(resume).await, "no_such_group");
    assert_eq!(server.client().await.outcome(kept.resume()).await, "entered");
}

#[tokio::test]
async fn keep_days_erases_old_contests_and_no_group_is_erased_for_its_age() {
    let data = tempfile::tempdir().unwrap();
    let serve = async |keep| {
        TestServer::with(|config| (config.data, config.keep) = (Some(data.path().into()), keep)).await
    };
    let server = serve(None).await;
    let (unused, (mut leader, members)) =
        (gather(server.address, 1).await.0, gather(server.address, 2).await);
    leader.ask(coins_contest("league", json!({}))).await;
    leader.ask(json!({"type": "end_contest", "now": true})).await;
    let (resumes, code) = ([unused.resume(), leader.resume()], unused.group["code"].clone());
    drop((unused, leader, members));
    server.stop().await;
    let db = rusqlite::Connection::open(data.path().join("parlor.db")).unwrap();
    db.execute("UPDATE groups SET used_at = used_at - 3000 * 86400000 WHERE code = ?", [code.as_str()])
        .unwrap();
    drop(db);

    let server = serve(Some(std::time::Duration::ZERO)).await;
    let mut back = server.client().await;
    assert_eq!(server.client().await.outcome(resumes[0].clone()).await, "entered");
    back.ask(resumes[1].clone()).await;
    assert_eq!((names(&back.group), &back.group["contest"]), (vec!["M1", "M2"], &Value::Null));
}
