//! Turns what someone typed into the letters a to z, or says why that cannot be done.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const WORD_LENGTH: RangeInclusive<usize> = 2..=80;

/// From 2 to 80 of the letters a to z. It may be a secret, so `Debug` does not show it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(in crate::games) struct Word(Box<str>);

impl Word {
    pub fn spell(typed: &str) -> Result<Self, Flaw> {
        spell(typed, WORD_LENGTH).map(|letters| Self(letters.into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Word {
    type Error = Flaw;

    fn try_from(stored: String) -> Result<Self, Flaw> {
        Self::spell(&stored)
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Word(..)")
    }
}

/// Why a text is not a word or a letter. It quotes nothing of the text, which may be nearly a secret.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(in crate::games) enum Flaw {
    #[error("it is empty")]
    Empty,
    #[error("it has too few letters, the least is {min}")]
    TooShort { min: usize },
    #[error("it has too many letters, the most is {max}")]
    TooLong { max: usize },
    #[error("it has a digit in it")]
    Digit,
    #[error("it has a space in it")]
    Space,
    #[error("it has a hyphen in it")]
    Hyphen,
    #[error("it has an accent in it")]
    Accent,
    #[error("it has a character other than a to z, ä, ö, ü and ß in it")]
    Symbol,
}

impl Flaw {
    fn of(character: char) -> Self {
        match character {
            '-' | '\u{ad}' | '\u{2010}'..='\u{2015}' | '\u{2212}' => Flaw::Hyphen,
            // The blocks of Latin letters beyond ASCII.
            '\u{c0}'..='\u{24f}' | '\u{1e00}'..='\u{1eff}' if character.is_alphabetic() => Flaw::Accent,
            _ if is_combining_mark(character) => Flaw::Accent,
            _ if character.is_numeric() => Flaw::Digit,
            _ if character.is_whitespace() => Flaw::Space,
            _ => Flaw::Symbol,
        }
    }
}

/// The one letter from a to z that was typed.
pub(in crate::games) fn letter(typed: &str) -> Result<char, Flaw> {
    spell(typed, 1..=1)?.pop().ok_or(Flaw::Empty)
}

/// If nothing but ä, ö, ü or ß was typed: that letter, and how it is written.
pub(in crate::games) fn lone_umlaut(typed: &str) -> Option<(char, &'static str)> {
    let mut characters = normalized(typed);
    let first = characters.next()?;
    written_out(first).filter(|_| characters.next().is_none()).map(|spelling| (first, spelling))
}

fn normalized(typed: &str) -> impl Iterator<Item = char> {
    typed.trim().nfc().flat_map(char::to_lowercase)
}

fn written_out(character: char) -> Option<&'static str> {
    match character {
        'ä' => Some("ae"),
        'ö' => Some("oe"),
        'ü' => Some("ue"),
        'ß' => Some("ss"),
        _ => None,
    }
}

fn spell(typed: &str, length: RangeInclusive<usize>) -> Result<String, Flaw> {
    let (min, max) = length.into_inner();
    let mut letters = String::new();
    for character in normalized(typed) {
        match written_out(character) {
            Some(spelling) => letters.push_str(spelling),
            None if character.is_ascii_lowercase() => letters.push(character),
            None => return Err(Flaw::of(character)),
        }
        if letters.len() > max {
            return Err(Flaw::TooLong { max });
        }
    }
    match letters.len() {
        0 => Err(Flaw::Empty),
        count if count < min => Err(Flaw::TooShort { min }),
        _ => Ok(letters),
    }
}
