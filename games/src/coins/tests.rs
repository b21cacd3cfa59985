//! The rules of coins, and its bots.

use std::collections::BTreeSet;

use parlor_protocol::Level;
use serde_json::{Value, json};

use super::{Action, Coins, LastCoin, View, bot};
use crate::tests::properties::{self, Probe};
use crate::tests::script::{begin, deal, options, seeded};
use crate::{Game, Options};

fn pile(pile: u8) -> Game {
    begin(json!({"seats": 2, "opener": 1, "coins": {"pile": pile}})).unwrap()
}

fn variant(pile: u8, most: u8, last_coin: &str) -> Option<Game> {
    begin(json!({"seats": 2, "opener": 1, "coins": {"pile": pile, "most": most, "last_coin": last_coin}}))
}

fn take(count: i32) -> Value {
    json!({"kind": "take", "count": count})
}

#[test]
fn whoever_takes_the_last_coin_wins() {
    let mut game = pile(11);
    assert_eq!(game.play(take(3)), take(3));
    assert_eq!(
        game.refuses(take(7)),
        json!({"code": "take_too_many", "message": "You may take at most 3 coins.", "details": {"max": 3}})
    );
    game.play(take(2));
    assert_eq!(
        game.seen_by(1),
        json!({"kind": "coins", "pile": 6, "max_take": 3, "last": {"seat": 2, "count": 2},
            "most": 3, "last_coin": "wins"})
    );
    assert_eq!(game.refuses(take(0))["details"], json!({"min": 1}));
    game.play(take(3));
    game.play(take(3));
    assert_eq!(game.winners(), [2]);
    assert_eq!(game.outcome().unwrap().points, [0, 0]);
    assert_eq!(game.outcome().unwrap().places, [2, 1]);
}

#[test]
fn the_last_coin_can_lose() {
    let mut game = variant(10, 5, "loses").unwrap();
    game.play(take(5));
    game.play(take(5));
    assert_eq!((game.winners(), game.outcome().unwrap().places), (vec![1], vec![1, 2]));
}

#[test]
fn most_limits_a_move() {
    for most in 2..=5 {
        let mut game = variant(10, most, "wins").unwrap();
        assert_eq!(game.refuses(take(i32::from(most) + 1))["details"], json!({"max": most}));
        game.play(take(most.into()));
        assert_eq!(game.seen_by(1)["pile"], 10 - most);
    }
}

#[test]
fn nobody_takes_more_than_is_left() {
    let mut game = pile(10);
    for _ in 0..3 {
        game.play(take(3));
    }
    assert_eq!(game.refuses(take(2))["message"], "You may take at most 1 coin.");
    for (count, code) in [(257, "take_too_many"), (i32::MAX, "take_too_many"), (-255, "take_too_few")] {
        assert_eq!(game.refuses(take(count))["code"], code);
    }
    assert_eq!(game.refuses(json!({"kind": "letter", "letter": "e"}))["code"], "wrong_action");
}

#[test]
fn the_pile_is_drawn_from_the_whole_range() {
    let piles = |setup| {
        let (options, rng) = (options(setup).unwrap(), &mut seeded(1));
        let deals = (0..400).map(|_| json!(deal(&options, 2, 1, rng)));
        deals.map(|deal| deal["coins"]["pile"].as_u64().unwrap()).collect::<BTreeSet<_>>()
    };
    assert_eq!(piles(json!({"kind": "coins"})), (10..=30).collect());
    assert_eq!(piles(json!({"kind": "coins", "min_pile": 11, "max_pile": 11})), [11].into());
}

#[test]
fn a_bound_out_of_range_is_named_with_its_range() {
    let details = |min: i32, max: i32| {
        let refusal = options(json!({"kind": "coins", "min_pile": min, "max_pile": max})).unwrap_err();
        assert_eq!(refusal["code"], "bad_options");
        refusal["details"].clone()
    };
    assert_eq!(details(9, 30), json!({"field": "min_pile", "min": 10, "max": 30}));
    assert_eq!(details(10, 276), json!({"field": "max_pile", "min": 10, "max": 30}));
    assert_eq!(details(20, 19), json!({"field": "max_pile", "min": 20, "max": 30}));
}

#[test]
fn the_stored_form_is_fixed() {
    let stored = |setup| {
        let options = options(setup).unwrap();
        (json!(options)["coins"].clone(), json!(deal(&options, 2, 2, &mut seeded(0))))
    };
    assert_eq!(
        stored(json!({"kind": "coins", "min_pile": 30, "most": 2, "last_coin": "loses"})),
        (
            json!({"min_pile": 30, "max_pile": 30, "most": 2, "last_coin": "loses"}),
            json!({"seats": 2, "opener": 2, "coins": {"pile": 30, "most": 2, "last_coin": "loses"}})
        )
    );
}

#[test]
fn damaged_data_is_rejected() {
    assert!(serde_json::from_value::<Options>(json!({"coins": {"min_pile": 20, "max_pile": 10}})).is_err());
    for pile in [0, 9, 31, 300] {
        assert_eq!(begin(json!({"seats": 2, "opener": 1, "coins": {"pile": pile}})), None);
    }
    for (most, last_coin) in [(0, "wins"), (1, "wins"), (6, "wins"), (255, "loses"), (3, "draws")] {
        assert_eq!(variant(10, most, last_coin), None);
    }
    for stored in
        [json!({"take": 0}), json!({"take": 4}), json!({"take": -1}), json!({"play": "c4"}), json!(3)]
    {
        assert!(pile(10).rejects_stored(stored));
    }
}

/// Every take that a bot makes in 100 tries.
fn takes(level: Level, pile: u8, most: u8, last_coin: LastCoin) -> BTreeSet<u8> {
    let (view, rng) = (View { pile, max_take: pile.min(most), most, last_coin, last: None }, &mut seeded(0));
    (0..100).map(|_| bot::take(level, &view, rng).unwrap()).collect()
}

/// For every variant and pile: `most`, `last_coin`, the pile, and the takes that win, found by searching.
fn searched() -> Vec<(u8, LastCoin, u8, BTreeSet<u8>)> {
    let mut positions = Vec::new();
    for (most, last_coin) in (2..=5).flat_map(|most| [(most, LastCoin::Wins), (most, LastCoin::Loses)]) {
        // By pile: whether the player who faces it wins.
        let mut wins = vec![last_coin == LastCoin::Loses];
        for pile in 1..=30 {
            let winning: BTreeSet<u8> =
                (1..=most.min(pile)).filter(|take| !wins[usize::from(pile - take)]).collect();
            wins.push(!winning.is_empty());
            positions.push((most, last_coin, pile, winning));
        }
    }
    positions
}

#[test]
fn the_hard_bot_wins_every_position_that_can_be_won_in_every_variant() {
    for (most, last_coin, pile, winning) in searched() {
        let expected = if winning.is_empty() { (1..=most.min(pile)).collect() } else { winning };
        assert_eq!(takes(Level::Hard, pile, most, last_coin), expected, "{pile}, {most}, {last_coin:?}");
    }
}

#[test]
fn the_easy_bot_sees_a_win_with_this_move_and_the_medium_bot_one_with_its_next() {
    for (most, last_coin, pile, winning) in searched() {
        for (level, sight) in [(Level::Easy, most), (Level::Medium, 2 * most + 1)] {
            let sees = !winning.is_empty() && pile <= sight + u8::from(last_coin == LastCoin::Loses);
            let expected = if sees { winning.clone() } else { (1..=most.min(pile)).collect() };
            assert_eq!(
                takes(level, pile, most, last_coin),
                expected,
                "{level:?}, {pile}, {most}, {last_coin:?}"
            );
        }
    }
}

#[test]
fn obeys_what_all_games_obey() {
    properties::check::<Coins>();
}

impl Probe for Coins {
    fn actions() -> Vec<Action> {
        (-1..=6).map(|count| Action::Take { count }).collect()
    }
}
