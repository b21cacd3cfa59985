//! Rounds of reversi, written as their squares.

use std::time::Duration;

use parlor_protocol::{Level, Seat};
use serde_json::{Value, json};

use super::{Action, Reversi, View};
use crate::tests::properties::{Probe, check};
use crate::tests::script::{begin, seeded};
use crate::{Game, Nothing, Rules, TurnOrder, Viewer};

impl Probe for Reversi {
    const HARD_ROUNDS: u64 = 0;

    fn actions() -> Vec<Action> {
        let squares = (0..=9).flat_map(|row| (0..=9).map(move |column| (row, column)));
        squares.chain([(i32::MAX, i32::MIN)]).map(|(row, column)| Action::Place { row, column }).collect()
    }
}

#[test]
fn it_obeys_what_every_game_must() {
    check::<Reversi>();
}

fn start() -> Reversi {
    Reversi::begin(&Nothing {}, TurnOrder::new(2, Seat(1))).unwrap()
}

fn place(typed: &str) -> Value {
    json!(Reversi::read(&start().view(Viewer::SPECTATOR), typed).unwrap().unwrap())
}

fn opened_by(opener: u8, squares: &str) -> Game {
    let mut game = begin(json!({"seats": 2, "opener": opener, "reversi": {}})).unwrap();
    squares.split_whitespace().for_each(|square| drop(game.play(place(square))));
    game
}

fn line(game: &Game) -> String {
    Reversi::simple_line(&serde_json::from_value::<View>(game.seen_by(1)).unwrap(), Seat(1)).unwrap()
}

#[test]
fn the_counts_of_positions_are_the_known_ones() {
    fn positions(game: &Reversi, moves: u32) -> u32 {
        let Some(seat) = game.waiting_for().first().filter(|_| moves > 0) else { return 1 };
        let after = |action| {
            let mut game = game.clone();
            game.apply(seat, &action, Duration::ZERO);
            positions(&game, moves - 1)
        };
        game.legal(seat).into_iter().map(after).sum()
    }
    assert_eq!([1, 2, 3, 4, 5, 6].map(|moves| positions(&start(), moves)), [4, 12, 56, 244, 1396, 8200]);
}

#[test]
fn the_opener_starts_on_e4_and_d5_and_a_stone_turns_what_it_encloses() {
    assert_eq!(
        line(&opened_by(1, "d3")),
        "........ ........ ...x.... ...xx... ...xo... ........ ........ ........"
    );
    assert_eq!(
        line(&opened_by(2, "")),
        "........ ........ ........ ...xo... ...ox... ........ ........ ........"
    );
}

#[test]
fn a_player_with_no_move_is_skipped_and_everyone_is_told() {
    let game = opened_by(1, "d3 c3 b3 b2 f5 a3 a1 c1");
    assert_eq!(game.to_move(), Some(Seat(2)));
    let view: View = serde_json::from_value(game.seen_by(1)).unwrap();
    let told = Reversi::tell(&view, Seat(2), Some(&Action::Place { row: 1, column: 3 }));
    assert_eq!(json!(told[1]), json!({"key": "move.skipped", "with": {"name": {"seat": 1}}}));
}

#[test]
fn the_round_ends_when_neither_can_move() {
    let game = opened_by(1, "d3 c3 b3 d2 e1 d6 d7 e3 f4");
    assert_eq!((game.winners(), game.outcome().unwrap().figures), (vec![1], Some(vec![13, 0])));
}

#[test]
fn a_refusal_says_what_is_wrong_with_the_square() {
    let actions = [json!({"kind": "place", "row": 9, "column": 1}), place("d4"), place("a1")];
    let codes = actions.map(|action| opened_by(1, "").refuses(action)["code"].clone());
    assert_eq!(codes, ["no_such_square", "square_taken", "turns_nothing"]);
}

#[test]
fn a_square_may_be_typed_in_any_way_that_is_clear() {
    for typed in ["d3", "D3", " d 3 ", "3d", "d-3"] {
        assert_eq!(place(typed), json!({"kind": "place", "row": 3, "column": 4}));
    }
    for typed in ["", "d", "34", "d9", "i3", "d33", "ä3"] {
        assert!(Reversi::read(&start().view(Viewer::SPECTATOR), typed).unwrap().is_err(), "{typed}");
    }
}

#[test]
fn the_search_beats_chance() {
    let is_won = |seed: u64| {
        let (mut game, mut rng) = (opened_by(1 + seed as u8 % 2, ""), seeded(seed));
        while let Some(seat) = game.to_move() {
            game.play(game.bot_plays(if seat == Seat(1) { Level::Medium } else { Level::Easy }, &mut rng));
        }
        game.winners() == [1]
    };
    assert!((0..10).filter(|&seed| is_won(seed)).count() >= 8);
}
