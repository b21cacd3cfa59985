//! The `error` message: why a request changed nothing.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::tricks::Suit;

/// `code` and `details` carry all that a program needs to say `message` in another language.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Refusal {
    pub code: ErrorCode,
    /// An English sentence that names the cause.
    pub message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub details: Option<Box<Details>>,
}

impl Refusal {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), details: None }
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

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Details {
    /// The field of the request that is at fault.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    /// A finer reason than the code, such as `digit` or `too_long`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min: Option<i64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max: Option<i64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub letter: Option<String>,
    /// How `letter` is written: `ae` for `ä`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spelling: Option<String>,
    /// The letter or word that was tried before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guess: Option<String>,
    /// The suit that was led.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub suit: Option<Suit>,
    /// Which entry of a list is at fault, counted from 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub index: Option<u32>,
    /// What the leader sees beside an entry that waits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mark: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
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
    TakeTooFew,
    TakeTooMany,
    BadWord,
    BadLetter,
    LetterSpelledOut,
    AlreadyGuessed,
    CardNotHeld,
    MustFollowSuit,
    RateLimited,
    ServerFull,
    Unavailable,
    Unauthorized,
    // `Unknown` has to come last and keeps its released number, so later codes count on from there.
    ClientTooOld = 32,
    IsAGroup,
    NoSuchGroup,
    NoSuchMember,
    NotInGroup,
    AlreadyInGroup,
    NotLeader,
    GroupLocked,
    GroupFull,
    Paused,
    NoSuchColumn,
    ColumnFull,
    NeedsApproval,
    /// A code of a newer server: show its `message`.
    #[serde(other)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Unknown = 31,
}

/// The name on the wire.
impl fmt::Display for ErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
