//! The review of a finished round: the move that lost it, and a better one.

use uuid::Uuid;

use crate::{Action, Object, Seat, View};

messages! {
    /// Asks what lost a finished round of a game without secrets.
    pub struct ReviewRequest {
        pub result: Uuid,
    }

    pub struct Review {
        /// Null after a draw, and if the loser gave up a position that was not lost, or never had a way.
        pub mistake: Option<Mistake>,
        /// Whether the loser never had a way.
        pub lost_from_start: bool,
    }
}

/// The loser's last move before which the position was not lost.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
pub struct Mistake {
    /// Its index in the replay's `moves`, and that of the view before it.
    pub turn: i64,
    pub seat: Seat,
    pub played: Action,
    pub better: Action,
    /// What a spectator would have seen after the better move.
    pub view: View,
    /// Of that view, on a connection that has asked for scenes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scene: Option<Object>,
    /// False for an estimate.
    pub certain: bool,
}
