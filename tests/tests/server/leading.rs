//! The ways to a group's lead and out of it, and how a server proves that it knows a token.

use parlor_protocol::proof::{hash, proof};
use parlor_protocol::request::Secret;
use parlor_tests::*;
use serde_json::{Value, json};

#[tokio::test]
async fn the_servers_key_lists_every_group_and_leads_one_until_the_leader_signs_out_the_others() {
    let data = tempfile::tempdir().unwrap();
    let server = TestServer::with(|config| config.data = Some(data.path().into())).await;
    let key = std::fs::read_to_string(data.path().join("parlor.key")).unwrap().trim().to_owned();
    let (mut laptop, _members) = gather(server.address, 1).await;
    let (code, mut browser) = (laptop.group["code"].clone(), server.client().await);
    laptop.ask(json!({"type": "join_group", "group": code, "name": "Teacher"})).await;
    for request in ["list_groups", "lead_group"] {
        let refusal = browser.try_ask(json!({"type": request, "group": code, "key": "guess"})).await.unwrap();
        assert_eq!([&refusal["code"], &refusal["details"]["cause"]], ["bad_token", "key"]);
    }
    let listed = browser.ask(json!({"type": "list_groups", "key": key})).await["groups"][0].take();
    assert_eq!(json!([listed["code"], listed["members"]]), json!([code, 2]));
    assert_eq!(browser.ask(json!({"type": "lead_group", "group": code, "key": key})).await["member"], 2);
    assert_eq!(server.client().await.outcome(browser.resume()).await, "entered");

    let old = [laptop.resume(), browser.resume()];
    assert_eq!(laptop.ask(json!({"type": "sign_out_others"})).await["member"], 2);
    assert_eq!(browser.next("removed").await["reason"], "replaced");
    for resume in old {
        assert_eq!(browser.outcome(resume).await, "bad_token");
    }
    browser.ask(laptop.resume()).await;
    assert_eq!(browser.group["leader"], true);
}

#[tokio::test]
async fn the_leader_sees_the_field_and_releases_or_removes_many_at_once() {
    let server = TestServer::start().await;
    let (mut leader, _members) = gather(server.address, 5).await;
    leader.ask(json!({"type": "release_member", "members": [1, 2]})).await;
    leader.ask(json!({"type": "remove_member", "members": [2, 3, 99]})).await;
    let claimed: Vec<_> =
        leader.group["members"].as_array().unwrap().iter().map(|one| &one["claimed"]).collect();
    assert_eq!(json!([claimed, leader.group["field"]]), json!([[false, true, true], [4, 5]]));
}

#[tokio::test]
async fn a_server_proves_that_it_knows_a_token_but_only_for_its_own_address() {
    let server = TestServer::start().await;
    let ((leader, members), players) =
        (gather(server.address, 1).await, table(server.address, coins(10)).await);
    let (mut client, own, challenge) =
        (server.client().await, server.address.to_string(), "sixteen letters.");
    let prove = |code: &Value, address: &str| json!({"type": "prove", "code": code, "address": address, "challenge": challenge});
    let (group, room) = (&leader.group["code"], &players[0].room["code"]);
    for (code, holder, is_known) in [
        (group, &leader, true),
        (group, &members[0], true),
        (room, &players[1], true),
        (room, &leader, false),
    ] {
        let wanted = proof(hash(&Secret(holder.token.as_str().unwrap().into())), &own, challenge);
        let proofs = client.ask(prove(code, &own)).await["proofs"].take();
        assert_eq!(proofs.as_array().unwrap().contains(&wanted.into()), is_known);
    }
    for other in [format!("192.0.2.9:{}", server.address.port()), "127.0.0.1:1".into()] {
        assert_eq!(client.outcome(prove(group, &other)).await, "bad_options");
    }
}
