//! What happened in a group's contest.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use uuid::Uuid;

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
}

/// One member's round.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ReportRow")]
pub struct Row {
    pub stage: u32,
    pub room: String,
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

/// The reply to `get_meetings`, which anyone in the group may send: the latest contest's tables, oldest first.
/// A race has none.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Meetings {
    pub contest: u32,
    pub meetings: Vec<Meeting>,
}

/// A table that has finished at least one round.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Meeting {
    pub stage: u32,
    /// In seat order.
    pub members: Vec<MemberId>,
    /// By seat, summed over its rounds.
    pub scores: Vec<f64>,
    /// Its last round, for `replay`.
    pub result: Uuid,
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
    pub kind: Kind,
    pub finished: bool,
}
