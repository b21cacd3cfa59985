//! Who gets into a group at once, who waits for the leader, and what a closed group shows.

use std::time::Duration;

use parlor_tests::*;
use serde_json::{Value, json};

fn join(leader: &Client, name: &str, again: bool) -> Value {
    json!({"type": "join_group", "group": leader.group["code"], "name": name, "again": again})
}

/// A connection from this address whose entry waits, and the refusal's details.
async fn asker(server: &TestServer, from: &str, join: Value) -> (Client, Value) {
    let mut client = Client::with_headers(server.address, &[("x-forwarded-for", from)]).await.unwrap();
    let mut refusal = client.try_ask(join).await.unwrap();
    assert_eq!(refusal["code"], "needs_approval");
    (client, refusal["details"].take())
}

async fn watcher(server: &TestServer, code: &Value) -> Client {
    let mut client = server.client().await;
    client.ask(json!({"type": "watch_group", "group": code})).await;
    client
}

const PHONE: &str = "192.0.2.1";

#[tokio::test]
async fn a_member_on_another_device_waits_and_then_replaces_the_old_one() {
    let server = TestServer::start().await;
    let (mut leader, mut old) = gather(server.address, 1).await;
    let (mut new, details) = asker(&server, PHONE, join(&leader, "m1", true)).await;
    let (mut other, _) = asker(&server, PHONE, join(&leader, "M1", true)).await;
    let waiting = leader.waiting(2).await;
    assert_eq!(
        waiting[0],
        json!({"request": waiting[0]["request"], "name": "M1", "member": 1, "mark": details["mark"], "doubt": "online"})
    );
    assert_eq!(
        old[0].outcome(json!({"type": "admit", "requests": [waiting[0]["request"]]})).await,
        "not_leader"
    );
    assert!(old[0].group["waiting"].is_null());
    assert_eq!(new.outcome(json!({"type": "get_meetings"})).await, "not_in_group");
    assert!(new.group.is_null());

    leader.admit_all(2).await;
    assert_eq!([&new.next("entered").await["member"], &new.next("group").await["you"]], [1, 1]);
    assert_eq!(old[0].next("removed").await["reason"], "replaced");
    assert_eq!(server.client().await.outcome(old[0].resume()).await, "bad_token");
    leader.ask(json!({"type": "turn_away", "requests": [waiting[1]["request"]]})).await;
    assert_eq!(
        other.receive().await,
        json!({"type": "removed", "reason": "turned_away", "group": leader.group["code"]})
    );
    assert_eq!(leader.waiting(0).await.len() + leader.group["members"].as_array().unwrap().len(), 1);
}

#[tokio::test]
async fn in_a_race_every_entry_waits_and_admitting_passes_the_lock() {
    let server = TestServer::start().await;
    let (mut leader, _members) = gather(server.address, 1).await;
    leader.ask(json!({"type": "add_members", "names": ["Ada"]})).await;
    leader.ask(json!({"type": "set_group", "locked": true})).await;
    leader.ask(json!({"type": "start_contest", "format": "race", "game": {"kind": "hangman"}})).await;
    let (ada, details) = asker(&server, PHONE, join(&leader, "Ada", false)).await;
    let (cy, _) = asker(&server, PHONE, join(&leader, "Cy", false)).await;
    assert_eq!(details["cause"], "race");
    leader.admit_all(2).await;
    for mut late in [ada, cy] {
        late.until(|room| room["status"] == "playing").await;
    }
}

#[tokio::test]
async fn a_flood_buries_nobody_and_a_request_goes_with_its_connection() {
    let server = TestServer::with(|config| config.trusted_proxies = vec!["127.0.0.1".into()]).await;
    let (mut leader, _) = gather(server.address, 0).await;
    leader.ask(json!({"type": "add_members", "names": ["Ada", "Bo"]})).await;
    let mut flood = Vec::new();
    for name in (0..20).map(|number| format!("Fake {number}")).chain(["Bo".into(), "bo".into()]) {
        flood.push(asker(&server, "192.0.2.66", join(&leader, &name, true)).await);
    }
    let _real = [
        asker(&server, PHONE, join(&leader, "Cy", true)).await,
        asker(&server, PHONE, join(&leader, "Ada", true)).await,
    ];
    let shown: Vec<_> =
        leader.waiting(24).await.iter().map(|one| json!([one["name"], one["doubt"]])).collect();
    assert_eq!(
        json!(shown[..5]),
        json!([["Ada", null], ["Cy", null], ["Bo", "twice"], ["Bo", "twice"], ["Fake 0", "flood"]])
    );
    drop(flood);
    leader.waiting(2).await;
}

#[tokio::test]
async fn a_group_is_closed_after_a_restart_and_two_hours_after_its_leader_unless_it_is_public() {
    let data = tempfile::tempdir().unwrap();
    let serve = async || TestServer::with(|config| config.data = Some(data.path().into())).await;
    let server = serve().await;
    let (leader, members) = gather(server.address, 1).await;
    let (code, lead, resume, cy) =
        (leader.group["code"].clone(), leader.resume(), members[0].resume(), join(&leader, "Cy", false));
    drop((leader, members));
    server.stop().await;

    let server = serve().await;
    let mut projector = watcher(&server, &code).await;
    let seen = &projector.group;
    assert_eq!(json!([seen["closed"], seen["members"], seen["contest"]]), json!([true, [], null]));
    assert_eq!(asker(&server, PHONE, cy.clone()).await.1["cause"], "closed");
    assert_eq!(server.client().await.outcome(resume).await, "entered");
    assert!(!json!(projector.catch_up().await.received).to_string().contains("M1"));
    let mut leader = server.client().await;
    leader.ask(lead.clone()).await;
    projector.until_group(|group| group["members"][0]["name"] == "M1").await;

    leader.ask(json!({"type": "leave_group"})).await;
    drop((leader, projector));
    for closed in [false, true] {
        tokio::time::pause();
        tokio::time::advance(Duration::from_secs(3700)).await;
        tokio::time::resume();
        assert_eq!(watcher(&server, &code).await.group["closed"], closed);
    }
    let mut leader = server.client().await;
    leader.ask(lead).await;
    leader.ask(json!({"type": "set_group", "public": true})).await;
    drop(leader);
    server.stop().await;
    assert_eq!(serve().await.client().await.outcome(cy).await, "entered");
}

#[tokio::test]
async fn leaving_erases_a_stranger_and_a_name_that_the_leader_changed_does_not_come_back() {
    let server = TestServer::start().await;
    let (mut leader, _) = gather(server.address, 0).await;
    let (mut pupil, leave) = (server.client().await, json!({"type": "leave_group"}));
    for name in ["Fake", "Rude"] {
        pupil.ask(join(&leader, name, false)).await;
        if name == "Rude" {
            leader.ask(json!({"type": "rename_member", "member": 2, "name": "Max"})).await;
        }
        pupil.ask(leave.clone()).await;
    }
    leader.ask(json!({"type": "set_group"})).await;
    assert_eq!(
        leader.group["members"],
        json!([{"id": 2, "name": "Max", "bot": false, "claimed": false, "online": false}])
    );
    for name in ["rude", "Rud\u{435}"] {
        assert_eq!(pupil.try_ask(join(&leader, name, false)).await.unwrap()["details"]["cause"], "renamed");
    }
    assert_eq!(pupil.ask(join(&leader, "Max", false)).await["member"], 2);
}

#[tokio::test]
async fn the_newest_watcher_gives_way_to_a_player_from_the_same_address() {
    let server = TestServer::with(|config| config.max_per_address = 3).await;
    let (leader, _) = gather(server.address, 0).await;
    let code = &leader.group["code"];
    let (mut projector, mut idler) = (watcher(&server, code).await, watcher(&server, code).await);
    let mut player = server.client().await;
    player.ask(join(&leader, "Ada", false)).await;
    assert_eq!(idler.close_code().await, 1013);
    projector.until_group(|group| group["members"][0]["online"] == true).await;
}
