//! An entry that hangman can play.

use std::collections::HashSet;
use std::fmt;

use parlor_protocol::Refusal;
use serde::{Deserialize, Serialize};

use super::flaw::Flaw;
use super::{Entry, ascii, checked_text, natural};

const MAX_CLUE: usize = 120;

/// A word that natural spelling can write, and perhaps a clue. It may be a secret, so `Debug` does not show it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Playable {
    word: Box<str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clue: Option<Box<str>>,
}

#[derive(Deserialize)]
struct Unchecked {
    word: String,
    clue: Option<String>,
}

impl Playable {
    /// Tidies both texts, and takes a blank clue for none. The refusal is `bad_word` with a `cause`, and its
    /// `field` is `clue` if the clue is at fault.
    pub fn new(word: &str, clue: Option<&str>) -> Result<Self, Refusal> {
        let word = natural::word(word).map_err(Flaw::bad_word)?.into();
        let clue = clue.map(natural::tidy).filter(|clue| !clue.is_empty());
        clue.as_deref().map_or(Ok(()), check_clue).map_err(Flaw::bad_clue)?;
        Ok(Self { word, clue: clue.map(Into::into) })
    }

    /// Each word once. A clue that is too long is left out.
    pub fn among(entries: &[Entry]) -> Vec<Self> {
        let playable = entries.iter().filter_map(|Entry { word, clue, .. }| {
            Self::new(word, clue.as_deref()).or_else(|_| Self::new(word, None)).ok()
        });
        let mut seen = HashSet::new();
        playable.filter(|playable| seen.insert(playable.key())).collect()
    }

    pub fn word(&self) -> &str {
        &self.word
    }

    pub fn clue(&self) -> Option<&str> {
        self.clue.as_deref()
    }

    /// Entries with the same key are duplicates. Case does not count, and accents do: schon is not schön.
    pub fn key(&self) -> String {
        self.word.to_lowercase().replace(['’', '‘', 'ʼ'], "'")
    }

    /// Whether a room with `ascii` spelling can play it.
    pub fn fits_ascii(&self) -> bool {
        ascii::word(&self.word).is_ok()
    }
}

fn check_clue(clue: &str) -> Result<(), Flaw> {
    Flaw::of_count(clue.chars().count(), 1..=MAX_CLUE).and_then(|()| checked_text(clue).map(drop))
}

impl From<&Playable> for Entry {
    fn from(playable: &Playable) -> Self {
        Self { word: playable.word().into(), clue: playable.clue().map(Into::into), ..Self::default() }
    }
}

impl TryFrom<Unchecked> for Playable {
    type Error = Refusal;

    fn try_from(Unchecked { word, clue }: Unchecked) -> Result<Self, Refusal> {
        Self::new(&word, clue.as_deref())
    }
}

impl fmt::Debug for Playable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Playable(..)")
    }
}
