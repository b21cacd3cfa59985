//! What one viewer sees of a script's round.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::output::Board;

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct View {
    pub title: String,
    /// The newest that this viewer may see.
    pub lines: Vec<String>,
    /// How many came before those.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub earlier: u32,
    pub board: Option<Board>,
    /// Null unless the viewer is asked.
    pub question: Option<Question>,
    /// What the viewer has answered, until the script goes on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<String>,
    /// By seat, if the script has ended with `finish`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scores: Option<Vec<Option<f64>>>,
    pub error: Option<Error>,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ScriptQuestion")]
pub struct Question {
    pub prompt: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub choices: Option<Vec<String>>,
    /// By choice, if any is a cell of the board: its row and column, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells: Option<Vec<Option<(u8, u8)>>>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ScriptError")]
pub struct Error {
    pub cause: Cause,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
}

/// Why a script has failed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Exception,
    Time,
    Memory,
    Output,
    #[default]
    Worker,
}
