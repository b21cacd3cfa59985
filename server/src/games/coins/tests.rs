//! The rules of coins, and its bots.

use std::collections::BTreeSet;

use parlor_protocol::{Action, Kind, Level, Seat, View};
use rand::rngs::StdRng;
use serde_json::{Value, json};

use super::{Coins, bot};
use crate::games::properties::{self, Probe};
use crate::games::script::{begin, options, seeded};
use crate::games::{Game, Options, Words};

fn pile(pile: u8) -> Game {
    begin(json!({"seats": 2, "opener": 1, "coins": {"pile": pile}})).unwrap()
}

fn take(count: i32) -> Value {
    json!({"kind": "take", "count": count})
}

#[test]
fn whoever_takes_the_last_coin_wins() {
    let mut game = pile(11);
    assert_eq!(game.play(take(3)), json!({"take": 3}));
    assert_eq!(
        game.refuses(take(7)),
        json!({"code": "take_too_many", "message": "You may take at most 3 coins.", "details": {"max": 3}})
    );
    game.play(take(2));
    assert_eq!(
        game.seen_by(1),
        json!({"kind": "coins", "pile": 6, "max_take": 3, "last": {"seat": 2, "count": 2}})
    );
    assert_eq!(game.refuses(take(0))["details"], json!({"min": 1}));
    game.play(take(3));
    game.play(take(3));
    assert_eq!(game.winners(), [2]);
    assert_eq!(game.outcome().unwrap().points, [0, 0]);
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
        let deals = (0..400).map(|_| json!(options.deal(2, Seat(1), &Words::built_in(), rng)));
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
    let options = options(json!({"kind": "coins", "min_pile": 30})).unwrap();
    assert_eq!(json!(options), json!({"coins": {"min_pile": 30, "max_pile": 30}}));
    assert_eq!(json!(options.setup()), json!({"kind": "coins", "min_pile": 30, "max_pile": 30}));
    assert_eq!(
        json!(options.deal(2, Seat(2), &Words::built_in(), &mut seeded(0))),
        json!({"seats": 2, "opener": 2, "coins": {"pile": 30}})
    );
}

#[test]
fn damaged_data_is_rejected() {
    assert!(serde_json::from_value::<Options>(json!({"coins": {"min_pile": 20, "max_pile": 10}})).is_err());
    for pile in [0, 9, 31, 300] {
        assert_eq!(begin(json!({"seats": 2, "opener": 1, "coins": {"pile": pile}})), None);
    }
    for stored in
        [json!({"take": 0}), json!({"take": 4}), json!({"take": -1}), json!({"play": "c4"}), json!(3)]
    {
        assert!(pile(10).rejects_stored(stored));
    }
}

/// Whether the hard bot, to move, wins against every line of replies.
fn hard_always_wins(pile: u8, rng: &mut StdRng) -> bool {
    let left = pile - bot::take(Level::Hard, pile, rng);
    left == 0 || (left > 3 && (1..=3).all(|reply| hard_always_wins(left - reply, rng)))
}

#[test]
fn the_hard_bot_wins_every_position_that_can_be_won() {
    for pile in 1..=30 {
        assert_eq!(hard_always_wins(pile, &mut seeded(0)), pile % 4 != 0, "pile {pile}");
    }
}

#[test]
fn the_easy_bot_errs_but_never_leaves_a_win_on_the_table() {
    let rng = &mut seeded(0);
    let mut takes = |pile| (0..50).map(|_| bot::take(Level::Easy, pile, rng)).collect::<BTreeSet<_>>();
    assert_eq!(takes(5), [1, 2, 3].into());
    assert_eq!(takes(3), [3].into());
    assert_eq!(takes(2), [2].into());
}

#[test]
fn obeys_what_all_games_obey() {
    properties::check::<Coins>();
}

impl Probe for Coins {
    const KIND: Kind = Kind::Coins;
    const HAS_SECRETS: bool = false;

    fn actions() -> Vec<Action> {
        (-1..=5).map(|count| Action::Take { count }).collect()
    }

    fn offers(view: &View, action: &Action) -> bool {
        let (View::Coins(view), Action::Take { count }) = (view, action) else { return false };
        (1..=view.max_take.into()).contains(count)
    }

    fn change_secrets(_: &mut Game, _: Option<Seat>, _: &mut StdRng) {}
}
