//! The wire types of hangman.

use serde::{Deserialize, Serialize};

use crate::Seat;

/// The language of the words that the server and its bots pick.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Language {
    #[default]
    En,
    De,
}

/// A snapshot has every option filled in.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[cfg_attr(feature = "schema", schemars(rename = "HangmanSetup"))]
pub struct Setup {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_misses: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<Language>,
}

/// `word`, `seconds` and `points` are null for everyone until the round is finished.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[cfg_attr(feature = "schema", schemars(rename = "HangmanView"))]
pub struct View {
    pub language: Language,
    /// Null if the server picked the word.
    pub setter: Option<Seat>,
    /// Such as `___e__e`; null until the word is set.
    pub pattern: Option<String>,
    /// The letters tried, in order.
    pub letters: String,
    pub wrong_words: Vec<String>,
    pub last: Option<Guess>,
    pub attempts: u32,
    pub misses: u8,
    pub max_misses: u8,
    pub word: Option<String>,
    pub seconds: Option<u64>,
    pub points: Option<u32>,
}

/// A letter or a word that was tried.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Guess {
    pub seat: Seat,
    pub guess: String,
}
