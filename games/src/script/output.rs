//! What a script has done since it last waited. Its worker reports this, and the round's log stores it, so that a
//! round replays without an interpreter. This is a stored format.

use serde::{Deserialize, Serialize};

use super::view::Cause;

/// As the script counts them, from 1. Which seat that is changes from round to round.
pub type Player = u8;

/// Rows of short texts.
pub type Board = Vec<Vec<String>>;

/// What `name(player)` gives: one character for private use, which a view replaces with the name.
pub fn mark(player: Player) -> char {
    char::from_u32(0xE000 + u32::from(player)).unwrap_or_default()
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Output {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shown: Vec<Shown>,
    pub next: Next,
}

/// Without a player, it is for everyone.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shown {
    /// With its line breaks, as a console would get it.
    Text(Option<Player>, String),
    /// One without rows takes the board away.
    Board(Option<Player>, Board),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Next {
    /// At least one, and one at most for each player.
    Ask(Vec<Asked>),
    /// It sleeps for so many milliseconds.
    Pause(u32),
    /// With these winners, if any.
    Win(Vec<Player>),
    /// A player who has no score is last.
    Finish(Vec<(Player, f64)>),
    Fail(Failure),
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Asked {
    pub player: Player,
    pub prompt: String,
    /// Without any, the answer is typed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<String>,
    /// By choice, if any of them is a pair `(row, column)`: those that are.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<Option<(u8, u8)>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_default: bool,
    /// Whether it comes from `input`, so that the prompt and the answer stay in the player's lines.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub echo: bool,
}

/// All but its cause and line may hold a secret, and is only for the script's author.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Failure {
    pub cause: Cause,
    pub line: Option<u32>,
    /// As Python would print it. Its last line names the error.
    pub traceback: String,
    /// In a beginner's words, in the language that the script was run in.
    pub explanation: String,
}

impl Output {
    pub fn failed(failure: Failure) -> Self {
        Self { shown: Vec::new(), next: Next::Fail(failure) }
    }
}
