//! The JSON messages and views of Parlor's wire protocol, version 1: serde types, no I/O, no rules.
//!
//! A client sends [`Request`]s and receives [`Message`]s, each in an [`Envelope`] that may carry an id.
//! Setups, actions and views belong to their games, so here they are JSON objects. Read one into a type of your
//! own, or into the game's from the crate `parlor-games`.

/// Gives each type what all requests and replies have.
macro_rules! messages {
    ($($item:item)+) => {$(
        #[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        $item
    )+};
}

pub mod club;
mod game;
pub mod group;
mod group_request;
mod message;
pub mod progress;
pub mod proof;
mod refusal;
pub mod report;
pub mod request;
pub mod review;
pub mod script;
mod seat;
mod secret;
mod snapshot;

pub use game::{Action, Kind, Object, Setup, View};
pub use group::MemberId;
pub use message::{
    Chat, GameInfo, GameOption, Info, Leaderboard, Message, RecentChat, Refused, Removal, Removed, Replay,
    ResultRow, Results, RoomRow, Rooms, Seated, Standing,
};
pub use progress::Verdict;
pub use refusal::{Details, ErrorCode, Refusal};
pub use request::Request;
pub use seat::{Level, Seat};
pub use snapshot::{Clock, Forfeit, Lapse, Offer, Offered, RecentMove, SeatView, Snapshot, Status};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The port that a server listens on unless told otherwise.
pub const DEFAULT_PORT: u16 = 7275;

/// The path of the WebSocket, below the server's URL.
pub const SOCKET_PATH: &str = "/v1/ws";

/// One text frame: a [`Request`] or a [`Message`], and the id that ties a reply to its request.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Envelope<T> {
    #[serde(flatten)]
    pub body: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<i64>,
}
