//! What a client asks of the server.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

pub use crate::group_request::*;
use crate::hangman::Language;
pub use crate::secret::Secret;
use crate::{Action, Kind, Lapse, Level, Setup, game, object};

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
    #[cfg_attr(feature = "schema", schemars(with = "Revision"))]
    Info,
    Ping,
    /// `info` with a `revision`. It is read as `Info`, which was released without fields.
    #[serde(rename = "info", skip_deserializing)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    InfoAt(Revision),
    Forfeit(Forfeit),
    CreateGroup(CreateGroup),
    JoinGroup(JoinGroup),
    ResumeGroup(ResumeGroup),
    WatchGroup(WatchGroup),
    LeaveGroup(LeaveGroup),
    AddMembers(AddMembers),
    RenameMember(RenameMember),
    ReleaseMember(Members),
    RemoveMember(Members),
    SetGroup(SetGroup),
    SetWords(SetWords),
    GetWords,
    StartContest(StartContest),
    EndContest(EndContest),
    Report(Report),
    GetMeetings,
    AskLead,
    PassLead(PassLead),
    DeleteGroup,
    Admit(Requests),
    TurnAway(Requests),
    GoOn,
    GetContests,
    DeleteContest(DeleteContest),
    SignOutOthers(SignOutOthers),
    ListGroups(ListGroups),
    LeadGroup(LeadGroup),
    Prove(Prove),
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
    /// Whether bots move without delay.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fast: Option<bool>,
    /// With `false`, no quick match is seated here, so that the seats wait for those who were invited.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quick: Option<bool>,
}

impl Create {
    pub fn new(game: Setup) -> Self {
        Self { game, seats: None, name: None, private: None, turn_seconds: None, fast: None, quick: None }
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
    /// A random token of the client's own making, of 22 to 128 characters, for the seat. If the reply is lost,
    /// the same request again takes the same seat. A token that holds a seat here already resumes it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub token: Option<Secret>,
}

impl Join {
    pub fn new(room: impl Into<String>) -> Self {
        Self { room: room.into(), name: None, token: None }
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
    /// As in `join`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub token: Option<Secret>,
    /// The language of the words, in a game that has any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<Language>,
    /// Up to 16 rooms not to be seated in, such as those from which the player was removed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub avoid: Option<Vec<String>>,
}

impl Quick {
    pub fn new(kind: Kind) -> Self {
        Self { kind, name: None, token: None, language: None, avoid: None }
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
    #[serde(deserialize_with = "game::read_action")]
    pub action: Action,
    /// The room that the move is meant for, so that a late one does not land on a group's next table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room: Option<String>,
}

impl Move {
    pub fn new(turn: i64, action: Action) -> Self {
        Self { turn, action, room: None }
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

/// Says which revision of the protocol the client speaks.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[cfg_attr(feature = "schema", schemars(inline))]
pub struct Revision {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub revision: Option<i32>,
}

impl Revision {
    /// The revision of these types.
    pub fn current() -> Self {
        Self { revision: Some(crate::REVISION.cast_signed()) }
    }
}

/// Gives up the round instead of moving, as a program does that cannot choose.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[cfg_attr(feature = "schema", schemars(rename = "ForfeitRequest"))]
pub struct Forfeit {
    pub turn: i64,
    /// `crash` (the default), `illegal_move` or `timeout`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<Lapse>,
    /// As in `move`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room: Option<String>,
}

/// Asks the server to show that it knows the tokens of a room or a group, before one is sent to it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Prove {
    pub code: String,
    /// The `host:port` that the client has dialled. A server answers only for its own.
    pub address: String,
    /// Fresh and random, of 16 to 128 characters.
    pub challenge: String,
}
