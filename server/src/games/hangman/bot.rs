//! What a hangman bot sets and guesses.

use parlor_protocol::hangman::View;
use parlor_protocol::{Action, Level};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::games::words::Words;

pub(super) fn action(_: Level, view: &View, words: &Words, rng: &mut impl Rng) -> Option<Action> {
    if view.pattern.is_none() {
        return Some(Action::SetWord {
            word: words.list(view.language.into()).pick(rng)?.as_str().to_owned(),
        });
    }
    let untried: Vec<char> = "etaoinsrhldcumpgbfwkyvzxjq"
        .chars()
        .filter(|&letter| !view.letters.contains(letter))
        .take(6)
        .collect();
    Some(Action::Letter { letter: untried.choose(rng)?.to_string() })
}
