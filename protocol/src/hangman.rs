//! The wire types of hangman.

use serde::{Deserialize, Serialize};

use crate::Seat;

/// Stands for a wrong word in the view of someone who is not shown its text.
pub const WITHHELD: &str = "***";

/// The language of the words that the server and its bots pick.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Language {
    #[default]
    En,
    De,
    /// A value of a newer server.
    #[serde(other)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Unknown = 255,
}

/// Who chooses the word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Picker {
    #[default]
    Player,
    Server,
    /// A value of a newer server.
    #[serde(other)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Unknown = 255,
}

/// Whether `Füße` is played as `fuesse` or as it is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Spelling {
    #[default]
    Ascii,
    Natural,
    /// A value of a newer server.
    #[serde(other)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Unknown = 255,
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picker: Option<Picker>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spelling: Option<Spelling>,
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
    #[serde(default)]
    pub spelling: Spelling,
    /// The lower-case letters of the keyboard; empty until the word is set.
    #[serde(default)]
    pub keys: Vec<char>,
    #[serde(default)]
    pub clue: Option<String>,
    /// The word as its setter or list wrote it; null until the round ends.
    #[serde(default)]
    pub written: Option<String>,
    /// Whether the words come from a list of the server's or group's own, so that `language` means nothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub own_words: bool,
    /// Whether e uncovers œ and æ too. It tells nothing about the word.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ligatures: bool,
}

/// A letter or a word that was tried.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Guess {
    pub seat: Seat,
    pub guess: String,
}
