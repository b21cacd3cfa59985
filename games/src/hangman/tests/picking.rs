//! Words that the server picks: for whom, from which list, and in which spelling.

use std::collections::BTreeSet;

use parlor_protocol::{Level, Seat, Setup};
use serde_json::{Value, json};

use super::{letter, own, set, word};
use crate::tests::script::{options, seeded};
use crate::words::{Playable, WordLists};
use crate::{Context, Dealer, Game, Material, Options, TurnOrder};

fn round(mut setup: Value, seats: u8, material: &Material, memory: &mut Value) -> Game {
    setup["kind"] = "hangman".into();
    let order = TurnOrder::new(seats, Seat(seats));
    Game::begin(
        &options(setup).unwrap().deal(order, &mut Dealer { material, memory, rng: &mut seeded(0) }).unwrap(),
    )
    .unwrap()
}

fn written(mut game: Game) -> String {
    game.stop(None, Default::default());
    game.seen_by(1)["written"].as_str().unwrap().into()
}

#[test]
fn when_the_server_picks_all_seats_guess_and_win_together() {
    let words = Material::new(WordLists::own([Playable::new("Bär", Some("bear")).unwrap()]));
    let mut game = round(json!({"picker": "server"}), 3, &words, &mut Value::Null);
    let view = game.seen_by(1);
    assert_eq!(json!([view["setter"], view["pattern"], view["clue"]]), json!([null, "____", "bear"]));
    for (seat, action) in [(3, letter("a")), (1, letter("x")), (2, letter("r")), (3, word("bär"))] {
        assert_eq!(game.to_move(), Some(Seat(seat)));
        game.play(action);
    }
    let outcome = game.outcome().unwrap();
    assert_eq!((game.winners(), outcome.places, outcome.points), (vec![1, 2, 3], vec![1; 3], vec![870; 3]));
    let attempt =
        json!({"entry": {"word": "Bär", "clue": "bear"}, "solved": true, "misses": 1, "seconds": 0});
    assert_eq!(json!(outcome.attempt), attempt);
}

#[test]
fn when_all_fail_nobody_wins() {
    let mut game = round(json!({"picker": "server", "max_misses": 4}), 2, &own(&["cat"]), &mut Value::Null);
    game.play(word("dog"));
    game.play(word("cow"));
    assert_eq!((game.winners(), game.outcome().unwrap().places), (vec![], vec![1, 1]));
}

#[test]
fn spelling_is_natural_in_a_race_and_where_the_server_picks_from_its_own_list() {
    let own = Context { seats: 2, has_material: true, race: false };
    let (plain, server) = (json!({"kind": "hangman"}), json!({"kind": "hangman", "picker": "server"}));
    for (setup, context, spelling) in [
        (&server, own, "natural"),
        (&plain, Context { seats: 1, ..own }, "natural"),
        (&plain, Context { race: true, has_material: false, ..own }, "natural"),
        (&plain, own, "ascii"),
        (&server, Context { has_material: false, ..own }, "ascii"),
        (&json!({"kind": "hangman", "spelling": "ascii"}), Context { race: true, ..own }, "ascii"),
    ] {
        let options = Options::check(&Setup::of(setup), context).unwrap();
        assert_eq!(json!(options.setup(context))["spelling"], spelling, "{setup} in {context:?}");
    }
}

#[test]
fn a_room_on_an_own_list_names_no_language() {
    let options = options(json!({"kind": "hangman", "language": "de"})).unwrap();
    for (has_material, language) in [(true, None), (false, Some("de"))] {
        let setup = options.setup(Context { has_material, ..Context::default() });
        assert_eq!(json!(setup)["language"], json!(language));
    }
}

#[test]
fn a_room_draws_only_words_that_its_spelling_can_write() {
    let drawn = |spelling: &str, words: &[&str]| {
        let (words, cursor) = (own(words), &mut Value::Null);
        (0..6)
            .map(|_| written(round(json!({"spelling": spelling}), 1, &words, cursor)))
            .collect::<BTreeSet<_>>()
    };
    let mixed = ["Füße", "fuesse", "FÜßE", "el niño"];
    assert_eq!(drawn("natural", &mixed), ["Füße", "el niño", "fuesse"].map(String::from).into());
    assert_eq!(drawn("ascii", &mixed), ["Füße".into()].into());
    assert_eq!(drawn("ascii", &["кошка"]).len(), 6, "from the built-in list");
}

#[test]
fn a_bot_sets_each_word_once_even_if_people_set_others_in_between() {
    let (words, cursor) = (own(&["ant", "bee", "cat", "dog", "eel"]), &mut Value::Null);
    let mut set_by_bot = BTreeSet::new();
    for number in 0..10 {
        let mut game = round(json!({}), 2, &words, cursor);
        let by_bot = json!(game.bot(Seat(2), Level::Easy, &words).action(&mut seeded(0)));
        game.play(if number % 2 == 0 { by_bot } else { set("fox") });
        game.remember(cursor);
        assert!(number % 2 == 1 || set_by_bot.insert(written(game)));
    }
}

#[test]
fn a_race_gets_different_words_and_a_round_for_each_that_its_spelling_can_write() {
    let natural = options(json!({"kind": "hangman", "spelling": "natural"})).unwrap();
    let dealer =
        &mut Dealer {
            material: &own(&["el niño", "école"]), memory: &mut Value::Null, rng: &mut seeded(0)
        };
    let items = natural.race(Some(5), dealer).unwrap();
    assert!(items.len() == 2 && items[0] != items[1]);
    assert_eq!(
        written(Game::begin(&natural.deal_item(&items[0], true).unwrap()).unwrap()),
        json!(items[0])["word"]
    );
    assert!(options(json!({"kind": "hangman"})).unwrap().deal_item(&items[0], true).is_none());
}
