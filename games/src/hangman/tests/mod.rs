//! The rules of hangman, with a setter or a single player and in `ascii` spelling.

mod natural;
mod picking;

use std::time::Duration;

use crate::words::Spelling;
use parlor_protocol::{Object, Seat};
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use serde_json::{Value, json};

use super::view::Action;
use super::{Hangman, scene};
use crate::tests::properties::{self, Probe};
use crate::tests::script::{begin, options};
use crate::words::natural::key;
use crate::words::{Playable, WordLists};
use crate::{Game, Material, Options, Viewer};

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

fn set_with_clue(word: &str, clue: &str) -> Value {
    json!({"kind": "set_word", "word": word, "clue": clue})
}

pub(super) fn own(words: &[&str]) -> Material {
    Material::new(WordLists::own(words.iter().map(|word| Playable::new(word, None).unwrap())))
}

pub(super) fn letter(letter: &str) -> Value {
    json!({"kind": "letter", "letter": letter})
}

pub(super) fn word(word: &str) -> Value {
    json!({"kind": "word", "word": word})
}

#[test]
fn a_solved_word_scores_by_attempts_misses_and_time() {
    let (mut game, keys) = (table(2, 1), Vec::from_iter('a'..='z'));
    assert_eq!(game.play_at(set("Größe"), Duration::from_millis(100_500)), set("Größe"));
    assert_eq!(game.seen_by(2)["pattern"], "_______");
    assert_eq!(game.play(letter("E")), letter("e"));
    game.play(letter("x"));
    assert_eq!(game.play(word("grosse")), word("grosse"));
    assert_eq!(
        game.seen_by(1),
        json!({"kind": "hangman", "language": "de", "setter": 1, "pattern": "___e__e", "letters": "ex",
            "wrong_words": ["grosse"], "last": {"seat": 2, "guess": "grosse"}, "attempts": 3, "misses": 3,
            "max_misses": 8, "word": null, "seconds": null, "points": null,
            "spelling": "ascii", "keys": keys, "clue": null, "written": null})
    );
    game.play_at(word("GRÖSSE"), Duration::from_millis(131_499));
    assert_eq!(
        game.seen_by(2),
        json!({"kind": "hangman", "language": "de", "setter": 1, "pattern": "groesse", "letters": "ex",
            "wrong_words": ["grosse"], "last": {"seat": 2, "guess": "groesse"}, "attempts": 4, "misses": 3,
            "max_misses": 8, "word": "groesse", "seconds": 30, "points": 710,
            "spelling": "ascii", "keys": keys, "clue": null, "written": "Größe"})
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
    assert_eq!(game.outcome().unwrap().places, [1, 1, 4, 1]);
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
    assert_eq!(game.outcome().unwrap().places, [2, 1, 2]);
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
        let mut game = table(2, 1);
        game.play(set(typed));
        game.play(word(spelled));
        assert_eq!(game.seen_by(2)["word"], spelled);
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
    let refusal = game.refuses(set("zebra7"));
    let made = parlor_protocol::Action::of(&game.play(set("zebra")));
    let entry = Playable::new("zebra", None).unwrap();
    assert!(!format!("{refusal} {made:?} {game:?} {entry:?}").contains("zebra"));
    assert_eq!(game.describe(&made, Viewer::at(Seat(2))), None);
}

#[test]
fn a_clue_is_on_show_from_the_start_and_the_written_word_only_at_the_end() {
    let mut game = table(2, 1);
    assert_eq!(game.seen_by(2)["keys"], json!([]));
    let stored = game.play(set_with_clue("Füße", " two  of\nthem "));
    assert_eq!(stored, set_with_clue("Füße", "two of them"));
    let shown = |game: &Game| json!(["clue", "word", "written"].map(|field| game.seen_by(1)[field].clone()));
    assert_eq!(shown(&game), json!(["two of them", null, null]));
    game.stop(None, Duration::ZERO);
    assert_eq!(shown(&game), json!(["two of them", "fuesse", "Füße"]));
}

#[test]
fn a_clue_is_up_to_120_characters_of_plain_text() {
    table(2, 1).play(set_with_clue("cat", &"é".repeat(120)));
    assert_eq!(table(2, 1).play(set_with_clue("cat", "  ")), set("cat"));
    let details = |clue: &str| table(2, 1).refuses(set_with_clue("cat", clue))["details"].clone();
    assert_eq!(details(&"é".repeat(121)), json!({"field": "clue", "cause": "too_long", "max": 120}));
    for clue in ["\u{1b}[2J", "a\u{202e}b"] {
        assert_eq!(details(clue), json!({"field": "clue", "cause": "symbol"}));
    }
}

#[test]
fn where_chat_is_off_a_spectator_sees_that_a_wrong_word_was_tried_and_not_its_text() {
    let mut game = solo("cat");
    let wrong = serde_json::from_value(game.play(word("rude"))).unwrap();
    let view = json!(game.view(Viewer { seat: None, sees_typing: false }));
    assert_eq!(json!([view["wrong_words"], view["last"]["guess"]]), json!([["***"], "***"]));
    assert_eq!(json!(game.describe(&wrong, Viewer { seat: None, sees_typing: false })), word("***"));
    assert_eq!(json!(game.describe(&wrong, Viewer::SPECTATOR)), word("rude"));
    let right = serde_json::from_value(game.play(word("cat"))).unwrap();
    assert_eq!(json!(game.describe(&right, Viewer { seat: None, sees_typing: false })), word("cat"));
}

#[test]
fn a_client_can_tell_whether_a_guess_could_fit() {
    for (guess, fits) in
        [("Füße", true), ("fiesle", true), ("fuess", false), ("muesse", false), ("f e", false)]
    {
        assert_eq!(scene::could_fit(guess, "f_e__e", Spelling::Ascii), fits, "{guess}");
    }
}

#[test]
fn max_misses_is_from_4_to_12() {
    for (max_misses, allowed) in [(3, false), (4, true), (12, true), (13, false), (264, false)] {
        assert_eq!(options(json!({"kind": "hangman", "max_misses": max_misses})).is_ok(), allowed);
    }
}

#[test]
fn the_stored_form_is_fixed() {
    let options = options(json!({"kind": "hangman", "picker": "server", "spelling": "natural"})).unwrap();
    let mut hangman = json!({"max_misses": 8, "language": "en", "picker": "server", "spelling": "natural"});
    assert_eq!(json!(options), json!({"hangman": hangman}));
    let dealt = options.deal_item(&Object::of(&Playable::new("Cat", Some("purrs")).unwrap()), true);
    let more = json!({"word": "Cat", "clue": "purrs", "own_words": true, "ligatures": true});
    hangman.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    assert_eq!(json!(dealt), json!({"seats": 1, "opener": 1, "hangman": hangman}));
    let older = table(2, 1).older(&json!({"set_word_with_clue": ["Cat", "purrs"]}));
    assert_eq!(json!(older), set_with_clue("Cat", "purrs"));
}

#[test]
fn damaged_data_is_rejected() {
    assert!(
        serde_json::from_value::<Options>(json!({"hangman": {"max_misses": 0, "language": "en"}})).is_err()
    );
    for (seats, max_misses, word) in
        [(1, 8, None), (1, 8, Some("niño")), (1, 255, Some("cat")), (1, 8, Some("c_t"))]
    {
        let hangman = json!({"max_misses": max_misses, "language": "en", "word": word});
        assert_eq!(begin(json!({"seats": seats, "opener": 1, "hangman": hangman})), None);
    }
    for stored in [json!({"letter": "ä"}), json!({"letter": ""}), json!({"word": "a"}), set("dog")] {
        assert!(solo("cat").rejects_stored(stored));
    }
    assert!(table(2, 1).rejects_stored(json!({"letter": "e"})));
}

#[test]
fn obeys_what_all_games_obey() {
    properties::check::<Hangman>();
}

impl Probe for Hangman {
    fn actions() -> Vec<Action> {
        let letters =
            "abcdefghijklmnopqrstuvwxyzαβγδεζηθικλμνξοπρστυφχψωабвгґдђеєжзиійјклљмнњопрстћуфхцчџшщъыьэюя7_";
        letters.chars().map(|letter| Action::Letter { letter: letter.into() }).collect()
    }

    fn free_text_actions() -> Vec<Action> {
        let words = ["at", "banana", "Füße", "el niño", "собака", "ήλιος", "", "a"].map(String::from);
        let uses = |word: String| {
            let with_clue = Action::SetWord { word: word.clone(), clue: Some("a clue".into()) };
            [Action::SetWord { word: word.clone(), clue: None }, with_clue, Action::Word { word }]
        };
        words.into_iter().flat_map(uses).collect()
    }

    /// Not even the setter is sent the word, and nobody the one that was drawn for a bot to set.
    fn change_secrets(&mut self, _: Viewer, rng: &mut StdRng) {
        let game = self;
        game.deal.entry = Playable::new("other", Some("another clue")).ok();
        let Some(secret) = &game.secret else { return };
        let untried = secret.script.keys().chars().filter(|&key| !game.letters.contains(key));
        let redraw = |letter| match key(letter) {
            Some(key) if !game.letters.contains(key) => untried.clone().choose(rng).unwrap(),
            _ => letter,
        };
        let word: String = secret.played.chars().map(redraw).collect();
        // The word cannot be one that was found to be wrong.
        let other = game.secret_from(&word, secret.entry.clue()).unwrap();
        if !game.wrong_words.iter().any(|wrong| other.is(wrong)) {
            game.secret = Some(other);
        }
    }
}
