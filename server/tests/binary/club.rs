//! Kills during a chess contest, and while the results of real boards are entered.

use parlor_tests::*;
use serde_json::{Value, json};

use crate::process::{server, start};

#[tokio::test]
async fn a_kill_after_each_move_of_chess_loses_no_move_and_no_clock_time() {
    let data = tempfile::tempdir().unwrap();
    let (mut child, mut address) = start(&mut server(data.path())).await;
    let (mut leader, mut members) = gather(address, 2).await;
    leader
        .ask(json!({"type": "start_contest", "format": "knockout", "game": {"kind": "chess"}, "rounds": 1}))
        .await;
    let white = usize::from(members[0].until(Value::is_object).await["you"] == 2);
    for (turn, uci) in ["f2f3", "e7e5", "g2g4"].into_iter().enumerate() {
        let mover = &mut members[(white + turn) % 2];
        mover.until(|room| room["turn"] == turn).await;
        assert_eq!(mover.act(json!({"kind": "move", "uci": uci})).await, "ok");
        let before = mover.room.clone();
        child.kill().await.unwrap();
        (child, address) = start(&mut server(data.path())).await;
        // Time stands still until both are back.
        members[0].come_back(address).await;
        let now = members[0].until(Value::is_object).await;
        let (moved, waiting) = (turn % 2, 1 - turn % 2);
        assert_eq!(
            [&now["game"]["san"], &now["clocks_ms"][moved]],
            [&before["game"]["san"], &before["clocks_ms"][moved]]
        );
        assert!(now["clocks_ms"][waiting].as_u64() >= before["clocks_ms"][waiting].as_u64());
        members[1].come_back(address).await;
    }
    members[1 - white].until(|room| room["turn"] == 3).await;
    assert_eq!(members[1 - white].act(json!({"kind": "move", "uci": "d8h4"})).await, "ok");
    child.kill().await.unwrap();
    let (_child, address) = start(&mut server(data.path())).await;
    leader.come_back(address).await;
    assert_eq!(leader.group["contest"]["standings"][0]["member"], 2 - white);
    assert!(
        leader.ask(json!({"type": "report"})).await["pgn"]
            .as_str()
            .unwrap()
            .contains("1. f3 e5 2. g4 Qh4# 0-1")
    );
}

#[tokio::test]
async fn a_kill_loses_no_result_that_was_acknowledged_and_pairs_no_stage_anew() {
    let data = tempfile::tempdir().unwrap();
    let (mut child, mut address) = start(&mut server(data.path())).await;
    let (mut leader, _) = gather(address, 0).await;
    leader.ask(json!({"type": "add_members", "names": ["A", "B", "C", "D", "E"]})).await;
    leader.ask(json!({"type": "start_contest", "format": "swiss", "boards": true, "stages": 3})).await;
    let result =
        |stage, table| json!({"type": "set_result", "stage": stage, "table": table, "result": "1/2"});
    for request in
        (1..=3).flat_map(|stage| [result(stage, 1), result(stage, 2), json!({"type": "next_stage"})])
    {
        leader.ask(request).await;
        let known = leader.group["contest"].clone();
        child.kill().await.unwrap();
        (child, address) = start(&mut server(data.path())).await;
        leader.come_back(address).await;
        assert_eq!(leader.group["contest"], known);
    }
    assert_eq!(
        json!([leader.group["contest"]["status"], leader.group["open_contests"]]),
        json!(["finished", []])
    );
}
