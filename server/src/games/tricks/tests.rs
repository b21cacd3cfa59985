//! The rules of tricks, and its bots.

use parlor_protocol::tricks::{self, Suit};
use parlor_protocol::{Action, Kind, Level, Seat, View};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use serde_json::{Value, json};

use super::Tricks;
use super::cards::Card;
use crate::games::properties::{self, Probe};
use crate::games::script::{begin, options, seeded};
use crate::games::{AnyState, Game, Words, bot_action};

fn deal(seats: u8, deck: &str) -> Option<Game> {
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

fn play(name: &str) -> Value {
    json!({"kind": "play", "card": card(name)})
}

fn after(mut game: Game, cards: &str) -> Game {
    for name in cards.split_whitespace() {
        assert_eq!(game.play(play(name)), json!({"play": name}));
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
    let game = deal(4, "c1 h1 d1   c2 h2 d2   c3 h3 d3   c4 h4 d4").unwrap();
    assert_eq!(after(game, "c1 c2 c3 c4   h4 h1 h2 h3   d4 d1 d2 d3").winners(), [1, 2, 3]);
}

#[test]
fn a_spectator_sees_no_hand() {
    let view = json!(three_hands().view(None));
    assert_eq!(json!([view["hand"], view["playable"], view["hand_sizes"]]), json!([[], [], [4, 4, 4]]));
}

#[test]
fn every_card_is_as_likely_in_every_hand() {
    let (options, rng) = (options(json!({"kind": "tricks"})).unwrap(), &mut seeded(0));
    let mut counts = std::collections::BTreeMap::<_, u32>::new();
    for _ in 0..1200 {
        let deal = json!(options.deal(4, Seat(1), &Words::built_in(), rng));
        for (place, card) in deal["tricks"]["deck"].as_array().unwrap().iter().enumerate() {
            *counts.entry((place / 3, card.to_string())).or_default() += 1;
        }
    }
    assert!(counts.len() == 48 && counts.values().all(|count| (225..375).contains(count)), "{counts:?}");
}

#[test]
fn the_stored_options_are_fixed() {
    assert_eq!(json!(options(json!({"kind": "tricks"})).unwrap()), json!({"tricks": {}}));
}

#[test]
fn damaged_data_is_rejected() {
    for end in ["", "d3", "d5", "d4 d4"] {
        assert_eq!(deal(3, &format!("c1 c2 c3 c4 h1 h2 h3 h4 d1 d2 d3 {end}")), None);
    }
    for stored in [json!({"play": "c4"}), json!({"play": "c"}), json!({"play": "ä1"}), json!({"take": 1})] {
        assert!(three_hands().rejects_stored(stored));
    }
}

fn bot_plays(level: Level, game: &Game, rng: &mut StdRng) -> Value {
    json!(bot_action(level, game.to_move().unwrap(), &game.view(game.to_move()), &Words::built_in(), rng))
}

#[test]
fn the_hard_bot_ducks_under_a_club() {
    let game = after(deal(3, "c2 h1 h2 h3   c3 d1 d2 d3   c1 c4 h4 d4").unwrap(), "c2 c3");
    assert_eq!(bot_plays(Level::Hard, &game, &mut seeded(0)), play("c1"));
}

#[test]
fn the_hard_bot_leads_a_card_that_can_be_beaten() {
    // Seat 1 is left with h2 and d2. One of them is the last of its suit, and would take the trick.
    for (deck, plays, lead) in [
        ("h4 d4 h2 d2   c1 d1 c3 c4   h1 d3 h3 c2", "h4 c1 h1   d4 d1 d3", "h2"),
        ("h4 d4 h2 d2   c1 h1 c3 c4   d1 h3 d3 c2", "d4 c1 d1   h4 h1 h3", "d2"),
    ] {
        assert_eq!(bot_plays(Level::Hard, &after(deal(3, deck).unwrap(), plays), &mut seeded(0)), play(lead));
    }
}

#[test]
fn the_hard_bot_takes_far_fewer_clubs_than_chance_gives() {
    let (options, rng) = (options(json!({"kind": "tricks"})).unwrap(), &mut seeded(0));
    let mut clubs = 0;
    for opener in (1..=3).cycle().take(120) {
        let mut game = Game::begin(&options.deal(3, Seat(opener), &Words::built_in(), rng)).unwrap();
        while let Some(seat) = game.to_move() {
            game.play(bot_plays(if seat == Seat(1) { Level::Hard } else { Level::Easy }, &game, rng));
        }
        clubs += game.seen_by(1)["penalties"][0].as_u64().unwrap();
    }
    assert!(clubs < 130, "{clubs}, where chance gives 160");
}

#[test]
fn obeys_what_all_games_obey() {
    properties::check::<Tricks>();
}

impl Probe for Tricks {
    const KIND: Kind = Kind::Tricks;
    const HAS_SECRETS: bool = true;

    fn actions() -> Vec<Action> {
        let suit = |suit| (0..=5).map(move |rank| Action::Play { card: tricks::Card { suit, rank } });
        [Suit::Clubs, Suit::Hearts, Suit::Diamonds].into_iter().flat_map(suit).collect()
    }

    fn offers(view: &View, action: &Action) -> bool {
        matches!((view, action), (View::Tricks(view), Action::Play { card }) if view.playable.contains(card))
    }

    fn change_secrets(game: &mut Game, viewer: Option<Seat>, rng: &mut StdRng) {
        let AnyState::Tricks(Tricks { hands, .. }) = &mut game.state else { return };
        let hidden = hands.iter_mut().enumerate().filter(|&(index, _)| Some(Seat::at(index)) != viewer);
        let hidden: Vec<_> = hidden.map(|(_, hand)| hand).collect();
        let mut cards: Vec<Card> = hidden.iter().flat_map(|hand| **hand).collect();
        cards.shuffle(rng);
        for hand in hidden {
            *hand = cards.drain(..usize::from(hand.len())).collect();
        }
    }
}
