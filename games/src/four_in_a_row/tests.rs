//! Rounds of four in a row, written as the digits of their columns.

use std::collections::{BTreeSet, HashMap, HashSet};

use parlor_protocol::Level;
use rand::seq::IteratorRandom;
use serde_json::{Value, json};

use super::board::{self, Board};
use super::solver::{Goal, Solver};
use super::{Action, book, bot};
use crate::Game;
use crate::tests::properties::{Probe, check};
use crate::tests::script::{begin, seeded};

impl Probe for super::FourInARow {
    const HARD_ROUNDS: u64 = 1;

    fn actions() -> Vec<Action> {
        (-1..=9).chain([257, i32::MAX]).map(|column| Action::Drop { column }).collect()
    }
}

#[test]
fn it_obeys_what_every_game_must() {
    check::<super::FourInARow>();
}

fn drop_in(column: impl Into<i64>) -> Value {
    json!({"kind": "drop", "column": column.into()})
}

fn opened_by(opener: u8, columns: &str) -> Game {
    let mut game = begin(json!({"seats": 2, "opener": opener, "four_in_a_row": {}})).unwrap();
    for digit in columns.bytes() {
        assert_eq!(game.play(drop_in(digit - b'0')), drop_in(digit - b'0'));
    }
    game
}

fn after(columns: &str) -> Game {
    opened_by(1, columns)
}

/// The columns that a bot chooses in so many tries.
fn choices(level: Level, columns: &str, tries: u64) -> Vec<u64> {
    let game = after(columns);
    (0..tries).map(|seed| game.bot_plays(level, &mut seeded(seed))["column"].as_u64().unwrap()).collect()
}

#[test]
fn a_stone_falls_to_the_lowest_free_cell() {
    assert_eq!(
        opened_by(2, "447").seen_by(1),
        json!({
            "kind": "four_in_a_row",
            "columns": [[], [], [], [2, 1], [], [], [2]],
            "last": {"seat": 2, "column": 7},
            "line": [],
        })
    );
}

#[test]
fn a_line_wins_in_every_direction_and_all_its_cells_are_named() {
    for (columns, winner, cells) in [
        ("1212121", 1, "11 12 13 14"),
        ("14152627", 2, "41 51 61 71"),
        ("12233434464", 1, "11 22 33 44"),
        ("76655454424", 1, "44 53 62 71"),
        ("112244553", 1, "11 21 31 41 51"),
    ] {
        let game = after(columns);
        let line = game.seen_by(1)["line"].as_array().unwrap().clone();
        let named: Vec<String> =
            line.iter().map(|cell| format!("{}{}", cell["column"], cell["row"])).collect();
        assert_eq!((game.winners(), named.join(" ")), (vec![winner], cells.to_owned()));
    }
}

#[test]
fn no_line_runs_from_the_top_of_a_column_into_the_next() {
    assert!(after("2111171717").outcome().is_none());
}

#[test]
fn a_full_board_without_a_line_is_a_draw() {
    let game = after("111111222222333333544444455555666666777777");
    assert_eq!((game.winners(), game.outcome().unwrap().places), (vec![], vec![1, 1]));
}

#[test]
fn a_column_must_exist_and_have_room() {
    let game = after("333333");
    assert_eq!(game.refuses(drop_in(3))["code"], "column_full");
    for column in [0, 8, -1, 260] {
        let refusal = game.refuses(drop_in(column));
        assert_eq!(
            json!([refusal["code"], refusal["details"]]),
            json!(["no_such_column", {"min": 1, "max": 7}])
        );
    }
    assert_eq!(game.refuses(json!({"kind": "take", "count": 1}))["code"], "wrong_action");
    assert!(
        [json!({"drop": 0}), json!({"drop": 3}), json!({"take": 1})].map(|made| game.rejects_stored(made))
            == [true; 3]
    );
}

#[test]
fn every_bot_takes_a_win_at_once() {
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        assert_eq!(choices(level, "121212", 50), [1; 50]);
    }
}

#[test]
fn the_easy_bot_sees_no_threat() {
    assert_eq!(BTreeSet::from_iter(choices(Level::Easy, "12121", 100)).len(), 7);
}

#[test]
fn the_medium_bot_blocks_lines_and_sets_and_avoids_traps_but_sometimes_slips() {
    for (columns, right) in [("12121", &[1][..]), ("4455", &[3, 6]), ("445", &[3, 6])] {
        let slips =
            choices(Level::Medium, columns, 200).iter().filter(|column| !right.contains(column)).count();
        assert!((10..50).contains(&slips), "{slips} slips after {columns}");
    }
}

#[test]
fn the_hard_bot_opens_in_the_middle_and_blocks_even_when_it_is_lost() {
    assert_eq!(choices(Level::Hard, "", 5), [4; 5]);
    assert_eq!(BTreeSet::from_iter(choices(Level::Hard, "44553", 20)), [2, 6].into());
}

/// 1, 0 or -1 for the mover, by trying every move.
fn value(board: Board, known: &mut HashMap<(u64, u64), i8>) -> i8 {
    if board::lines(board.other) != 0 {
        return -1;
    } else if let Some(&value) = known.get(&(board.own, board.other)) {
        return value;
    }
    let best = board::each(board.moves()).map(|cell| -value(board.after(cell), known)).max().unwrap_or(0);
    known.insert((board.own, board.other), best);
    best
}

#[test]
fn the_solver_and_the_hard_bot_agree_with_trying_every_move() {
    let (rng, mut solver, mut seen) = (&mut seeded(1), Solver::new().unwrap(), BTreeSet::new());
    solver.budget = u64::MAX;
    for stones in (0..600).map(|round| 27 + round % 15) {
        let random_move = |board: Board, _| Some(board.after(board::each(board.safe_moves()).choose(rng)?));
        let Some(board) = (0..stones).try_fold(Board::default(), random_move) else { continue };
        let known = &mut HashMap::new();
        for cell in board::each(board.safe_moves()) {
            let value = -value(board.after(cell), known);
            assert_eq!(solver.move_reaches(board, cell, Goal::Win), Some(value == 1), "{board:?}");
            assert_eq!(solver.move_reaches(board, cell, Goal::Draw), Some(value >= 0), "{board:?}");
            seen.insert(value);
        }
        let cell = board.moves() & board::column(bot::column(Level::Hard, board, rng).unwrap());
        assert_eq!(-value(board.after(cell), known), value(board, known), "{board:?}");
    }
    assert_eq!(seen.len(), 3);
}

#[test]
fn the_solver_stops_at_its_budget() {
    let mut solver = Solver::new().unwrap();
    solver.budget = 1000;
    assert_eq!(solver.move_reaches(Board::default(), board::cell(3, 0), Goal::Win), None);
    assert_eq!(solver.budget, 0);
}

#[test]
fn no_opponent_gets_the_hard_bot_out_of_its_book() {
    let start = Board::default();
    let mut open: Vec<Board> =
        board::each(start.moves()).map(|cell| start.after(cell)).chain([start]).collect();
    let mut seen = HashSet::new();
    while let Some(board) = open.pop() {
        if board.stones() >= book::STONES || !seen.insert(board.key()) {
            continue;
        }
        let safe = board.safe_moves();
        let chosen = if safe.count_ones() > 1 { book::moves(board) } else { safe };
        assert!(chosen & !safe == 0 && (chosen != 0 || safe == 0), "{board:?}");
        for next in board::each(chosen).map(|cell| board.after(cell)).filter(|next| next.winning_moves() == 0)
        {
            open.extend(board::each(next.safe_moves()).map(|reply| next.after(reply)));
        }
    }
    assert!(seen.len() > 10_000);
}
