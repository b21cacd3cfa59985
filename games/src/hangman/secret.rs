//! The word of a round, and how guesses are read and compared with it in either spelling.

use std::fmt;

use parlor_protocol::Refusal;

use crate::words::natural::{self, Script};
use crate::words::{Flaw, Playable, Spelling, ascii};

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Secret {
    pub entry: Playable,
    /// What the pattern stands for: `fuesse` or `Füße`.
    pub played: String,
    pub script: Script,
    is_natural: bool,
}

impl Secret {
    pub fn new(word: &str, clue: Option<&str>, spelling: Spelling) -> Result<Self, Refusal> {
        let is_natural = spelling == Spelling::Natural;
        let played =
            if is_natural { natural::word(word) } else { ascii::word(word) }.map_err(Flaw::bad_word)?;
        // A lone ä is the word "ae" in ascii, and no word in natural spelling.
        let entry = Playable::new(if ascii::lone_umlaut(word).is_some() { &played } else { word }, clue)?;
        let script = played.chars().find_map(natural::key).and_then(Script::of).unwrap_or(Script::Latin);
        Ok(Self { entry, played, script, is_natural })
    }

    pub fn read_letter(&self, typed: &str) -> Result<char, Refusal> {
        if self.is_natural {
            return natural::letter(typed, self.script).map_err(Flaw::bad_letter);
        }
        refuse_lone_umlaut(typed)?;
        ascii::letter(typed).map_err(Flaw::bad_letter)
    }

    pub fn read_word(&self, typed: &str) -> Result<String, Refusal> {
        if self.is_natural {
            return natural::guess(typed, self.script).map_err(Flaw::bad_word);
        }
        refuse_lone_umlaut(typed)?;
        ascii::word(typed).map_err(Flaw::bad_word)
    }

    pub fn is(&self, guess: &str) -> bool {
        natural::same_word(&self.played, guess)
    }
}

/// The word with a gap for each letter that none of the `tried` keys uncovers.
pub(super) fn pattern(word: &str, tried: &str, ligatures: bool) -> String {
    let is_shown = |character| {
        natural::key(character).is_none_or(|key| tried.contains(key))
            || (tried.contains('e') && natural::uncovers('e', character, ligatures))
    };
    word.chars().map(|character| if is_shown(character) { character } else { '_' }).collect()
}

pub(super) fn has_key(word: &str, key: char, ligatures: bool) -> bool {
    word.chars().any(|character| natural::uncovers(key, character, ligatures))
}

/// Whoever types ä means a letter, and must not pay two misses for the word "ae".
fn refuse_lone_umlaut(typed: &str) -> Result<(), Refusal> {
    let Some((letter, spelling)) = ascii::lone_umlaut(typed) else { return Ok(()) };
    let (first, second) = spelling.split_at(1);
    let instead = if first == second { first.to_owned() } else { format!("{first} and {second}") };
    let message = format!("{letter} is written {spelling}: guess {instead}.");
    Err(Refusal::of_game("letter_spelled_out", message)
        .detail("letter", letter.to_string())
        .detail("spelling", spelling))
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}
