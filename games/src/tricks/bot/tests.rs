//! How the tricks bots play.

use parlor_protocol::{Level, Seat};
use rand::rngs::StdRng;
use serde_json::json;

use super::playouts::possible_deal;
use super::position::Seen;
use super::rule_of_thumb;
use crate::tests::script::{self, options, seeded};
use crate::tricks::cards::Cards;
use crate::tricks::tests::{after, deal, play};
use crate::{Game, Viewer};

fn shuffled(ranks: u8, seats: u8, round: u8, rng: &mut StdRng) -> Game {
    let options = options(json!({"kind": "tricks", "ranks": ranks})).unwrap();
    Game::begin(&script::deal(&options, seats, 1 + round % seats, rng)).unwrap()
}

fn seen(game: &Game) -> Seen {
    let seat = game.to_move().unwrap();
    let view = game.view(Viewer::at(seat)).read().unwrap();
    Seen::from_view(seat, &view).unwrap()
}

/// A bot's penalties among easy ones, as a share of what chance gives.
fn share_of_chance(level: Level, ranks: u8, seats: u8, rounds: u8) -> f64 {
    let rng = &mut seeded(0);
    let penalties = (0..rounds).map(|round| {
        let mut game = shuffled(ranks, seats, round, rng);
        while let Some(seat) = game.to_move() {
            game.play(game.bot_plays(if seat == Seat(1) { level } else { Level::Easy }, rng));
        }
        game.seen_by(1)["penalties"][0].as_f64().unwrap()
    });
    penalties.sum::<f64>() / f64::from(rounds) / (f64::from(ranks) / f64::from(seats))
}

#[test]
fn the_hard_bot_ducks_under_a_club() {
    let game = after(deal(3, "c2 h1 h2 h3   c3 d1 d2 d3   c1 c4 h4 d4").unwrap(), "c2 c3");
    assert_eq!(game.bot_plays(Level::Hard, &mut seeded(0)), play("c1"));
}

#[test]
fn the_hard_bot_leads_a_card_that_can_be_beaten() {
    // Seat 1 is left with h2 and d2. One of them is the last of its suit, and would take the trick.
    for (deck, plays, lead) in [
        ("h4 d4 h2 d2   c1 d1 c3 c4   h1 d3 h3 c2", "h4 c1 h1   d4 d1 d3", "h2"),
        ("h4 d4 h2 d2   c1 h1 c3 c4   d1 h3 d3 c2", "d4 c1 d1   h4 h1 h3", "d2"),
    ] {
        assert_eq!(after(deal(3, deck).unwrap(), plays).bot_plays(Level::Hard, &mut seeded(0)), play(lead));
    }
}

#[test]
fn with_12_cards_the_hard_bot_takes_far_fewer_clubs_than_chance_gives() {
    let share = share_of_chance(Level::Hard, 4, 3, 120);
    assert!(share < 0.8, "{share}");
}

#[test]
fn with_36_cards_the_hard_bot_takes_at_most_six_tenths_of_what_chance_gives() {
    let shares = [3, 4].map(|seats| share_of_chance(Level::Hard, 12, seats, 24));
    assert!(shares.iter().all(|&share| share <= 0.6), "{shares:?}");
}

#[test]
fn the_medium_bot_is_better_than_chance_and_far_from_perfect() {
    let share = share_of_chance(Level::Medium, 12, 3, 200);
    assert!((0.5..0.85).contains(&share), "{share}");
}

#[test]
fn the_rule_of_thumb_leads_low_ducks_high_and_gives_clubs_away() {
    for (plays, expected) in [("", "d1"), ("h3", "h2"), ("d1 d2", "d4"), ("c2 c3", "c1"), ("h3 h2", "c4")] {
        let seen = seen(&after(deal(3, "c2 h3 h4 d1   c3 h1 h2 d2   c1 c4 d3 d4").unwrap(), plays));
        let card = rule_of_thumb::card(seen.now, seen.now.playable(seen.dealt[seen.me]));
        assert_eq!(String::from(card.unwrap()), expected, "after {plays}");
    }
}

#[test]
fn every_deal_that_the_hard_bot_imagines_allows_the_play_so_far() {
    let rng = &mut seeded(0);
    for round in 0..200 {
        let seats = 3 + round % 2;
        let mut game = shuffled(12, seats, round, rng);
        while game.to_move().is_some() {
            let seen = seen(&game);
            let hands = possible_deal(&seen, rng).unwrap();
            assert_eq!(hands.into_iter().fold(Cards::default(), Cards::and), Cards::deck(36));
            assert!(hands[..seats.into()].iter().all(|hand| hand.len() == 36 / seats));
            assert!(seen.plays.iter().all(|&(then, card)| then.playable(hands[then.to_move]).contains(card)));
            game.play(game.bot_plays(Level::Easy, rng));
        }
    }
}
