//! Why a request was not carried out.

use parlor_protocol::{ErrorCode, Refusal};

use crate::store::{Limited, Scope, StoreError};

#[derive(Debug)]
pub enum Failure {
    Refused(Refusal),
    /// The change may or may not have been stored.
    Unsure,
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Failure::Refused(refusal)
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        let full = |cause: &str, message: &str| {
            Refusal::new(ErrorCode::ServerFull, message).with(|details| details.cause = Some(cause.into()))
        };
        Failure::Refused(match error {
            StoreError::Unsure => return Failure::Unsure,
            StoreError::TooMany(what, scope) => match (what, scope) {
                (Limited::Rooms, Scope::Server) => {
                    full("rooms", "The server has as many rooms as it allows.")
                }
                (Limited::Rooms, Scope::Address) => full("address", "Your address has too many open rooms."),
                (Limited::Groups, Scope::Server) => {
                    full("groups", "The server has as many groups as it allows.")
                }
                (Limited::Groups, Scope::Address) => full("address", "Your address has too many groups."),
            },
            StoreError::Unavailable | StoreError::CodeTaken => Refusal::new(
                ErrorCode::Unavailable,
                "The server cannot use its storage just now, so nothing was changed. Try again later.",
            ),
        })
    }
}

pub fn no_such_room() -> Refusal {
    Refusal::new(ErrorCode::NoSuchRoom, "There is no room with this code.")
}

pub fn not_in_room() -> Refusal {
    Refusal::new(ErrorCode::NotInRoom, "You are not in a room.")
}

pub fn no_such_group() -> Refusal {
    Refusal::new(ErrorCode::NoSuchGroup, "There is no group with this code.")
}

pub fn not_in_group() -> Refusal {
    Refusal::new(ErrorCode::NotInGroup, "You are not in this group.")
}

pub fn already_in_group() -> Refusal {
    Refusal::new(ErrorCode::AlreadyInGroup, "You are in a group already; leave it first.")
}

pub fn too_many_spectators() -> Refusal {
    Refusal::new(ErrorCode::RoomFull, "There are as many spectators here as the server allows.")
        .with(|details| details.cause = Some("spectators".into()))
}

pub fn in_use() -> Refusal {
    Refusal::new(ErrorCode::SeatInUse, "This seat is in use on another connection.")
}
