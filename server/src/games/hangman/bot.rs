//! What a hangman bot sets and guesses.
//!
//! The hard bot cannot know whether the word is on a list. So it weighs the listed words that still fit
//! against the language's letter patterns, each by how well it explains what is on show.

use parlor_protocol::hangman::View;
use parlor_protocol::{Action, Level};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::trigrams::{self, Estimate, LETTERS, Trigrams};
use crate::games::words::{Language, Words};

/// How often, before any guess, the bot expects the word to be on each of its two lists.
const LISTED: f64 = 0.15;
/// A wrong word costs two misses, so the bot names one only when it is this sure.
const SURE: f64 = 0.98;

pub(super) fn action(level: Level, view: &View, words: &Words, rng: &mut impl Rng) -> Option<Action> {
    let language = view.language.into();
    let Some(pattern) = &view.pattern else {
        return Some(Action::SetWord { word: words.list(language).pick(rng)?.as_str().to_owned() });
    };
    let untried = ('a'..='z').enumerate().filter(|&(_, letter)| !view.letters.contains(letter));
    let untried: Vec<usize> = untried.map(|(number, _)| number).collect();
    let estimate = Trigrams::of(language).estimate(pattern, &untried);
    if level == Level::Easy {
        // Any letter may come, and those that look right come more often.
        let weight = |&letter: &usize| estimate.chances[letter].max(1e-6);
        return guess_letter(*untried.choose_weighted(rng, weight).ok()?);
    }
    best_guess(&estimate, &untried, &fitting_words(view, pattern, words, language))
}

/// The listed words that the secret may still be, each with its chance before any guess.
fn fitting_words<'a>(
    view: &View,
    pattern: &str,
    words: &'a Words,
    language: Language,
) -> Vec<(&'a str, f64)> {
    let tried = letters_in(&view.letters);
    let fits = |word: &&str| {
        let shown = word.bytes().map(|letter| if tried[trigrams::number(letter)] { letter } else { b'_' });
        shown.eq(pattern.bytes()) && !view.wrong_words.iter().any(|wrong| wrong == word)
    };
    let mut fitting = Vec::new();
    for list in [words.list(language), language.built_in()] {
        let chance = LISTED / list.all().len() as f64;
        let same_length = list.of_length(pattern.len()).iter().map(|word| word.as_str());
        fitting.extend(same_length.filter(fits).map(|word| (word, chance)));
    }
    fitting
}

fn best_guess(estimate: &Estimate, untried: &[usize], fitting: &[(&str, f64)]) -> Option<Action> {
    let unlisted = (1.0 - 2.0 * LISTED) * estimate.likelihood;
    let listed: f64 = fitting.iter().map(|(_, chance)| chance).sum();
    if let Some(&(word, _)) = fitting.first()
        && fitting.iter().all(|&(other, _)| other == word)
        && listed >= SURE * (listed + unlisted)
    {
        return Some(Action::Word { word: word.to_owned() });
    }
    let mut scores = estimate.chances.map(|chance| chance * unlisted);
    for &(word, chance) in fitting {
        for (score, present) in scores.iter_mut().zip(letters_in(word)) {
            *score += if present { chance } else { 0.0 };
        }
    }
    guess_letter(*untried.iter().max_by(|&&a, &&b| scores[a].total_cmp(&scores[b]))?)
}

fn letters_in(word: &str) -> [bool; LETTERS] {
    let mut present = [false; LETTERS];
    word.bytes().for_each(|letter| present[trigrams::number(letter)] = true);
    present
}

fn guess_letter(number: usize) -> Option<Action> {
    Some(Action::Letter { letter: ('a'..='z').nth(number)?.to_string() })
}

#[cfg(test)]
mod tests {
    use parlor_protocol::Seat;
    use serde_json::json;

    use super::*;
    use crate::games::script::{begin, seeded};
    use crate::games::{Game, bot_action};

    fn solo(word: &str, language: &str) -> Game {
        let hangman = json!({"max_misses": 8, "language": language, "word": word});
        begin(json!({"seats": 1, "opener": 1, "hangman": hangman})).unwrap()
    }

    fn guess(level: Level, game: &Game, words: &Words, seed: u64) -> serde_json::Value {
        json!(bot_action(level, Seat(1), &game.view(Some(Seat(1))), words, &mut seeded(seed)))
    }

    fn solves(level: Level, mut game: Game, words: &Words) -> bool {
        for seed in 0.. {
            if game.to_move().is_none() {
                break;
            }
            game.play(guess(level, &game, words, seed));
        }
        game.winners() == [1]
    }

    /// Of 50 words from all over each built-in list.
    fn solved(level: Level) -> [usize; 2] {
        [(Language::En, "en"), (Language::De, "de")].map(|(language, code)| {
            let all = language.built_in().all();
            let sample = all.iter().step_by(all.len() / 50).take(50);
            sample.filter(|word| solves(level, solo(word.as_str(), code), &Words::built_in())).count()
        })
    }

    fn after_letters(word: &str, language: &str, letters: &str) -> Game {
        let mut game = solo(word, language);
        for letter in letters.chars() {
            game.play(json!({"kind": "letter", "letter": letter}));
        }
        game
    }

    #[test]
    fn the_hard_bot_solves_95_in_100_built_in_words() {
        let solved = solved(Level::Hard);
        assert!(solved.iter().all(|&count| count >= 48), "{solved:?}");
    }

    #[test]
    fn the_easy_bot_solves_some_words_and_fails_at_many() {
        let solved = solved(Level::Easy);
        assert!(solved.iter().all(|count| (5..=40).contains(count)), "{solved:?}");
    }

    #[test]
    fn the_hard_bot_knows_a_teachers_list_and_names_a_word_that_it_is_sure_of() {
        let words = Words::read(b"syzygy\nquokka").unwrap().0;
        let game = after_letters("syzygy", "en", "y");
        assert_eq!(guess(Level::Hard, &game, &words, 0), json!({"kind": "word", "word": "syzygy"}));
    }

    #[test]
    fn the_hard_bot_fills_an_unlisted_word_by_the_patterns_of_the_language() {
        let letter = |game| guess(Level::Hard, &game, &Words::built_in(), 0)["letter"].clone();
        assert_eq!(letter(after_letters("blorping", "en", "blorpin")), "g");
        assert_eq!(letter(after_letters("schlumpf", "de", "shlumpf")), "c");
    }

    #[test]
    fn a_word_that_fits_no_pattern_still_gets_legal_guesses() {
        for level in [Level::Easy, Level::Hard] {
            let game = after_letters(&format!("{}j", "qx".repeat(39)), "de", "qx");
            game.clone().play(guess(level, &game, &Words::built_in(), 0));
        }
    }
}
