//! What happened in a group's contest.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use uuid::Uuid;

use crate::club::BoardResult;
use crate::group::Format;
use crate::{Kind, Lapse, MemberId};

/// For the leader.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Report {
    pub contest: u32,
    pub title: Option<String>,
    /// RFC 3339, UTC.
    pub started_at: Option<String>,
    pub rows: Vec<Row>,
    /// The members who took no part.
    pub absent: Vec<MemberId>,
    pub rounds_csv: String,
    pub standings_csv: String,
    /// At two seats: FIDE's tournament report file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trf: Option<String>,
    /// In chess.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pgn: Option<String>,
}

/// One member's round.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ReportRow")]
pub struct Row {
    pub stage: u32,
    /// Null on a real board.
    pub room: Option<String>,
    pub round: u32,
    pub member: MemberId,
    /// Null for a member who was removed.
    pub name: Option<String>,
    pub opponents: Vec<MemberId>,
    pub score: f64,
    pub forfeit: bool,
    /// Of the forfeit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Lapse>,
    /// For `replay`. Null while the leader is still racing.
    pub result: Option<Uuid>,
    /// In a race: `solved`, `points`, and the game's own fields, such as `word`. What would give a round away is
    /// null while the leader is still racing.
    #[serde(flatten)]
    pub race: Map<String, Value>,
}

/// The reply to `get_meetings`, which anyone in the group may send: a contest's tables, oldest first.
/// A race has none.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Meetings {
    pub contest: u32,
    pub meetings: Vec<Meeting>,
}

/// A table with a round that counts, any real board, or a bye, which has one member. The scores of all of them
/// add up to those of the standings.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Meeting {
    pub stage: u32,
    /// In seat order.
    pub members: Vec<MemberId>,
    /// By seat, summed over its rounds.
    pub scores: Vec<f64>,
    /// Its last round, for `replay`. Null on a real board.
    pub result: Option<Uuid>,
    /// Its number in its stage, from 1.
    pub table: u32,
    /// Of a real board, once it has been entered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entered: Option<BoardResult>,
}

/// The reply to `get_contests`, oldest first.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Contests {
    pub contests: Vec<ContestRow>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ContestRow {
    pub number: u32,
    pub title: Option<String>,
    /// RFC 3339, UTC.
    pub started_at: Option<String>,
    pub format: Format,
    /// Null on real boards.
    pub kind: Option<Kind>,
    pub finished: bool,
}
