//! Hangman in `natural` spelling.

use crate::words::Spelling;
use parlor_protocol::Seat;
use serde_json::json;

use super::{letter, set, word};
use crate::Game;
use crate::hangman::scene;
use crate::tests::script::{begin, options};
use crate::words::Playable;

fn table() -> Game {
    let hangman = json!({"max_misses": 8, "language": "en", "spelling": "natural"});
    begin(json!({"seats": 2, "opener": 1, "hangman": hangman})).unwrap()
}

fn after(secret: &str, letters: &str) -> Game {
    let mut game = table();
    game.play(set(secret));
    for typed in letters.chars() {
        game.play(letter(&typed.to_string()));
    }
    game
}

#[test]
fn a_guess_uncovers_its_letter_in_either_case_and_with_any_accent() {
    for (secret, letters, pattern) in [
        ("Füße", "fs", "F_ß_"),
        ("l'Élève", "e", "_'É_è_e"),
        ("l’e\u{301}cole", "È", "_’é___e"),
        ("el niño", "N", "__ n_ñ_"),
        ("Søn œuf", "o", "_ø_ œ__"),
        ("æble Łódź", "al", "æ_l_ Ł___"),
        ("ıslak İz", "i", "ı____ İ_"),
        ("đak eða þú", "dt", "đ__ _ð_ þ_"),
        ("STRAẞE", "ß", "S___ẞ_"),
        ("Σοφός", "ς", "Σ___ς"),
        ("Σοφός", "Ο", "_ο_ό_"),
        ("синий", "и", "_и_и_"),
        ("синий", "Й", "____й"),
        ("Ёлке", "е", "Ё__е"),
    ] {
        let view = after(secret, letters).seen_by(2);
        assert_eq!(json!([view["pattern"], view["misses"]]), json!([pattern, 0]));
    }
}

#[test]
fn e_uncovers_a_ligature_as_its_first_letter_does() {
    let natural = options(json!({"kind": "hangman", "spelling": "natural"})).unwrap();
    for (secret, letters, pattern, solved) in [
        ("sœur", "e", "_œ__", false),
        ("sœur", "oe", "_œ__", false),
        ("sœur", "eo", "_œ__", false),
        ("Æsop", "é", "Æ___", false),
        ("Œuf", "ufe", "Œuf", true),
    ] {
        let deal = natural
            .deal_item(&parlor_protocol::Object::of(&Playable::new(secret, None).unwrap()), true)
            .unwrap();
        let mut game = begin(json!(deal)).unwrap();
        letters.chars().for_each(|typed| _ = game.play(letter(&typed.to_string())));
        let view = game.seen_by(1);
        assert_eq!(
            json!([view["pattern"], view["misses"], game.to_move().is_none()]),
            json!([pattern, 0, solved])
        );
        assert!(scene::is_in_word('e', &serde_json::from_value(view).unwrap()));
    }
}

#[test]
fn a_stored_round_in_which_e_missed_a_ligature_stays_so() {
    let view = after("sœur", "eo").seen_by(2);
    assert_eq!(json!([view["pattern"], view["misses"]]), json!(["_œ__", 1]));
    assert!(!scene::is_in_word('e', &serde_json::from_value(view).unwrap()));
}

#[test]
fn spaces_digits_and_marks_are_on_show_from_the_start() {
    let game = after("  ¿¡a-b   (c/d)\t4'x’.,!? ", "");
    assert_eq!(game.seen_by(2)["pattern"], "¿¡_-_ (_/_) 4'_’.,!?");
    let view = after("T-Shirt 2", "tshir").seen_by(2);
    assert_eq!(
        json!([view["word"], view["written"], view["points"]]),
        json!(["T-Shirt 2", "T-Shirt 2", 900])
    );
}

#[test]
fn a_letter_is_tried_once_whatever_its_accent() {
    let game = after("école", "É");
    assert_eq!(game.seen_by(2)["letters"], "e");
    for typed in ["e", "è", "E\u{302}"] {
        let refusal = game.refuses(letter(typed));
        assert_eq!(json!([refusal["code"], refusal["details"]]), json!(["already_guessed", {"guess": "e"}]));
    }
}

#[test]
fn a_word_has_2_to_80_characters_and_at_least_two_letters_of_one_script() {
    table().play(set(&"ü".repeat(80)));
    for (typed, cause) in [
        (" ", "empty"),
        ("é", "too_short"),
        ("a 1", "too_short"),
        ("1984", "too_short"),
        (&format!("{}!", "ü".repeat(80)), "too_long"),
        ("сat", "mixed_scripts"),
        ("αб", "mixed_scripts"),
        ("日本", "unknown_letter"),
        ("ŋa", "unknown_letter"),
        ("ax\u{301}", "accent"),
        ("a_b", "symbol"),
        ("<ab>", "symbol"),
        ("ab\u{1b}", "symbol"),
    ] {
        let refusal = table().refuses(set(typed));
        assert_eq!(
            json!([refusal["code"], refusal["details"]["cause"]]),
            json!(["bad_word", cause]),
            "{typed}"
        );
        assert_eq!(
            json!(crate::hangman::secret::Secret::new(typed, None, Spelling::Natural).unwrap_err()),
            refusal
        );
    }
}

#[test]
fn a_guess_that_is_no_letter_of_the_script_costs_nothing() {
    let game = after("собака", "");
    for (action, code, cause) in [
        (letter("o"), "bad_letter", "other_script"),
        (word("sobaka"), "bad_word", "other_script"),
        (letter("7"), "bad_letter", "digit"),
        (letter("со"), "bad_letter", "too_long"),
        (letter("\u{301}"), "bad_letter", "empty"),
        (word("______"), "bad_word", "symbol"),
    ] {
        let refusal = game.refuses(action);
        assert_eq!(json!([refusal["code"], refusal["details"]["cause"]]), json!([code, cause]));
    }
}

#[test]
fn a_whole_word_matches_by_its_keys_or_spelled_out() {
    for (secret, right, wrong) in [
        ("Füße", &["füße", "FUESSE", "fuse", "Füsse", "fueße"][..], &["fuuse", "fusze", "Füßen", "Füß"][..]),
        ("l'élève", &["leleve", "L’ELEVE", "l eleve!"], &["eleve"]),
        ("cœur", &["coeur", "cour"], &["ceur"]),
        ("Æble Bär Öl", &["aeble baer oel", "ablebarol"], &["eble bar ol"]),
        ("Masse", &["Maße"], &["Mase"]),
        ("bar", &["bär"], &["baer"]),
        ("ήλιος", &["ΗΛΙΟΣ", "ηλιοσ"], &["ηλιο"]),
        ("мой", &["МОЙ"], &["мои"]),
    ] {
        let guesses = right.iter().map(|guess| (guess, 0)).chain(wrong.iter().map(|guess| (guess, 2)));
        for (guess, misses) in guesses {
            let mut game = after(secret, "");
            game.play(word(guess));
            let view = game.seen_by(2);
            assert_eq!(view["misses"], misses, "{guess} for {secret}");
            assert_eq!(view["pattern"] == secret && view["last"]["guess"] == secret, misses == 0);
        }
    }
}

#[test]
fn a_wrong_word_is_tried_once_however_it_is_spelled() {
    let mut game = after("Hand", "");
    game.play(word("Füße"));
    assert_eq!(game.refuses(word("fuesse"))["code"], "already_guessed");
    assert_eq!(game.seen_by(2)["wrong_words"], json!(["Füße"]));
}

#[test]
fn the_keys_tell_the_script_and_nothing_else() {
    let keys = |secret| after(secret, "").seen_by(2)["keys"].as_array().unwrap().clone();
    for (one, other, count) in [("ab", "Łódź þß", 26), ("αβ", "ήλιος", 24), ("да", "їжак ђак", 41)]
    {
        assert_eq!((keys(one).len(), keys(one)), (count, keys(other)));
        assert_eq!(after(one, "").legal(Seat(2)).len(), count);
    }
    assert!(table().legal(Seat(1)).is_empty());
}

#[test]
fn every_russian_ukrainian_and_serbian_letter_can_be_uncovered() {
    let secret = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя ґєії ђјљњћџ";
    let mut game = after(secret, "");
    while let Some(action) = game.legal(Seat(2)).pop() {
        game.play(json!(action));
    }
    assert_eq!(json!([game.seen_by(2)["pattern"], game.seen_by(2)["misses"]]), json!([secret, 0]));
}

#[test]
fn a_client_can_tell_whether_a_guess_could_fit() {
    for (guess, pattern, fits) in [
        ("Füße", "F_t_", false),
        ("Füße", "F_ß_", true),
        ("fuesse", "F_ß_", true),
        ("leleve", "_'é_è_e", true),
        ("lelave", "_'é_è_e", false),
        ("a whole rude sentence", "_____", false),
    ] {
        assert_eq!(scene::could_fit(guess, pattern, Spelling::Natural), fits, "{guess} for {pattern}");
    }
}
