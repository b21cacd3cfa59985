//! The whole room, as one viewer may see it.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Kind, Level, Seat, Setup, View};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    #[default]
    Waiting,
    Playing,
    Finished,
}

/// A client needs no state but the newest of these.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Snapshot {
    pub code: String,
    pub kind: Kind,
    pub status: Status,
    /// 0 until the first round begins.
    pub round: u32,
    /// The moves made in this room, across rounds. A move names the turn that it answers.
    pub turn: i64,
    /// Null for a spectator.
    pub you: Option<Seat>,
    pub host: Seat,
    pub to_move: Option<Seat>,
    pub spectators: u32,
    pub winners: Vec<Seat>,
    pub private: bool,
    pub setup: Setup,
    /// Entry 0 is seat 1; a free seat is null.
    pub seats: Vec<Option<SeatView>>,
    /// Null while the room is waiting.
    pub game: Option<View>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turn_seconds: Option<u32>,
    /// The time left for this move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock_ms: Option<u64>,
    /// Whether a bot made the last move for a human.
    #[serde(default)]
    pub stood_in: bool,
    /// By seat, as the finished round was played, whoever has come or gone since.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub names: Option<Vec<Option<String>>>,
    /// Names the finished round for `replay`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<Uuid>,
}

/// Whoever holds a seat.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SeatView {
    pub name: Option<String>,
    pub bot: bool,
    /// Always true for a bot.
    pub online: bool,
    /// Rounds won in this room.
    pub wins: u32,
    /// Whether this player has asked for the next round.
    pub rematch: bool,
    /// Set for a bot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    /// Whether the player left or was kicked, so that a bot finishes the round under their name.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub left: bool,
}
