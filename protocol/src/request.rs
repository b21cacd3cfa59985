//! What a client asks of the server.

use std::fmt;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Action, Kind, Level, Setup, object};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Request {
    Create(Create),
    Join(Join),
    Quick(Quick),
    Resume(Resume),
    Watch(Watch),
    Move(Move),
    Start,
    AddBot(AddBot),
    Kick(Kick),
    Rematch,
    Chat(Chat),
    Leave,
    List,
    Results(Results),
    Replay(Replay),
    Leaderboard(Leaderboard),
    Auth(Auth),
    Info,
    Ping,
}

/// A token or a password: a string on the wire, and nothing in `Debug` output.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Secret(pub String);

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

/// Opens a room and takes seat 1.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Create {
    #[serde(deserialize_with = "object::only")]
    pub game: Setup,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seats: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub private: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turn_seconds: Option<i32>,
}

impl Create {
    pub fn new(game: Setup) -> Self {
        Self { game, seats: None, name: None, private: None, turn_seconds: None }
    }
}

/// Takes the lowest free seat in a room.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Join {
    pub room: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

impl Join {
    pub fn new(room: impl Into<String>) -> Self {
        Self { room: room.into(), name: None }
    }
}

/// Joins the public room that has waited longest, or opens one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Quick {
    pub kind: Kind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

impl Quick {
    pub fn new(kind: Kind) -> Self {
        Self { kind, name: None }
    }
}

/// Takes a seat back with its token.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Resume {
    pub room: String,
    pub token: Secret,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub only_if_offline: Option<bool>,
}

impl Resume {
    pub fn new(room: impl Into<String>, token: Secret) -> Self {
        Self { room: room.into(), token, only_if_offline: None }
    }
}

/// Enters a room as a spectator.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Watch {
    pub room: String,
}

impl Watch {
    pub fn new(room: impl Into<String>) -> Self {
        Self { room: room.into() }
    }
}

/// Answers the snapshot that had this `turn`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Move {
    pub turn: i64,
    #[serde(deserialize_with = "object::only")]
    pub action: Action,
}

impl Move {
    pub fn new(turn: i64, action: Action) -> Self {
        Self { turn, action }
    }
}

/// Fills the lowest free seat with a bot.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct AddBot {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
}

/// Sends a player or a bot away.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Kick {
    pub seat: i32,
}

impl Kick {
    pub fn new(seat: i32) -> Self {
        Self { seat }
    }
}

/// Says something to everyone in the room.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "ChatRequest"))]
#[non_exhaustive]
pub struct Chat {
    pub text: String,
}

impl Chat {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into() }
    }
}

/// Asks for finished public rounds, newest first.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "ResultsRequest"))]
#[non_exhaustive]
pub struct Results {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub before: Option<Uuid>,
}

/// Asks for a finished round, move by move.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "ReplayRequest"))]
#[non_exhaustive]
pub struct Replay {
    pub result: Uuid,
}

impl Replay {
    pub fn new(result: Uuid) -> Self {
        Self { result }
    }
}

/// Asks for the best players of a game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "LeaderboardRequest"))]
#[non_exhaustive]
pub struct Leaderboard {
    pub kind: Kind,
}

impl Leaderboard {
    pub fn new(kind: Kind) -> Self {
        Self { kind }
    }
}

/// Gives the server's password.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Auth {
    pub password: Secret,
}

impl Auth {
    pub fn new(password: Secret) -> Self {
        Self { password }
    }
}
