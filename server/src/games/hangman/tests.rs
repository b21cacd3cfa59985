//! The rules of hangman.

use std::time::Duration;

use parlor_protocol::{Action, Kind, Seat, View};
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use serde_json::{Value, json};

use super::Hangman;
use crate::games::properties::{self, Probe};
use crate::games::script::{begin, options, seeded};
use crate::games::words::spelling::Word;
use crate::games::{AnyState, Game, Options, Words};

fn table(seats: u8, opener: u8) -> Game {
    begin(json!({"seats": seats, "opener": opener, "hangman": {"max_misses": 8, "language": "de"}})).unwrap()
}

fn solo(word: &str) -> Game {
    begin(json!({"seats": 1, "opener": 1, "hangman": {"max_misses": 4, "language": "en", "word": word}}))
        .unwrap()
}

fn set(word: &str) -> Value {
    json!({"kind": "set_word", "word": word})
}

fn letter(letter: &str) -> Value {
    json!({"kind": "letter", "letter": letter})
}

fn word(word: &str) -> Value {
    json!({"kind": "word", "word": word})
}

#[test]
fn a_solved_word_scores_by_attempts_misses_and_time() {
    let mut game = table(2, 1);
    assert_eq!(game.play_at(set("Größe"), Duration::from_millis(100_500)), json!({"set_word": "groesse"}));
    assert_eq!(game.seen_by(2)["pattern"], "_______");
    assert_eq!(game.play(letter("E")), json!({"letter": "e"}));
    game.play(letter("x"));
    assert_eq!(game.play(word("grosse")), json!({"word": "grosse"}));
    assert_eq!(
        game.seen_by(1),
        json!({"kind": "hangman", "language": "de", "setter": 1, "pattern": "___e__e", "letters": "ex",
            "wrong_words": ["grosse"], "last": {"seat": 2, "guess": "grosse"}, "attempts": 3, "misses": 3,
            "max_misses": 8, "word": null, "seconds": null, "points": null})
    );
    game.play_at(word("GRÖSSE"), Duration::from_millis(131_499));
    assert_eq!(
        game.seen_by(2),
        json!({"kind": "hangman", "language": "de", "setter": 1, "pattern": "groesse", "letters": "ex",
            "wrong_words": ["grosse"], "last": {"seat": 2, "guess": "groesse"}, "attempts": 4, "misses": 3,
            "max_misses": 8, "word": "groesse", "seconds": 30, "points": 710})
    );
    assert_eq!((game.winners(), game.outcome().unwrap().points), (vec![2], vec![0, 710]));
}

#[test]
fn guessers_take_turns_after_the_setter_and_win_together() {
    let mut game = table(4, 3);
    for (seat, action) in
        [(3, set("abba")), (4, letter("a")), (1, letter("x")), (2, word("ab")), (4, letter("b"))]
    {
        assert_eq!(game.to_move(), Some(Seat(seat)));
        game.play(action);
    }
    assert_eq!(game.winners(), [1, 2, 4]);
    assert_eq!(game.outcome().unwrap().points, [770, 770, 0, 770]);
}

#[test]
fn the_setter_wins_when_the_misses_run_out_and_the_count_stops_there() {
    let mut game = table(3, 2);
    for action in [set("cat"), letter("a"), letter("z"), word("bat"), word("hat"), word("mat"), word("rat")] {
        game.play(action);
    }
    let view = game.seen_by(1);
    assert_eq!(
        json!([view["misses"], view["pattern"], view["word"], view["points"]]),
        json!([8, "_a_", "cat", 0])
    );
    assert_eq!((game.winners(), game.outcome().unwrap().points), (vec![2], vec![0, 0, 0]));
}

#[test]
fn nobody_wins_when_a_single_player_fails() {
    let mut game = solo("cat");
    assert_eq!(game.seen_by(1)["setter"], Value::Null);
    game.play(word("dog"));
    game.play(word("cow"));
    assert!(game.winners().is_empty());
}

#[test]
fn a_solved_word_is_worth_ten_points_however_long_it_took() {
    for at in [Duration::from_secs(500), Duration::MAX] {
        let mut game = solo("cat");
        game.play_at(word("cat"), at);
        assert_eq!(game.outcome().unwrap().points, [10]);
    }
}

#[test]
fn umlauts_are_written_out_however_they_were_typed() {
    for (typed, spelled) in [(" Bär\n", "baer"), ("Ba\u{308}r", "baer"), ("STRAẞE", "strasse"), ("Öl", "oel")]
    {
        assert_eq!(table(2, 1).play(set(typed)), json!({"set_word": spelled}));
    }
    table(2, 1).play(set(&"ü".repeat(40)));
}

#[test]
fn a_bad_word_or_letter_is_refused_with_its_cause() {
    let causes = [("  ", "empty"), ("7", "digit"), ("-", "hyphen"), ("é", "accent"), ("ø", "accent")];
    for (typed, cause) in causes.into_iter().chain([("e\u{301}", "accent"), ("_", "symbol"), ("ж", "symbol")])
    {
        for (refusal, code) in [
            (table(2, 1).refuses(set(typed)), "bad_word"),
            (solo("cat").refuses(word(typed)), "bad_word"),
            (solo("cat").refuses(letter(typed)), "bad_letter"),
        ] {
            assert_eq!((&refusal["code"], &refusal["details"]), (&json!(code), &json!({"cause": cause})));
        }
    }
    let details = |typed: &str| table(2, 1).refuses(set(typed))["details"].clone();
    assert_eq!(details("ice cream"), json!({"cause": "space"}));
    assert_eq!(details("a"), json!({"cause": "too_short", "min": 2}));
    assert_eq!(details(&format!("a{}", "ü".repeat(40))), json!({"cause": "too_long", "max": 80}));
    assert_eq!(solo("cat").refuses(letter("ae"))["details"], json!({"cause": "too_long", "max": 1}));
}

#[test]
fn a_lone_umlaut_is_neither_a_letter_nor_a_word() {
    let refusal = json!({"code": "letter_spelled_out", "message": "ä is written ae: guess a and e.",
        "details": {"letter": "ä", "spelling": "ae"}});
    for action in [letter("ä"), letter(" A\u{308}"), word("Ä")] {
        assert_eq!(solo("cat").refuses(action), refusal);
    }
    assert_eq!(solo("cat").refuses(letter("ẞ"))["message"], "ß is written ss: guess s.");
}

#[test]
fn nothing_is_guessed_twice() {
    let mut game = solo("cat");
    game.play(letter("a"));
    game.play(word("Bär"));
    for (action, guess) in [(letter("A"), "a"), (word("BAER"), "baer")] {
        let refusal = game.refuses(action);
        assert_eq!(
            json!([refusal["code"], refusal["details"]]),
            json!(["already_guessed", {"guess": guess}])
        );
    }
}

#[test]
fn an_action_out_of_phase_is_wrong_before_it_is_misspelled() {
    assert_eq!(table(2, 1).refuses(letter("7"))["code"], "wrong_action");
    assert_eq!(solo("cat").refuses(set("7"))["code"], "wrong_action");
}

#[test]
fn neither_refusals_nor_debug_output_show_the_word() {
    let mut game = table(2, 1);
    let refusal = game.refuses(set("secret7"));
    let made = game.check(&Action::SetWord { word: "secret".into() }).unwrap();
    game.apply(&made, Duration::ZERO).unwrap();
    let words = Words::read(b"secret").unwrap().0;
    let deal = options(json!({"kind": "hangman"})).unwrap().deal(1, Seat(1), &words, &mut seeded(0));
    assert!(!format!("{refusal} {made:?} {game:?} {words:?} {deal:?}").contains("secret"));
}

#[test]
fn max_misses_is_from_4_to_12() {
    for (max_misses, allowed) in [(3, false), (4, true), (12, true), (13, false), (264, false)] {
        assert_eq!(options(json!({"kind": "hangman", "max_misses": max_misses})).is_ok(), allowed);
    }
}

#[test]
fn the_stored_form_is_fixed() {
    let options = options(json!({"kind": "hangman"})).unwrap();
    assert_eq!(json!(options), json!({"hangman": {"max_misses": 8, "language": "en"}}));
    assert_eq!(json!(options.setup()), json!({"kind": "hangman", "max_misses": 8, "language": "en"}));
    let deal = |seats| json!(options.deal(seats, Seat(1), &Words::read(b"Cat").unwrap().0, &mut seeded(0)));
    assert_eq!(deal(2), json!({"seats": 2, "opener": 1, "hangman": {"max_misses": 8, "language": "en"}}));
    assert_eq!(deal(1)["hangman"], json!({"max_misses": 8, "language": "en", "word": "cat"}));
}

#[test]
fn damaged_data_is_rejected() {
    assert!(
        serde_json::from_value::<Options>(json!({"hangman": {"max_misses": 0, "language": "en"}})).is_err()
    );
    for (seats, max_misses, word) in
        [(1, 8, None), (2, 8, Some("cat")), (1, 255, Some("cat")), (1, 8, Some("c_t"))]
    {
        let hangman = json!({"max_misses": max_misses, "language": "en", "word": word});
        assert_eq!(begin(json!({"seats": seats, "opener": 1, "hangman": hangman})), None);
    }
    for stored in
        [json!({"letter": "ä"}), json!({"letter": ""}), json!({"word": "a"}), json!({"set_word": "dog"})]
    {
        assert!(solo("cat").rejects_stored(stored));
    }
    assert!(table(2, 1).rejects_stored(json!({"letter": "e"})));
}

#[test]
fn obeys_what_all_games_obey() {
    properties::check::<Hangman>();
}

const WORDS: [&str; 4] = ["at", "tea", "banana", "abcdefghijklmnopqrstuvwxyz"];

impl Probe for Hangman {
    const KIND: Kind = Kind::Hangman;
    const HAS_SECRETS: bool = true;

    fn actions() -> Vec<Action> {
        let words = WORDS.into_iter().chain(["", "a", "r2d2"]);
        let words = words
            .flat_map(|word| [Action::SetWord { word: word.into() }, Action::Word { word: word.into() }]);
        let letters = ('a'..='z').chain(['ä', '7']).map(|letter| Action::Letter { letter: letter.into() });
        words.chain(letters).collect()
    }

    fn offers(view: &View, action: &Action) -> bool {
        let View::Hangman(view) = view else { return false };
        match (action, view.pattern.is_some()) {
            (Action::SetWord { word }, false) => WORDS.contains(&word.as_str()),
            (Action::Word { word }, true) => {
                WORDS.contains(&word.as_str()) && !view.wrong_words.contains(word)
            }
            (Action::Letter { letter }, true) => {
                letter.chars().all(|letter| letter.is_ascii_lowercase() && !view.letters.contains(letter))
            }
            _ => false,
        }
    }

    /// Not even the setter is sent the word.
    fn change_secrets(game: &mut Game, _: Option<Seat>, rng: &mut StdRng) {
        let AnyState::Hangman(Hangman { word: Some(word), letters, .. }) = &mut game.state else { return };
        let untried = ('a'..='z').filter(|&letter| !letters.contains(letter));
        let redraw =
            |letter| if letters.contains(letter) { letter } else { untried.clone().choose(rng).unwrap() };
        *word = Word::spell(&word.as_str().chars().map(redraw).collect::<String>()).unwrap();
    }
}
