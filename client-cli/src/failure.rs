//! What can stop the client, and the one sentence that says so.

use std::fmt;

use parlor_protocol::{ErrorCode, Refusal, Removal};

use crate::address::{Address, Mistyped};
use crate::text::{self, t};

#[derive(Debug, Clone, PartialEq)]
pub enum Failure {
    Unreachable(Address),
    /// The machine is there, and says that nothing listens on the port.
    NotListening(Address),
    NotParlor(Address),
    NeedsPassword(Address),
    /// The server at this address is not the one that was expected there.
    OtherServer(Address),
    Lost(Address),
    Refused(Refusal),
    Removed(Removal),
    /// The player broke off at a question.
    Cancelled,
    /// Nothing can be done about it but to say this sentence.
    Other(String),
}

impl From<String> for Failure {
    fn from(sentence: String) -> Self {
        Self::Other(sentence)
    }
}

impl From<Mistyped> for Failure {
    fn from(mistyped: Mistyped) -> Self {
        Self::Other(match mistyped {
            Mistyped::Address(text) => t!("fail.bad_address", text = text),
            Mistyped::Invitation(text) => t!("fail.bad_invitation", text = text),
        })
    }
}

impl Failure {
    pub fn is_refusal(&self, code: ErrorCode) -> bool {
        matches!(self, Self::Refused(refusal) if refusal.code == code)
    }

    /// Whether the server could not take a request for now, and may take it if it is sent again.
    pub fn is_passing(&self) -> bool {
        self.is_refusal(ErrorCode::RateLimited) || self.is_refusal(ErrorCode::Unavailable)
    }

    /// Only a mistake in a script takes more than one line.
    pub fn sentences(&self) -> Vec<String> {
        self.to_string().lines().map(str::to_owned).collect()
    }

    pub fn is_unreachable(&self) -> bool {
        matches!(self, Self::Unreachable(_) | Self::NotListening(_))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Unreachable(server) | Self::NotListening(server) => t!("fail.unreachable", server = server),
            Self::NotParlor(server) => t!("fail.not_parlor", server = server),
            Self::NeedsPassword(server) => t!("fail.needs_password", server = server),
            Self::OtherServer(server) => t!("fail.other_server", server = server),
            Self::Lost(server) => t!("fail.lost", server = server),
            Self::Refused(refusal) => text::refusal(refusal),
            Self::Removed(Removal::TurnedAway) => t!("group.turned_away"),
            Self::Removed(reason) => text::named("removed", *reason),
            Self::Cancelled => t!("fail.cancelled"),
            Self::Other(sentence) => sentence.clone(),
        })
    }
}
