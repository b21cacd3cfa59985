//! Known blunders in each game without secrets.

use parlor_protocol::Seat;
use serde_json::{Value, json};

use super::{Finding, review};
use crate::Viewer;
use crate::tests::script::begin;

/// Of a round whose moves are written as they are typed, with seat 1 as its opener.
fn found(kind: &str, deal: Value, typed: &str, loser: u8) -> Value {
    let mut game = begin(json!({"seats": 2, "opener": 1, kind: deal})).unwrap();
    let (mut positions, mut moves) = (vec![game.clone()], Vec::new());
    for typed in typed.split_whitespace() {
        let action = game.rules.read(&game.view(Viewer::SPECTATOR), typed).unwrap().unwrap();
        moves.push((game.to_move().unwrap(), action.clone()));
        game.play(json!(action));
        positions.push(game.clone());
    }
    let moves: Vec<_> = moves.iter().map(|(seat, action)| (*seat, action)).collect();
    match review(&positions, &moves, Seat(loser)) {
        Finding::Mistake { turn, better, certain } => json!([turn, better, certain]),
        other => json!(format!("{other:?}")),
    }
}

#[test]
fn in_coins_it_is_the_last_chance_that_was_missed() {
    let coins = |pile: u8, typed, loser| found("coins", json!({"pile": pile}), typed, loser);
    let take = |count: u8| json!({"kind": "take", "count": count});
    assert_eq!(coins(10, "1 1 1 3 1 3", 1), json!([0, take(2), true]));
    assert_eq!(coins(10, "1 2 1 2 1 3", 1), json!([2, take(3), true]));
    assert_eq!(coins(12, "1 3 2 2 3 1", 1), "LostFromStart");
    let misere = json!({"pile": 10, "most": 3, "last_coin": "loses"});
    assert_eq!(found("coins", misere, "2 3 1 3 1", 1), json!([0, take(1), true]));
}

#[test]
fn a_round_that_was_given_up_has_a_mistake_only_if_it_was_lost() {
    let coins = |typed| found("coins", json!({"pile": 10}), typed, 1);
    assert_eq!([coins(""), coins("2"), coins("1 2")], ["Nothing"; 3]);
    assert_eq!([&coins("1")[0], &coins("1 1")[0]], [0, 0]);
}

#[test]
fn in_four_in_a_row_it_is_the_block_that_was_missed() {
    // Seat 2 needed only to block, for seat 1 has wasted its opening on the edge.
    let found = found("four_in_a_row", json!({}), "1 4 1 4 1 4 1", 2);
    assert_eq!(found, json!([5, {"kind": "drop", "column": 1}, true]));
}

#[test]
fn in_reversi_an_early_mistake_is_an_estimate() {
    let found = found("reversi", json!({}), "d3 c3 b3 d2 e1 d6 d7 e3 f4", 2);
    assert_eq!(json!([found[0], found[2]]), json!([7, false]));
}

#[test]
fn in_chess_it_is_the_move_that_allowed_the_mate_or_gave_the_queen_away() {
    let chess = |typed, loser| found("chess", json!({}), typed, loser);
    let mated = chess("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#", 2);
    assert_eq!(json!([mated[0], mated[2]]), json!([5, false]));
    assert!(["g7g6", "d8e7", "d8f6", "g8h6"].contains(&mated[1]["uci"].as_str().unwrap()), "{mated}");
    assert_eq!(chess("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#", 2), mated);
    assert_eq!(chess("e4 e5 Nf3 Qg5 Nxg5 d6 d4 Nc6", 2)[0], 3);
    assert_eq!(chess("e4 e5 Nf3", 2), "Nothing");
}
