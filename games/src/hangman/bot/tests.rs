//! How the hangman bots guess.

use crate::words::Language;
use parlor_protocol::Level;
use serde_json::{Value, json};

use crate::hangman::bench::is_held_out;
use crate::hangman::tests::{letter, own, word};
use crate::tests::script::{begin, seeded};
use crate::words::{List, Playable, ascii};
use crate::{Game, Material};

const LEVELS: [Level; 3] = [Level::Easy, Level::Medium, Level::Hard];

fn after(secret: &str, language: &str, spelling: &str, letters: &str) -> Game {
    let hangman = json!({"max_misses": 8, "language": language, "spelling": spelling, "word": secret});
    let mut game = begin(json!({"seats": 1, "opener": 1, "hangman": hangman})).unwrap();
    for typed in letters.chars() {
        game.play(letter(&typed.to_string()));
    }
    game
}

fn hard_guess(game: &Game, words: &Material) -> Value {
    json!(game.bot(parlor_protocol::Seat(1), Level::Hard, words).action(&mut seeded(0)))
}

fn solved<'a>(
    level: Level,
    secrets: impl IntoIterator<Item = &'a str>,
    (language, spelling): (&str, &str),
    words: &Material,
) -> usize {
    let rng = &mut seeded(0);
    let solves = |secret: &&str| {
        let mut game = after(secret, language, spelling, "");
        while let Some(seat) = game.to_move() {
            game.play(json!(game.bot(seat, level, words).action(rng)));
        }
        game.winners() == [1]
    };
    secrets.into_iter().filter(solves).count()
}

#[test]
fn each_level_solves_more_built_in_words_and_only_hard_solves_nearly_all() {
    for (language, room) in [(Language::En, ("en", "ascii")), (Language::De, ("de", "natural"))] {
        let sample = List::built_in(language).all().iter().map(Playable::word).step_by(15).take(100);
        let [easy, medium, hard] =
            LEVELS.map(|level| solved(level, sample.clone(), room, &Material::default()));
        assert!(10 <= easy && easy < medium && medium <= 80 && hard >= 96, "{easy}, {medium}, {hard}");
    }
}

#[test]
fn the_hard_bot_solves_most_words_that_it_has_never_seen() {
    for (language, code, text, at_least) in [
        (Language::En, "en", include_str!("../../../fixtures/unseen-en.txt"), 65),
        (Language::De, "de", include_str!("../../../fixtures/unseen-de.txt"), 75),
    ] {
        let listed = |word| List::built_in(language).all().iter().any(|entry| entry.key() == word);
        assert!(
            text.lines().all(|word| is_held_out(&ascii::word(word).unwrap()) && !listed(word.to_lowercase()))
        );
        let count = solved(Level::Hard, text.lines(), (code, "ascii"), &Material::default());
        assert!(100 * count >= at_least * text.lines().count(), "{count} in {code}");
    }
}

#[test]
fn the_hard_bot_knows_a_teachers_list_and_names_a_word_that_it_is_sure_of() {
    let words = own(&["syzygy", "quokka", "l'Œuf", "кошка", "Füße"]);
    assert_eq!(hard_guess(&after("syzygy", "en", "ascii", "y"), &words), word("syzygy"));
    assert_eq!(hard_guess(&after("fuesse", "en", "ascii", "fs"), &words), word("fuesse"));
    assert_eq!(hard_guess(&after("L'œuf", "en", "natural", "lo"), &words), word("l'Œuf"));
    assert_eq!(hard_guess(&after("кошка", "en", "natural", "кш"), &words), word("кошка"));
}

#[test]
fn the_hard_bot_knows_whether_e_has_uncovered_a_ligature() {
    for ligatures in [false, true] {
        let hangman = json!({"max_misses": 8, "language": "en", "spelling": "natural", "word": "manœuvre",
            "ligatures": ligatures});
        let mut game = begin(json!({"seats": 1, "opener": 1, "hangman": hangman})).unwrap();
        "emvu".chars().for_each(|typed| _ = game.play(letter(&typed.to_string())));
        assert_eq!(hard_guess(&game, &own(&["manœuvre"])), word("manœuvre"));
    }
}

#[test]
fn the_hard_bot_names_no_word_that_was_wrong_or_is_of_another_script() {
    let mut game = after("sylyfy", "en", "ascii", "y");
    game.play(word("syzygy"));
    assert_eq!(hard_guess(&game, &own(&["syzygy"]))["kind"], "letter");
    let other_script = own(&["достопримечательность"]);
    assert_eq!(
        hard_guess(&after(&"ab".repeat(11)[1..], "en", "natural", ""), &other_script)["kind"],
        "letter"
    );
}

#[test]
fn the_hard_bot_fills_an_unlisted_word_by_the_patterns_of_the_language() {
    for (game, expected) in [
        (after("blorping", "en", "ascii", "blorpin"), "g"),
        (after("Schlumpf", "de", "ascii", "shlumpf"), "c"),
        (after("der Glückspilz!", "de", "natural", "derglucspiz"), "k"),
    ] {
        assert_eq!(hard_guess(&game, &Material::default()), letter(expected));
    }
}

#[test]
fn every_level_plays_every_script_and_hard_solves_its_list() {
    let secrets = ["el niño", "l'école", "собака", "їжак", "θάλασσα", "ήλιος", "R2-D2", "¿Qué tal?"];
    let [.., hard] = LEVELS.map(|level| solved(level, secrets, ("en", "natural"), &own(&secrets)));
    assert_eq!(hard, secrets.len());
}

#[test]
fn in_greek_and_cyrillic_the_hard_bot_begins_with_the_commonest_letter() {
    for (secret, expected) in [("θάλασσα", "α"), ("собака", "о")] {
        assert_eq!(hard_guess(&after(secret, "en", "natural", ""), &Material::default()), letter(expected));
    }
}

#[test]
fn a_word_that_fits_no_pattern_still_gets_legal_guesses() {
    let secrets = [format!("{}j", "qx".repeat(39)), "q x ".repeat(20), "ґџ".repeat(40)];
    for level in LEVELS {
        solved(level, secrets.iter().map(String::as_str), ("de", "natural"), &Material::default());
    }
}
