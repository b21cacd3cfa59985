//! The words that the server and its bots pick from: the built-in lists, or a teacher's own.

mod file;
pub(super) mod spelling;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use rand::Rng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

pub use file::{Skipped, WordsError};
use spelling::Word;

static ENGLISH: LazyLock<List> = LazyLock::new(|| List::parse(include_str!("../../../words/en.txt")));
static GERMAN: LazyLock<List> = LazyLock::new(|| List::parse(include_str!("../../../words/de.txt")));

/// The stored twin of the protocol's `Language`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Language {
    En,
    De,
}

impl Language {
    pub fn built_in(self) -> &'static List {
        match self {
            Language::En => &ENGLISH,
            Language::De => &GERMAN,
        }
    }
}

impl From<parlor_protocol::hangman::Language> for Language {
    fn from(wire: parlor_protocol::hangman::Language) -> Self {
        if wire == parlor_protocol::hangman::Language::De { Language::De } else { Language::En }
    }
}

impl From<Language> for parlor_protocol::hangman::Language {
    fn from(stored: Language) -> Self {
        match stored {
            Language::En => Self::En,
            Language::De => Self::De,
        }
    }
}

/// A list of words for each language.
#[derive(Debug)]
pub struct Words {
    /// Stands in for the built-in list of either language.
    own: Option<List>,
}

impl Words {
    /// Costs nothing until the first word is needed.
    pub fn built_in() -> Words {
        Words { own: None }
    }

    /// Reads a file with one word a line, as editors and spreadsheets save it, and tells which lines it
    /// had to skip.
    pub fn read(bytes: &[u8]) -> Result<(Words, Vec<Skipped>), WordsError> {
        let (words, skipped) = file::read(bytes)?;
        Ok((Words { own: Some(List::new(words)) }, skipped))
    }

    pub(super) fn list(&self, language: Language) -> &List {
        self.own.as_ref().unwrap_or_else(|| language.built_in())
    }
}

/// Distinct words, the shortest first.
#[derive(Debug)]
pub(super) struct List(Vec<Word>);

impl List {
    fn new(mut words: Vec<Word>) -> Self {
        words.sort_unstable_by(|a, b| (a.as_str().len(), a).cmp(&(b.as_str().len(), b)));
        words.dedup();
        Self(words)
    }

    fn parse(built_in: &str) -> Self {
        Self::new(built_in.lines().filter_map(|line| Word::spell(line).ok()).collect())
    }

    pub fn all(&self) -> &[Word] {
        &self.0
    }

    pub fn of_length(&self, length: usize) -> &[Word] {
        let shorter_than = |length| self.0.partition_point(|word| word.as_str().len() < length);
        &self.0[shorter_than(length)..shorter_than(length + 1)]
    }

    pub fn pick(&self, rng: &mut impl Rng) -> Option<&Word> {
        self.0.choose(rng)
    }
}
