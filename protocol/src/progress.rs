//! What a group's members know, over all their quizzes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::MemberId;

/// They score 0, ½ and 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Wrong,
    Almost,
    Right,
}

/// The reply to `progress`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Progress {
    /// The group's quizzes, oldest first.
    pub contests: Vec<Quiz>,
    pub members: Vec<MemberProgress>,
    /// When the leader asks for everyone: the entries that the class knows worst, the worst first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weakest: Option<Vec<Count>>,
    /// A line for each member and a column for each date, with their score in percent.
    pub csv: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Quiz {
    pub contest: u32,
    pub title: Option<String>,
    /// RFC 3339, UTC.
    pub started_at: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MemberProgress {
    pub member: MemberId,
    pub name: String,
    /// Those in which they answered, oldest first.
    pub contests: Vec<Score>,
    /// The numbers of those that they missed since they joined.
    pub absent: Vec<u32>,
    /// When one member is asked for: all that they were asked, with what is due first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub words: Option<Vec<Known>>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Score {
    pub contest: u32,
    pub started_at: String,
    pub asked: u32,
    pub score: f64,
}

/// How often an entry was asked, in quizzes and in practice, and how often the answer was right.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Count {
    pub word: String,
    pub clue: String,
    pub asked: u32,
    pub right: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Known {
    #[serde(flatten)]
    pub count: Count,
    pub last: Verdict,
    /// When it should be practised again. RFC 3339, UTC.
    pub due: String,
}
