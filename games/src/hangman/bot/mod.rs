//! What a hangman bot guesses.
//!
//! The hard bot cannot know whether the word is on a list. So it weighs the listed words that still fit
//! against the language's letter patterns, each by how well it explains what is on show.

mod estimate;
mod patterns;
#[cfg(test)]
mod tests;

use parlor_protocol::Level;
use rand::Rng;
use rand::seq::IndexedRandom;

use self::estimate::Estimate;
use self::patterns::Patterns;
use super::secret::{self, has_key};
use super::view::{Action, View};
use crate::words::{List, Playable, Spelling, WordLists, ascii, natural};

/// How many beginnings of the word the hard bot keeps in mind, and how many the others do.
const MANY: usize = 100;
const FEW: usize = 8;
const EASY_DOUBT: f64 = 0.1;
const MEDIUM_DOUBT: f64 = 0.035;
/// How often, before any guess, the hard bot expects the word to be on each of its two lists.
const LISTED: f64 = 0.15;
/// A wrong word costs two misses, so it names one only when it is this sure.
const SURE: f64 = 0.98;

pub(super) fn guess(
    level: Level,
    view: &View,
    pattern: &str,
    words: &WordLists,
    rng: &mut impl Rng,
) -> Option<Action> {
    let keys: String = view.keys.iter().collect();
    let untried: Vec<char> = keys.chars().filter(|&key| !view.letters.contains(key)).collect();
    let estimate = |followed| match keys.is_ascii() {
        true => Patterns::of(view.language).estimate(pattern, &untried, followed),
        false => Estimate::by_frequency(pattern, &untried),
    };
    match level {
        Level::Easy => any_letter(&untried, &estimate(FEW), EASY_DOUBT, rng),
        Level::Medium => any_letter(&untried, &estimate(FEW), MEDIUM_DOUBT, rng),
        _ => {
            best_guess(&untried, &estimate(MANY), &fitting_words(view, pattern, &keys, words), view.ligatures)
        }
    }
}

/// Draws a letter by its chance. `doubt` is added to every chance, so that unlikely letters come too.
fn any_letter(untried: &[char], estimate: &Estimate, doubt: f64, rng: &mut impl Rng) -> Option<Action> {
    let keys: Vec<_> = untried.iter().zip(&estimate.chances).collect();
    let (key, _) = keys.choose_weighted(rng, |(_, chance)| *chance + doubt).ok()?;
    Some(Action::Letter { letter: key.to_string() })
}

fn best_guess(
    untried: &[char],
    estimate: &Estimate,
    fitting: &[(String, f64)],
    ligatures: bool,
) -> Option<Action> {
    // Never zero, or the letters of a long and unlikely word would all look alike.
    let unlisted = ((1.0 - 2.0 * LISTED) * estimate.likelihood).max(1e-200);
    let listed: f64 = fitting.iter().map(|(_, chance)| chance).sum();
    if let Some((word, _)) = fitting.first()
        && fitting.iter().all(|(other, _)| other == word)
        && listed >= SURE * (listed + unlisted)
    {
        return Some(Action::Word { word: word.clone() });
    }
    let scores = untried.iter().zip(&estimate.chances).map(|(&key, chance)| {
        let with_key = fitting.iter().filter(|(word, _)| has_key(word, key, ligatures));
        (key, unlisted * chance + with_key.map(|(_, chance)| chance).sum::<f64>())
    });
    Some(Action::Letter { letter: scores.max_by(|a, b| a.1.total_cmp(&b.1))?.0.to_string() })
}

/// The listed words that the secret may still be, as they are played, each with its chance before any guess.
fn fitting_words(view: &View, pattern: &str, keys: &str, words: &WordLists) -> Vec<(String, f64)> {
    let (pattern, length) = (pattern.to_lowercase(), pattern.chars().count());
    let played = |entry: &Playable| match entry.word() {
        // Most of a long list ends here, before anything is copied.
        word if word.is_ascii() && word.len() != length => None,
        word if view.spelling == Spelling::Natural => Some(word.to_owned()),
        word => ascii::word(word).ok(),
    };
    let fits = |word: &String| {
        secret::pattern(word, &view.letters, view.ligatures).to_lowercase() == pattern
            && word.chars().filter_map(natural::key).all(|key| keys.contains(key))
            && !view.wrong_words.iter().any(|wrong| natural::same_word(wrong, word))
    };
    let mut fitting = Vec::new();
    for list in [words.list(view.language, view.spelling), List::built_in(view.language)] {
        let chance = LISTED / list.all().len() as f64;
        fitting.extend(list.all().iter().filter_map(played).filter(fits).map(|word| (word, chance)));
    }
    fitting
}
