//! What is sent in hangman.

use parlor_protocol::Seat;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::words::{Language, Playable, Spelling};

/// Stands for a wrong word in the view of someone who is not shown its text.
pub const WITHHELD: &str = "***";

#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Action {
    SetWord {
        word: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        clue: Option<String>,
    },
    Letter {
        letter: String,
    },
    Word {
        word: String,
    },
}

/// `word`, `written`, `seconds` and `points` are null for everyone until the round is finished.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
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
    pub spelling: Spelling,
    /// The lower-case letters of the keyboard; empty until the word is set.
    pub keys: Vec<char>,
    pub clue: Option<String>,
    /// The word as its setter or list wrote it.
    pub written: Option<String>,
    /// Whether the words come from a list of the server's or group's own, so that `language` means nothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub own_words: bool,
    /// Whether e uncovers œ and æ too. It tells nothing about the word.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ligatures: bool,
    /// For a bot that has to set the word: the one that was drawn for it. It is never sent.
    #[serde(skip)]
    pub(super) drawn: Option<Playable>,
}

/// A letter or a word that was tried.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Guess {
    pub seat: Seat,
    pub guess: String,
}
