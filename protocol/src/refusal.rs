//! The `error` message: why a request changed nothing.

use std::fmt;

use arrayvec::ArrayString;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// `code` and `details` carry all that a program needs to say `message` in another language.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Refusal {
    pub code: ErrorCode,
    /// An English sentence that names the cause.
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub details: Option<Box<Details>>,
}

impl Refusal {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), details: None }
    }

    /// With a code that only one game has.
    pub fn of_game(code: &str, message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Other(ArrayString::from(code).unwrap_or_default()), message)
    }

    #[must_use]
    pub fn field(self, field: &str) -> Self {
        self.with(|details| details.field = Some(field.into()))
    }

    #[must_use]
    pub fn cause(self, cause: &str) -> Self {
        self.with(|details| details.cause = Some(cause.into()))
    }

    /// Adds a detail that only one game has.
    #[must_use]
    pub fn detail(self, name: &str, value: impl Into<Value>) -> Self {
        self.with(|details| _ = details.other.insert(name.into(), value.into()))
    }

    /// Fills in details.
    #[must_use]
    pub fn with(mut self, fill: impl FnOnce(&mut Details)) -> Self {
        fill(self.details.get_or_insert_default());
        self
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Details {
    /// The field of the request that is at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    /// A finer reason than the code, such as `digit` or `too_long`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<i64>,
    /// Which entry of a list is at fault, counted from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<u32>,
    /// What the leader sees beside an entry that waits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<String>,
    /// A game's own.
    #[serde(flatten)]
    pub other: Map<String, Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    BadMessage,
    BadOptions,
    BadName,
    BadChat,
    NoSuchRoom,
    RoomFull,
    BadToken,
    SeatInUse,
    NoSuchResult,
    AlreadyInRoom,
    NotInRoom,
    NotSeated,
    NotHost,
    WrongStatus,
    TooFewPlayers,
    ChatOff,
    StaleTurn,
    NotYourTurn,
    WrongAction,
    RateLimited,
    ServerFull,
    Unavailable,
    Unauthorized,
    IsAGroup,
    NoSuchGroup,
    NoSuchMember,
    NotInGroup,
    AlreadyInGroup,
    NotLeader,
    GroupLocked,
    GroupFull,
    Paused,
    NeedsApproval,
    BadScript,
    NoSuchScript,
    ScriptsOff,
    DraftChanged,
    /// A game's own code, or one of a newer server.
    #[serde(untagged)]
    Other(#[schemars(with = "String")] ArrayString<32>),
}

/// The name on the wire.
impl fmt::Display for ErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
