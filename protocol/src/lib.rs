//! The JSON messages and views of Parlor's wire protocol, version 1: serde types, no I/O, no rules.
//!
//! A client sends [`Request`]s and receives [`Message`]s, each in an [`Envelope`] that may carry an id.
//! The protocol grows by new fields and variants, so most types are `#[non_exhaustive]`: make one with
//! its `new` or `default` and then set fields, and give each `match` a catch-all arm.

pub mod coins;
pub mod four_in_a_row;
mod game;
pub mod group;
mod group_request;
pub mod hangman;
mod message;
mod object;
pub mod proof;
mod refusal;
pub mod report;
pub mod request;
mod seat;
mod secret;
mod snapshot;
pub mod tricks;

pub use game::{Action, Kind, Setup, View};
pub use group::MemberId;
pub use message::{
    Chat, GameInfo, GameOption, Info, Leaderboard, Message, RecentChat, Removal, Removed, Replay, ResultRow,
    Results, RoomRow, Rooms, Seated, Standing,
};
pub use refusal::{Details, ErrorCode, Refusal};
pub use request::Request;
pub use seat::{Level, Seat};
pub use snapshot::{Forfeit, Lapse, RecentMove, SeatView, Snapshot, Status};

use serde::{Deserialize, Serialize};

/// The revision of the protocol that these types speak. A client says so with [`Request::InfoAt`].
pub const REVISION: u32 = 2;

/// The port that a server listens on unless told otherwise.
pub const DEFAULT_PORT: u16 = 7275;

/// The path of the WebSocket, below the server's URL.
pub const SOCKET_PATH: &str = "/v1/ws";

/// One text frame: a [`Request`] or a [`Message`], and the id that ties a reply to its request.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Envelope<T> {
    #[serde(flatten)]
    pub body: T,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<i64>,
}
