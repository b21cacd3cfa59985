//! What a hangman client can check before it sends, by the same rules as the server.

use parlor_protocol::Refusal;
use parlor_protocol::hangman::{Spelling, View};

use super::secret::{Secret, has_key};
pub use crate::words::natural::key;
use crate::words::{ascii, natural};

/// The word as it would be played (`fuesse` or `Füße`), or the refusal that `set_word` would get.
pub fn check_word(word: &str, clue: Option<&str>, spelling: Spelling) -> Result<String, Refusal> {
    Secret::new(word, clue, spelling).map(|secret| secret.played)
}

/// Whether a key that was tried is right.
pub fn is_in_word(key: char, view: &View) -> bool {
    view.pattern.as_ref().is_some_and(|pattern| has_key(pattern, key, view.ligatures))
}

/// Whether a guess at the whole word has the pattern's length and its uncovered letters.
pub fn could_fit(guess: &str, pattern: &str, spelling: Spelling) -> bool {
    if spelling == Spelling::Natural {
        return natural::same_word(pattern, &natural::tidy(guess));
    }
    let fits = |(letter, shown)| shown == '_' || shown == letter;
    ascii::word(guess)
        .is_ok_and(|word| word.len() == pattern.len() && word.chars().zip(pattern.chars()).all(fits))
}
