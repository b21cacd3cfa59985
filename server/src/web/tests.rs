//! A store that fails on purpose, before and after its commit, as clients see it.

use std::sync::Arc;
use std::time::Duration;

use parlor_tests::{Client, coins, coins_contest, gather, get, play, table, take, wait_for_page};
use serde_json::json;

use crate::live::Services;
use crate::store::Fault;
use crate::{Config, Server};

async fn serve(data: &tempfile::TempDir) -> (std::net::SocketAddr, Arc<Services>) {
    let listen = Some(([127, 0, 0, 1], 0).into());
    let (grace, bot_delay) = (Duration::ZERO, Duration::ZERO);
    let config = Config { listen, data: Some(data.path().into()), grace, bot_delay, ..Config::default() };
    let server = Server::bind(config).await.unwrap();
    let parts = (server.local_addr(), server.site.services.clone());
    tokio::spawn(server.run(std::future::pending()));
    parts
}

#[tokio::test]
async fn a_store_that_fails_before_its_commit_changes_nothing_and_play_goes_on_when_it_is_back() {
    let data = tempfile::tempdir().unwrap();
    let (address, services) = serve(&data).await;
    let mut players = table(address, coins(10)).await;
    let seen = players[1].received.len();

    services.store.fail(Some(Fault::BeforeCommit));
    assert_eq!(players[0].act(take(3)).await, "unavailable");
    assert_eq!(players[0].outcome(json!({"type": "leave"})).await, "unavailable");
    assert_eq!(Client::connect(address).await.outcome(coins(10)).await, "unavailable");
    assert_eq!(get(address, "/healthz").await.0, 503);

    services.store.fail(None);
    wait_for_page(address, "/healthz", "ok").await;
    play(&mut players, take(1)).await;
    assert_eq!(players[1].room["game"]["pile"], 9);
    assert_eq!(players[1].received.len(), seen + 1);
    assert_eq!(players[1].ask(json!({"type": "list"})).await["rooms"].as_array().unwrap().len(), 1);
}

#[tokio::test]
async fn a_store_that_fails_after_its_commit_closes_with_1011_and_the_room_is_loaded_afresh() {
    let data = tempfile::tempdir().unwrap();
    let (address, services) = serve(&data).await;
    let mut players = table(address, coins(10)).await;

    services.store.fail(Some(Fault::AfterCommit));
    let unsure = json!({"type": "move", "turn": 0, "action": take(3)});
    assert_eq!(players[0].try_ask(unsure.clone()).await, Err(1011));
    assert_eq!(players[1].close_code().await, 1011);
    assert_eq!(players[1].room["turn"], 0);

    services.store.fail(None);
    let mut back = Client::connect(address).await;
    back.ask(players[0].resume()).await;
    assert_eq!(back.room["game"]["pile"], 7);
    assert_eq!(back.outcome(unsure).await, "stale_turn");
}

#[tokio::test]
async fn a_bot_whose_move_could_not_be_stored_tries_again() {
    let data = tempfile::tempdir().unwrap();
    let (address, services) = serve(&data).await;
    let mut players = table(address, coins(10)).await;

    services.store.fail(Some(Fault::BeforeCommit));
    drop(players.remove(0));
    wait_for_page(address, "/metrics", "parlor_store_up 0").await;
    services.store.fail(None);
    assert_eq!(players[0].until(|room| room["turn"] == 1).await["stood_in"], true);
}

#[tokio::test]
async fn a_failing_store_costs_the_player_no_clock() {
    let data = tempfile::tempdir().unwrap();
    let (address, services) = serve(&data).await;
    let mut create = coins(10);
    create["turn_seconds"] = 600.into();
    let mut players = table(address, create).await;
    tokio::time::pause();
    tokio::time::advance(Duration::from_secs(30)).await;
    tokio::time::resume();

    services.store.fail(Some(Fault::BeforeCommit));
    assert_eq!(players[0].act(take(3)).await, "unavailable");
    let clocks = players[0].received.iter().filter_map(|seen| seen["clock_ms"].as_u64());
    assert_eq!(clocks.filter(|&left| left > 570_000).count(), 2);
}

#[tokio::test]
async fn a_room_that_nobody_returns_to_after_an_unsure_commit_still_expires() {
    let data = tempfile::tempdir().unwrap();
    let (address, services) = serve(&data).await;
    let mut players = table(address, coins(10)).await;
    services.store.fail(Some(Fault::AfterCommit));
    assert_eq!(players[0].try_ask(json!({"type": "move", "turn": 0, "action": take(3)})).await, Err(1011));
    services.store.fail(None);

    let in_the_end = crate::store::Expiry { begun: Duration::MAX, unbegun: Duration::MAX };
    let is_idle = async {
        while services
            .store
            .query(move |db| crate::store::rooms::expired(db, in_the_end))
            .await
            .unwrap()
            .is_empty()
        {}
    };
    assert!(tokio::time::timeout(parlor_tests::PATIENCE, is_idle).await.is_ok());
}

#[tokio::test]
async fn a_table_that_cannot_tell_whether_its_last_round_was_stored_counts_it_once() {
    let data = tempfile::tempdir().unwrap();
    let (address, services) = serve(&data).await;
    let (mut leader, mut members) = gather(address, 2).await;
    leader.ask(coins_contest("league", json!({"rounds": 1}))).await;
    for member in &mut members {
        member.until(|room| room["status"] == "playing").await;
    }
    let mover = members.iter_mut().find(|member| member.room["you"] == 1).unwrap();

    services.store.fail(Some(Fault::BeforeCommit));
    assert_eq!(leader.outcome(json!({"type": "set_group", "paused": true})).await, "unavailable");
    services.store.fail(Some(Fault::AfterCommit));
    assert_eq!(mover.try_ask(json!({"type": "forfeit", "turn": 0})).await, Err(1011));
    assert_eq!(leader.close_code().await, 1011);

    services.store.fail(None);
    let mut back = Client::connect(address).await;
    back.ask(leader.resume()).await;
    let contest = &back.group["contest"];
    assert_eq!(
        json!([back.group["paused"], contest["status"], contest["standings"][0]["played"]]),
        json!([false, "finished", 1])
    );
}
