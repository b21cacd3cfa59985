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
        Failure::Refused(match error {
            StoreError::Unsure => return Failure::Unsure,
            StoreError::TooMany(what, scope) => {
                let what = match what {
                    Limited::Rooms => "rooms",
                    Limited::Groups => "groups",
                    Limited::Scripts => "scripts",
                };
                let (cause, message) = match scope {
                    Scope::Server => (what, format!("The server has as many {what} as it allows.")),
                    Scope::Address => ("address", format!("Your address has too many {what}.")),
                    Scope::Member => ("member", format!("You have too many {what}. Delete one first.")),
                };
                Refusal::new(ErrorCode::ServerFull, message).cause(cause)
            }
            StoreError::Changed => {
                Refusal::new(ErrorCode::DraftChanged, "This draft has been changed elsewhere.")
            }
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

pub fn not_leader() -> Refusal {
    Refusal::new(ErrorCode::NotLeader, "Only the leader can do that.")
}

pub fn already_in_group() -> Refusal {
    Refusal::new(ErrorCode::AlreadyInGroup, "You are in a group already; leave it first.")
}

pub fn too_many_spectators() -> Refusal {
    Refusal::new(ErrorCode::RoomFull, "There are as many spectators here as the server allows.")
        .cause("spectators")
}

pub fn in_use() -> Refusal {
    Refusal::new(ErrorCode::SeatInUse, "This seat is in use on another connection.")
}
