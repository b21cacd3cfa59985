//! The rules of tricks.

use parlor_protocol::Seat;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use serde_json::{Value, json};

use super::Tricks;
use super::cards::Card;
use super::view::{self, Action, Suit};
use crate::tests::properties::{self, Probe};
use crate::tests::script::{self, begin, options, seeded};
use crate::{Game, Viewer};

pub(super) fn deal(seats: u8, deck: &str) -> Option<Game> {
    let deck: Vec<&str> = deck.split_whitespace().collect();
    begin(json!({"seats": seats, "opener": 1, "tricks": {"deck": deck}}))
}

/// Seat 2 has no hearts.
fn three_hands() -> Game {
    deal(3, "h2 h1 d1 c1   c4 c3 d2 d3   h3 h4 c2 d4").unwrap()
}

fn card(name: &str) -> Value {
    json!(Card::try_from(name.to_owned()).unwrap().to_wire())
}

pub(super) fn play(name: &str) -> Value {
    json!({"kind": "play", "card": card(name)})
}

pub(super) fn after(mut game: Game, cards: &str) -> Game {
    for name in cards.split_whitespace() {
        assert_eq!(game.play(play(name)), play(name));
    }
    game
}

#[test]
fn the_highest_card_of_the_led_suit_takes_the_clubs_and_leads() {
    let game = after(three_hands(), "h2 c4 h3");
    assert_eq!(game.to_move(), Some(Seat(3)));
    let hand =
        json!([{"suit": "clubs", "rank": 2}, {"suit": "hearts", "rank": 4}, {"suit": "diamonds", "rank": 4}]);
    let cards =
        [(1, "h2"), (2, "c4"), (3, "h3")].map(|(seat, name)| json!({"seat": seat, "card": card(name)}));
    assert_eq!(
        game.seen_by(3),
        json!({"kind": "tricks", "hand": hand, "playable": hand, "hand_sizes": [3, 3, 3], "penalties": [0, 0, 1],
            "trick": [], "tricks": [{"cards": cards, "taker": 3, "penalty": 1}]})
    );
}

#[test]
fn another_suit_never_takes_the_trick() {
    assert_eq!(after(three_hands(), "h1 d3 h3").to_move(), Some(Seat(3)));
}

#[test]
fn whoever_holds_the_led_suit_must_play_it() {
    let game = after(three_hands(), "d1");
    assert_eq!(game.seen_by(2)["playable"], json!([card("d2"), card("d3")]));
    assert_eq!(game.seen_by(3)["playable"], json!([]));
    let refusal = game.refuses(play("c3"));
    assert_eq!(
        json!([refusal["code"], refusal["details"]]),
        json!(["must_follow_suit", {"suit": "diamonds"}])
    );
}

#[test]
fn a_card_that_is_elsewhere_and_one_that_does_not_exist_are_refused_alike() {
    let game = after(three_hands(), "d1");
    let refusal = game.refuses(play("h4"));
    assert_eq!(refusal["code"], "card_not_held");
    for rank in [0, 5, 258, -1] {
        assert_eq!(
            game.refuses(json!({"kind": "play", "card": {"suit": "diamonds", "rank": rank}})),
            refusal
        );
    }
}

#[test]
fn the_fewest_penalty_points_win_and_ties_share_the_win() {
    let game = after(three_hands(), "h2 c4 h3   c2 c1 c3   d2 d4 d1   h4 h1 d3");
    assert_eq!((game.seen_by(1)["penalties"].clone(), game.winners()), (json!([0, 3, 1]), vec![1]));
    let outcome = game.outcome().unwrap();
    assert_eq!((outcome.places, outcome.figures), (vec![1, 3, 2], Some(vec![0, 3, 1])));
    let game = deal(4, "c1 h1 d1   c2 h2 d2   c3 h3 d3   c4 h4 d4").unwrap();
    let game = after(game, "c1 c2 c3 c4   h4 h1 h2 h3   d4 d1 d2 d3");
    assert_eq!((game.winners(), game.outcome().unwrap().places), (vec![1, 2, 3], vec![1, 1, 1, 4]));
}

#[test]
fn ranks_sets_the_deck_and_all_of_it_is_dealt() {
    for (ranks, seats) in [4, 8, 12].into_iter().flat_map(|ranks| [(ranks, 3), (ranks, 4)]) {
        let options = options(json!({"kind": "tricks", "ranks": ranks})).unwrap();
        let game = Game::begin(&script::deal(&options, seats, 1, &mut seeded(0))).unwrap();
        assert_eq!(game.seen_by(1)["hand_sizes"], json!(vec![3 * ranks / seats; seats.into()]));
        let held: Vec<Value> =
            (1..=seats).flat_map(|seat| game.seen_by(seat)["hand"].as_array().unwrap().clone()).collect();
        let mut deck = (1..=ranks).flat_map(|rank| ['c', 'h', 'd'].map(|suit| format!("{suit}{rank}")));
        assert!(deck.all(|name| held.contains(&card(&name))));
    }
}

#[test]
fn a_ten_beats_a_nine() {
    let deck: String = (1..=12).map(|rank| format!("c{rank} ")).collect();
    let deck = format!("{} {} {}", deck, deck.replace('c', "h"), deck.replace('c', "d"));
    let deck = deck.replace("c10", "x").replace("h10", "c10").replace('x', "h10");
    let game = after(deal(3, &deck).unwrap(), "c9 c10 d12");
    assert_eq!(game.seen_by(1)["penalties"], json!([0, 2, 0]));
}

#[test]
fn a_spectator_sees_no_hand() {
    let view = json!(three_hands().view(Viewer::SPECTATOR));
    assert_eq!(json!([view["hand"], view["playable"], view["hand_sizes"]]), json!([[], [], [4, 4, 4]]));
}

#[test]
fn every_card_is_as_likely_in_every_hand() {
    let (options, rng) = (options(json!({"kind": "tricks"})).unwrap(), &mut seeded(0));
    let mut counts = std::collections::BTreeMap::<_, u32>::new();
    for _ in 0..1200 {
        let deal = json!(script::deal(&options, 4, 1, rng));
        for (place, card) in deal["tricks"]["deck"].as_array().unwrap().iter().enumerate() {
            *counts.entry((place / 3, card.to_string())).or_default() += 1;
        }
    }
    assert!(counts.len() == 48 && counts.values().all(|count| (225..375).contains(count)), "{counts:?}");
}

#[test]
fn the_stored_options_are_fixed() {
    assert_eq!(json!(options(json!({"kind": "tricks"})).unwrap()), json!({"tricks": {"ranks": 4}}));
    let older: crate::Options = serde_json::from_value(json!({"tricks": {}})).unwrap();
    assert_eq!(json!(older), json!({"tricks": {"ranks": 4}}));
    assert_eq!(
        json!(options(json!({"kind": "tricks", "ranks": 8})).unwrap()),
        json!({"tricks": {"ranks": 8}})
    );
}

#[test]
fn damaged_data_is_rejected() {
    for end in ["", "d3", "d5", "d4 d4", "d13", "d4 c5 h5 d5"] {
        assert_eq!(deal(3, &format!("c1 c2 c3 c4 h1 h2 h3 h4 d1 d2 d3 {end}")), None);
    }
    for stored in [json!({"play": "c4"}), json!({"play": "c"}), json!({"play": "ä1"}), json!({"take": 1})] {
        assert!(three_hands().rejects_stored(stored));
    }
}

#[test]
fn obeys_what_all_games_obey() {
    properties::check::<Tricks>();
}

impl Probe for Tricks {
    fn actions() -> Vec<Action> {
        let suit = |suit| (0..=13).map(move |rank| Action::Play { card: view::Card { suit, rank } });
        [Suit::Clubs, Suit::Hearts, Suit::Diamonds].into_iter().flat_map(suit).collect()
    }

    fn change_secrets(&mut self, viewer: Viewer, rng: &mut StdRng) {
        let hidden =
            self.hands.iter_mut().enumerate().filter(|&(index, _)| Some(Seat::at(index)) != viewer.seat);
        let hidden: Vec<_> = hidden.map(|(_, hand)| hand).collect();
        let mut cards: Vec<Card> = hidden.iter().flat_map(|hand| **hand).collect();
        cards.shuffle(rng);
        for hand in hidden {
            *hand = cards.drain(..usize::from(hand.len())).collect();
        }
    }
}
